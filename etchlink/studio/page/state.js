// The one draft, its history and its picture. Everything else on the page shows these, and calls `edit`.
/** @import { Draft, Opening, Picture, Refusal, Table, Work } from "./types" */
import { messageOf } from "./dom.js";
import { copyOf, request, withSettingsApart } from "./drafts.js";
import { recall, recallWork, remember, WORK } from "./memory.js";
import { ask, fetchPicture } from "./server.js";
import { placeOf } from "./words.js";

const MOST_STEPS = 200;
/** Characters of history that the browser is asked to keep each way. */
const MOST_REMEMBERED = 8_000_000;
/** Milliseconds for which typing may go on before it is drawn, and before it becomes a step of its own. */
const [TYPING_PAUSE, STEP_PAUSE] = [150, 1500];

const [storedWork, storedView] = await Promise.all([recallWork(), recall("view")]);

/** @type {Work} All tabs share it, and follow each other's changes. */
export const work = storedWork ?? {
  revision: "",
  run: "",
  draft: { design: {} },
  past: [],
  future: [],
  output: { format: "svg", answer: "none" },
};

/** How this tab looks at the work. A reload keeps it too. */
export const view = {
  answer: false,
  keep: "puzzle",
  firstSeed: 1,
  /** The name of an item, as in `logo[1]` or `the title`. */
  selected: "",
  /** @type {Record<string, boolean>} */ sections: { Look: true, Puzzle: true, Items: true },
};
Object.assign(view, storedView);

export const state = {
  /** @type {Picture | null} */ picture: null,
  /** @type {Draft | null} The draft in the picture. While a newer one is refused, it is the last good one. */
  drawn: null,
  /** @type {Refusal | null} Why the draft cannot be drawn. */ refusal: null,
  /** @type {Refusal | null} About what never reached the draft, such as a file that cannot be read. */ complaint: null,
  /** @type {string[]} About the file that was opened. */ notes: [],
  /** @type {number | null} The share of the puzzle's deductions that is shown. */ deduced: null,
  /** @type {File[]} Those that the server is reading. */ uploads: [],
  isDrawing: false,
};

/** @type {Set<() => void>} */
const watchers = new Set();
const otherTabs = new BroadcastChannel(WORK);
let drawing = new AbortController();
let typedAt = -STEP_PAUSE;

/** @param {() => void} watcher Called after every change. */
export const watch = (watcher) => watchers.add(watcher);

export function changed() {
  for (const watcher of watchers) watcher();
}

/** @param {Partial<typeof view>} changes */
export function changeView(changes) {
  remember("view", Object.assign(view, changes)).catch(() => {});
  changed();
}

/** @param {() => boolean} isReady Waits until it holds. */
export function until(isReady) {
  return new Promise((resolve) => {
    const check = () => isReady() && resolve(watchers.delete(check));
    watch(check);
    check();
  });
}

/**
 * Change the draft, as a step that can be undone.
 * @param {string} at The control, beside which a refusal will stand.
 * @param {(design: Table, draft: Draft) => void} change
 */
export function edit(at, change, isTyping = false) {
  const draft = copyOf(work.draft);
  change(draft.design, draft);
  // The seed is chosen here, so that the design can be saved before it has been drawn.
  if (!draft.design.seeds) draft.design.seed ??= Math.floor(Math.random() * 1e6);
  state.complaint = null;
  if (JSON.stringify(draft) === JSON.stringify(work.draft)) return changed();
  const goesOn = isTyping && at === work.draft.at && performance.now() - typedAt < STEP_PAUSE;
  const isFirst = !work.draft.design.preset && !work.revision;
  if (!goesOn && !isFirst) work.past = [...work.past, work.draft].slice(-MOST_STEPS);
  Object.assign(work, { draft: { ...draft, at }, future: [] });
  workChanged(isTyping ? TYPING_PAUSE : 0);
  if (isTyping) typedAt = performance.now();
}

/**
 * Put another design in place of this one, as a step that can be undone.
 * @param {Opening} opening
 */
export function open({ design, page, notes = [] }) {
  edit("", (_, draft) => Object.assign(draft, { design: withSettingsApart(design), page, id: crypto.randomUUID() }));
  state.notes = notes;
  changeView({ selected: "" });
}

/**
 * @param {Draft[]} from
 * @param {Draft[]} to
 */
