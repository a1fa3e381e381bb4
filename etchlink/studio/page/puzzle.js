// The controls of the selected puzzle, or else of the first.
/** @import { Binding, Table } from "./types" */
import { field } from "./controls.js";
import { capital, chooseFile, make } from "./dom.js";
import { cluesOf, kindOf, suitsPuzzle } from "./drafts.js";
import { form } from "./server.js";
import { complain, edit, readFile, state, view, watch, work } from "./state.js";

/** Changing one of these reads the user's file again. */
const READING = ["index", "rule", "stars"];

function place() {
  const selected = Number(view.selected.match(/^puzzle\[(\d+)\]/)?.[1] ?? 1) - 1;
  return work.draft.design.puzzle?.[selected] ? selected : 0;
}
const prefix = () => `puzzle[${place() + 1}].`;
/** @returns {Table | undefined} */
const current = () => work.draft.design.puzzle?.[place()];

/** @type {File | null} One that could not be read. It is tried again when the user follows the advice. */
let unread = null;
const isUnread = () => Boolean(unread && state.complaint?.at === `${prefix()}source`);
/** Then no kind is marked, so that any can be clicked. */
const asksForKind = () => isUnread() && Boolean(state.complaint?.message.includes("--puzzle"));

/**
 * @param {string} name
 * @param {Table} keys
 */
function setKeys(name, keys, isTyping = false, index = place()) {
  const update = (/** @type {Table} */ design) => {
    design.puzzle ??= [];
    design.puzzle[index] = { ...design.puzzle[index], ...keys };
  };
  edit(`puzzle[${index + 1}].${name}`, update, isTyping);
}

/**
 * The item keeps the file, so that another index or rule can be read from it later.
 * @param {File} given
 * @param {Table} [keys] Changed together with the clues.
 */
export async function readPuzzle(given, keys = { index: undefined }) {
  const [index, at, item] = [place(), `${prefix()}source`, { ...current(), ...keys }];
  const query = { kind: keys.kind, index: item.index, rule: item.rule, stars: keys.stars };
  // A copy, since the file on the disk may change.
  const file = new File([await given.arrayBuffer()], given.name);
  /** @param {{ clues: Table, count: number }} read */
  const take = ({ clues, count }) => {
    const upload = { file, count: item.index ? item.upload?.count : count };
    setKeys("source", { stars: undefined, ...keys, kind: undefined, source: undefined, clues, upload }, false, index);
  };
  readFile({ at, path: "/puzzle", file, query }, take, (error) => {
    unread = file;
    complain(at, error);
  });
}

/** @type {Binding} */
const binding = {
  prefix,
  values() {
    const item = current();
    return { ...item, kind: item && !asksForKind() ? kindOf(item) : "" };
  },
  inForce: () => cluesOf(current() ?? {}) ?? (state.refusal ? null : state.picture?.puzzles[place()]) ?? {},
  set(name, value, isTyping) {
    const item = current() ?? {};
    const wasAdvised = READING.includes(name) || (name === "kind" && asksForKind());
    if (unread && isUnread() && wasAdvised) readPuzzle(unread, { index: undefined, [name]: value });
    else if (item.upload && cluesOf(item) && READING.includes(name))
      readPuzzle(item.upload.file, { stars: item.stars, [name]: value });
    else setKeys(name, { [name]: value }, isTyping);
  },
};

export function puzzleSection() {
  const text = make("textarea", { rows: 3, spellcheck: false, placeholder: "Paste a grid, an address or an ID" });
  text.ariaLabel = "Your puzzle";
  const use = make("button", { onclick: () => readPuzzle(new File([text.value], "The text")) }, "Use this");
  const choose = make("button", { onclick: () => chooseFile(readPuzzle) }, "Choose a file…");
  const source = make("div", { className: "field" }, text, make("div", { className: "row" }, use, choose));
  const about = make("span");
  const makeOne = make("button", {}, "Make a new one");
  makeOne.onclick = () => setKeys("kind", { kind: kindOf(current() ?? {}), clues: undefined, upload: undefined });
  const given = make("p", { className: "row fixed" }, about, makeOne);

  const fields = form.puzzle
    .filter(({ name }) => name !== "source")
    .map((control) => ({ control, ...field(control.name === "kind" ? { ...control, usual: "" } : control, binding) }));
  watch(() => {
    const item = current();
    for (const { control, element, sync } of fields) {
      const isAdvised = isUnread() && READING.includes(control.name);
      const lacksFile = control.name === "index" && !item?.upload;
      const suits = item && suitsPuzzle(control, item) && !lacksFile;
      element.hidden = control.name !== "kind" && !suits && !isAdvised;
      sync();
    }
    source.dataset.at = `${prefix()}source`;
    given.hidden = !item || !cluesOf(item);
    about.textContent = item ? aboutGiven(item) : "";
  });
  const of = (/** @type {boolean} */ isRead) =>
    fields.filter(({ control }) => (control.use === "read") === isRead).map(({ element }) => element);
  const own = make("details", {}, make("summary", {}, "Use your own puzzle"), make("div", {}, source));
  return [...of(false), own, given, ...of(true)];
}

/** @param {Table} item */
function aboutGiven(item) {
  const given = `A given ${capital(kindOf(item))}`;
  return item.upload?.count > 1
    ? `${given}, ${item.index ?? 1} of ${item.upload.count}. “Index” takes another.`
    : `${given}.`;
}
