// Adding items, and the controls of the one that is selected.
/** @import { Binding, Control, Spot, Table } from "./types" */
import { field } from "./controls.js";
import { byId, capital, chooseFile, icon, make, showText } from "./dom.js";
import { form } from "./server.js";
import { add, itemOf, loosen, nameOf, remove, select, setBox, setKey, spotNamed, spots, titleOf } from "./spots.js";
import { readFile, state, view, watch } from "./state.js";
import { ITEM_LABELS } from "./words.js";

/** @type {Record<string, Table>} What a new item starts as, where its first choice will not do. */
const NEW = { text: { text: "Your words" }, puzzle: { kind: "numberlink", size: 7 } };
const PICTURE_FILES = ".svg,.png,.jpg,.jpeg,.webp";
const SIDES = ["Left", "Top", "Width", "Height"];

export function itemsSection() {
  for (const [type, [first]] of Object.entries(form.items)) {
    const label = ITEM_LABELS[type] ?? capital(type);
    const button = make("button", {
      title: `Add: ${label}`,
      "aria-label": `Add ${label.replace(/^.(?=[a-z])/, (first) => first.toLowerCase())}`,
    });
    button.append(icon(type), make("span", {}, label));
    button.onclick = () => addOne(type, first);
    byId("add").append(button);
  }
  const [list, inspector] = [make("div", { className: "chips", "data-at": "add" }), make("div", { id: "inspector" })];
  let [listed, inspected, sync] = ["", "", () => {}];
  /** @type {string | undefined} */
  let blamed;
  watch(() => {
    // An item that is at fault is chosen for the user, so that the refusal can stand beside its control.
    if (state.refusal?.at !== blamed) {
      blamed = state.refusal?.at;
      const culprit = blamed?.split(".")[0] ?? "";
      const isShown = byId("panel").querySelector(`[data-at="${CSS.escape(blamed ?? "")}"]`);
      if (spotNamed(culprit) && !isShown) view.selected = culprit;
    }
    const [all, spot] = [spots(), spotNamed(view.selected)];
    const names = JSON.stringify(all.map((one) => [nameOf(one), titleOf(one)]));
    if (names !== listed) list.replaceChildren(...all.map(chip));
    for (const one of list.querySelectorAll("button")) one.ariaPressed = String(one.name === view.selected);
    const name = spot ? view.selected : "";
    if (name !== inspected) {
      inspector.replaceChildren();
      sync = spot ? inspect(inspector, spot, form.items[spot.type]) : () => {};
    }
    sync();
    if (name && name !== inspected) {
      Object.assign(inspector.closest("details") ?? {}, { open: true });
      inspector.scrollIntoView({ block: "nearest" });
    }
    [listed, inspected] = [names, name];
  });
  return [list, inspector];
}

/**
 * @param {string} type
 * @param {Control | undefined} first
 */
function addOne(type, first) {
  if (first?.is_file) return chooseFile((file) => addFromFile(type, file), PICTURE_FILES);
  add(type, { ...(NEW[type] ?? (first && { [first.name]: first.choices[0] })) });
  byId("inspector").querySelector("textarea")?.select();
}

/**
 * @param {string} type
 * @param {File} file
 */
export function addFromFile(type, file) {
  const query = { key: form.items[type][0].name };
  readFile({ at: "add", path: "/read", file, query }, (keys) => add(type, keys));
}

/** @param {Spot} spot */
function chip(spot) {
  const name = nameOf(spot);
  const onclick = () => select(name === view.selected ? "" : name);
  return make("button", { name, onclick }, icon(spot.type), make("span", {}, capital(titleOf(spot))));
}

/**
 * Fill `inspector`, and return what brings it up to date.
 * @param {HTMLElement} inspector
 * @param {Spot} first
 * @param {Control[]} controls
 */
function inspect(inspector, first, controls) {
  const name = nameOf(first);
  const spot = () => spotNamed(name) ?? first;
  /** @type {Binding} */
  const binding = {
    prefix: () => `${name}.`,
    values: () => itemOf(spot()),
    set: (key, value, isTyping) => setKey(spot(), key, value, isTyping),
  };
  // The words of the title and the rules are the design's own keys.
  const fields = controls.slice(first.role ? 1 : 0).map((control) => field(control, binding));
  const onchange = () =>
    sides.every((side) => side.value) &&
    setBox(
      spot(),
      sides.map((side) => side.valueAsNumber),
    );
  /** @type {HTMLInputElement[]} */
  const sides = SIDES.map(() => make("input", { type: "number", min: 0, step: "any", onchange }));
  const labelled = sides.map((side, place) => make("label", {}, SIDES[place], side));
  const free = make("button", { onclick: () => loosen(spot()) }, "Let the layout place it");
  inspector.append(
    ...fields.map(({ element }) => element),
    make("div", { className: "field", "data-at": `${name}.box` }, make("div", { className: "sides" }, ...labelled)),
    make("div", { className: "row" }, free, make("button", { onclick: () => remove(spot()) }, "Remove")),
  );
  let shown = "?";
  return () => {
    const { box } = spot();
    for (const one of fields) one.sync();
    if (String(box) !== shown)
      for (const [place, side] of sides.entries()) showText(side, box?.[place].toFixed(1) ?? "");
    shown = String(box);
    free.disabled = !binding.values().box;
  };
}