function travel(from, to) {
  const draft = from.pop();
  if (!draft) return;
  to.push(work.draft);
  work.draft = draft;
  workChanged();
}
export const undo = () => travel(work.past, work.future);
export const redo = () => travel(work.future, work.past);

/** Keep the work and draw it, after so many milliseconds. */
export function workChanged(delay = 0) {
  keepWork().catch((error) => complain("", error));
  forgetTheOldDraft();
  redraw(delay);
}

function forgetTheOldDraft() {
  Object.assign(state, { notes: [], deduced: null, complaint: null });
  typedAt = -STEP_PAUSE;
}

async function keepWork() {
  const known = work.revision;
  work.revision = crypto.randomUUID();
  const steps = Math.ceil(MOST_REMEMBERED / JSON.stringify(work.draft).length);
  const replaced = await remember(WORK, { ...work, past: work.past.slice(-steps), future: work.future.slice(-steps) });
  if (replaced && replaced.revision !== known) {
    // Another tab made a change that this one had not yet heard of. Undo brings it back.
    work.past.push(replaced.draft);
    changed();
    return keepWork();
  }
  otherTabs.postMessage("changed");
}

async function followOtherTabs() {
  const known = work.revision;
  const stored = document.hidden ? undefined : await recall(WORK);
  if (!stored || stored.revision === known || work.revision !== known) return;
  Object.assign(work, stored);
  forgetTheOldDraft();
  redraw();
}
otherTabs.onmessage = document.onvisibilitychange = followOtherTabs;

/**
 * @param {string} at
 * @param {unknown} error
 */
export function complain(at, error) {
  state.complaint = { at, message: messageOf(error) };
  changed();
}

/**
 * Have the server read a file, and give its reply to `take`. Save and Download wait for that.
 * @param {{ at: string, path: string, file: File, query?: Table }} upload
 * @param {(reply: any) => void} take
 * @param {(error: unknown) => void} [fail]
 */
export async function readFile({ at, path, file, query = {} }, take, fail = (error) => complain(at, error)) {
  const given = Object.entries({ ...query, name: file.name }).filter(([, value]) => value !== undefined);
  state.uploads.push(file);
  changed();
  await ask(`${path}?${new URLSearchParams(given)}`, file)
    .then((response) => response.json())
    .then(take, fail)
    .finally(() => state.uploads.splice(state.uploads.indexOf(file), 1));
  changed();
}

/** Draw the draft, after so many milliseconds, in place of whatever is being drawn. */
export async function redraw(delay = 0) {
  drawing.abort();
  drawing = new AbortController();
  const [{ signal }, { draft }] = [drawing, work];
  const draw = (/** @type {Draft} */ one) =>
    fetchPicture(request(one, work.output, { answer: view.answer, deduced: state.deduced }), signal);
  state.isDrawing = true;
  changed();
  try {
    await new Promise((resolve) => setTimeout(resolve, delay));
    const picture = await draw(draft);
    signal.throwIfAborted();
    work.draft = onItsPaper(draft, picture);
    Object.assign(state, { picture, drawn: work.draft, refusal: null });
  } catch (error) {
    if (signal.aborted) return;
    const message = messageOf(error);
    const at = message === state.refusal?.message ? state.refusal.at : placeOf(message, draft.at ?? "");
    const drawn = state.drawn && state.drawn.id === draft.id ? state.drawn : bareBoardOf(draft);
    const picture = await draw(drawn).catch(() => state.picture);
    if (signal.aborted) return;
    Object.assign(state, { picture, drawn, refusal: { at, message } });
  }
  state.isDrawing = false;
  changed();
}

/**
 * With its boxes as the server has moved them to suit the paper.
 * @param {Draft} draft
 * @param {Picture} picture
 */
function onItsPaper(draft, picture) {
  const copy = { ...copyOf(draft), page: picture.page };
  for (const [type, boxes] of Object.entries(picture.boxes)) {
    for (const [index, box] of boxes.entries()) if (box) copy.design[type][index].box = box;
  }
  return copy;
}

/**
 * For a design that has never been drawn: a board on which its items can be seen and moved.
 * @param {Draft} draft
 * @returns {Draft}
 */
function bareBoardOf({ design, page, id }) {
  return { id, isBare: true, design: { preset: page && design.preset, ...(page ?? { paper: "a3" }) } };
}
