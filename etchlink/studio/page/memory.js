// What outlives a reload, in the browser's database. A design with logos can be too large for localStorage.
/** @import { Draft, Table, Work } from "./types" */

const STORE = "studio";
/** The key of the work, which all tabs share. Each format has its own, so a tab of an earlier release harms nothing. */
export const WORK = "work, format 2";

/** @type {Promise<IDBDatabase | null>} Without one, as in some private windows, the studio works all the same. */
const database = new Promise((resolve) => {
  const opening = indexedDB.open("etchlink", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => resolve(null);
});

/**
 * Stores a value, and gives the one that it replaces. No other tab can come between the two.
 * @param {string} key
 * @param {object} value
 * @returns {Promise<any>}
 */
export async function remember(key, value) {
  const writing = (await database)?.transaction(STORE, "readwrite");
  if (!writing) return undefined;
  const replaced = writing.objectStore(STORE).get(key);
  writing.objectStore(STORE).put(value, key);
  writing.commit();
  return new Promise((resolve, reject) => {
    writing.oncomplete = () => resolve(replaced.result);
    writing.onabort = () => reject(new Error("The browser has no room to keep your work. Save the design."));
  });
}

/**
 * @param {string} key
 * @returns {Promise<any>}
 */
export async function recall(key) {
  const reading = (await database)?.transaction(STORE).objectStore(STORE).get(key);
  if (!reading) return undefined;
  return new Promise((resolve) => {
    reading.onsuccess = () => resolve(reading.result);
    reading.onerror = () => resolve(undefined);
  });
}

/** @returns {Promise<Work | undefined>} The work of this release, or else that of release 0.2.0. */
export async function recallWork() {
  const [own, old] = await Promise.all([recall(WORK), recall("work")]);
  if (own || !old) return own;
  const [draft, past, future] = [fromFormat1(old.draft), old.past.map(fromFormat1), old.future.map(fromFormat1)];
  return { revision: "", run: old.run, output: old.output, draft, past, future };
}

/**
 * Format 1 held the user's inks beside the design.
 * @param {Draft & { inks?: Record<string, Table> }} old
 * @returns {Draft}
 */
function fromFormat1({ inks = {}, ...draft }) {
  const settings = Object.entries(inks).flatMap(([side, own]) =>
    Object.entries(own).map(([job, colour]) => [`${side}.${job}`, colour]),
  );
  return { ...draft, design: { ...draft.design, set: Object.fromEntries(settings) } };
}
