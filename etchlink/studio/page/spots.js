// The items of the draft, with where each lies, and the changes that can be made to one.
/** @import { Box, Spot, Table } from "./types" */
import { form } from "./server.js";
import { changeView, edit, state, view, work } from "./state.js";
import { ITEM_LABELS } from "./words.js";

/** @param {Spot} spot As the server's messages name it. */
export const nameOf = ({ type, role, index }) => (role ? `the ${role}` : `${type}[${(index ?? 0) + 1}]`);

/**
 * @param {Spot} spot
 * @returns {Table}
 */
export const itemOf = ({ type, index, look }) => (index === null ? { ...look } : work.draft.design[type][index]);

/** @param {unknown} value A design that was opened with mistakes in it may hold anything. */
const isBox = (value) => Array.isArray(value) && value.length === 4 && value.every(Number.isFinite);

/** @returns {Spot[]} The draft's own box comes first, since the picture may be behind. */
export function spots() {
  const { design } = work.draft;
  const items = state.picture?.items ?? [];
  const unasked = items.filter(({ role, index }) => role || index === null);
  /** @type {Map<string, Spot>} */
  const found = new Map(unasked.map((spot) => [nameOf(spot), { ...spot, index: null }]));
  for (const type of Object.keys(form.items)) {
    for (const [index, item] of (design[type] ?? []).entries()) {
      const spot = { type, role: item.role ?? null, index, box: null };
      const placed = items.find((one) => nameOf(one) === nameOf(spot));
      if (placed || item.box || !spot.role)
        found.set(nameOf(spot), { ...spot, box: (isBox(item.box) ? item.box : placed?.box) ?? null });
    }
  }
  return [...found.values()];
}

/** @param {string} name */
export const spotNamed = (name) => spots().find((spot) => nameOf(spot) === name);

/** @param {Spot} spot In words for the user. */
export function titleOf(spot) {
  const { text, name } = itemOf(spot);
  const isOneOfSeveral = work.draft.design[spot.type]?.length > 1;
  const label = ITEM_LABELS[spot.type] ?? spot.type;
  const words = String(spot.role ?? text ?? name ?? "").split("\n")[0];
  // Messages know an item by its number.
  if (isOneOfSeveral && !spot.role) return `${label} ${(spot.index ?? 0) + 1}${words && `: ${words}`}`;
  return words || label;
}

/** @param {string} name */
export function select(name) {
  if (view.selected !== name) changeView({ selected: name });
}

/**
 * @param {Spot} spot
 * @param {string} key
 * @param {unknown} value
 */
export function setKey(spot, key, value, isTyping = false) {
  const change = (/** @type {Table} */ design) => {
    design[spot.type] ??= [];
    const index = spot.index ?? design[spot.type].push(itemOf(spot)) - 1;
    design[spot.type][index][key] = value;
    // Auto would choose again around the box, so the layout that the user is looking at becomes the chosen one.
    const isAuto = (design.layout ?? "auto") === "auto";
    if (key === "box" && value && isAuto && state.picture?.has_answer) design.layout = state.picture.layout;
  };
  edit(`${nameOf(spot)}.${key}`, change, isTyping);
}

/**
 * @param {Spot} spot
 * @param {number[]} box
 */
export function setBox(spot, box, isTyping = false) {
  const rounded = /** @type {Box} */ (box.map((side) => Math.max(0, Math.round(side * 10) / 10)));
  setKey(spot, "box", rounded, isTyping);
}

/** @param {Spot} spot The title and the rules get the layout's look again, too. */
export function loosen(spot) {
  const { type, role, index } = spot;
  if (role) edit(`${nameOf(spot)}.box`, (design) => design[type].splice(index, 1));
  else setKey(spot, "box", undefined);
}

/**
 * @param {string} type
 * @param {Table} item
 */
export function add(type, item) {
  const name = `${type}[${(work.draft.design[type]?.length ?? 0) + 1}]`;
  edit(`${name}.box`, (design) => Object.assign(design, { [type]: [...(design[type] ?? []), item] }));
  select(name);
}

/** @param {Spot} spot What a key of the design brings goes by that key. */
export function remove({ type, role, index }) {
  select("");
  edit(role ?? "add", (design) => {
    if (index !== null) design[type].splice(index, 1);
    if (role === "legend") design.marking = false;
    else if (role) design[role] = "";
    else if (type === "code" && !index) design.qr = undefined;
  });
}
