// One control for each sort of option.
/** @import { Binding, Control } from "./types" */
import { capital, chooseFile, icon, make, showText } from "./dom.js";
import { sampleOf } from "./pictures.js";
import { readFile } from "./state.js";
import { inPageWords, sidesOf } from "./words.js";

/**
 * `show` is given the user's value, and the one that is in force if the user has given none.
 * @typedef {{ element: HTMLElement, show(value: unknown, inForce?: unknown): void }} Input
 */
/** @typedef {(value: unknown, isTyping?: boolean) => void} Setter */

const OWN = "…";
const MOST_LETTERS_IN_A_ROW = 30;
let count = 0;

/**
 * A control with its label, its help, and the place for a refusal. Call `sync` after any change.
 * @param {Control} control
 * @param {Binding} binding
 */
export function field(control, binding) {
  const id = `control-${count++}`;
  const at = () => binding.prefix() + control.name;
  /** @type {Setter} */
  const set = (value, isTyping) => binding.set(control.name, value, isTyping);
  const query = { key: control.name };
  const takeFile = () =>
    chooseFile((file) => readFile({ at: at(), path: "/read", file, query }, (keys) => set(keys[control.name])));
  const input = inputFor(control, set, takeFile);
  const main = input.element.querySelector("select") ?? input.element;
  main.id = id;
  main.setAttribute("aria-labelledby", `${id}-label`);
  main.setAttribute("aria-describedby", `${id}-help`);
  const reset = make(
    "button",
    { className: "reset", title: "Back to the usual", "aria-label": `Reset ${control.label}` },
    icon("undo"),
  );
  reset.onclick = () => set(undefined);
  const help = inPageWords(control.help);
  const element = make(
    "div",
    { className: main.matches("[type=checkbox]") ? "field switch" : "field", title: help },
    make("label", { id: `${id}-label`, htmlFor: id }, control.label),
    reset,
    input.element,
    make("p", { id: `${id}-help`, className: "help", hidden: Boolean(control.sample) }, help),
  );
  return {
    element,
    sync() {
      const [value, inForce] = [binding.values()[control.name], binding.inForce?.()[control.name]];
      element.dataset.at = at();
      const canBeAuto = main.matches("input:not([type=checkbox]), textarea") || control.name === "difficulty";
      reset.hidden = value === undefined || !canBeAuto;
      input.show(value, inForce);
    },
  };
}

/**
 * @param {Control} control
 * @param {Setter} set
 * @param {() => void} takeFile
 * @returns {Input}
 */
function inputFor(control, set, takeFile) {
  const { choices, usual } = control;
  if (control.sample) return pictured(control, set, takeFile);
  if (control.flag.includes("/") && usual === null) {
    const [on, off] = sidesOf(control);
    return radios([["Auto"], [off], [on]], [undefined, false, true], set);
  }
  if (!control.hint) return checkbox(control, set);
  if (!choices.length) return control.is_file ? fileButton(takeFile) : typed(control, set);
  const values = usual === null ? [undefined, ...choices] : choices;
  if (control.is_open || control.is_file || values.join("").length > MOST_LETTERS_IN_A_ROW || values.length > 4) {
    return menu(control, set, takeFile);
  }
  const { element, show } = radios(
    values.map((value) => [capital(value ?? "auto")]),
    values,
    set,
  );
  // With no choice of Auto, the choice that is in force is the one that is marked.
  return { element, show: (value, inForce) => show(usual === null ? value : (value ?? inForce ?? usual)) };
}

/**
 * @param {(Node | string)[][]} labels
 * @param {unknown[]} values
 * @param {Setter} set
 * @returns {Input}
 */
export function radios(labels, values, set, className = "segments") {
  const name = `radios-${count++}`;
  const inputs = values.map((value) => make("input", { type: "radio", name, onchange: () => set(value) }));
  const choices = inputs.map((input, place) => make("label", {}, input, make("span", {}, ...labels[place])));
  return {
    element: make("div", { className, role: "radiogroup" }, ...choices),
    show(value) {
      for (const [place, input] of inputs.entries()) input.checked = String(values[place]) === String(value);
    },
  };
}

/**
 * @param {Control} control
 * @param {Setter} set
 * @param {() => void} takeFile
 * @returns {Input}
 */
function pictured({ name, choices, usual, sample, is_file }, set, takeFile) {
  const labels = choices.map((choice) => [
    choice === "auto" ? make("i", {}, icon("shuffle")) : sampleOf({ ...sample, [name]: choice }),
    capital(choice).replace(/(?<=.)board$/, "\u00adboard"),
  ]);
  const { element, show } = radios(labels, choices, set, `gallery ${name}`);
  for (const [place, input] of [...element.querySelectorAll("input")].entries())
    input.ariaLabel = capital(choices[place]);
  const own = make("button", { onclick: takeFile, title: "From a file" }, make("i", {}, icon("open")), "Own");
  if (is_file) element.append(own);
  return {
    element,
    show(value, inForce) {
      show(value ?? usual ?? choices[0]);
      for (const [place, label] of [...element.querySelectorAll("label")].entries()) {
        label.classList.toggle("in-force", choices[place] === inForce);
      }
      own.ariaPressed = String(typeof value === "object");
    },
  };
}

/**
 * @param {Control} control
 * @param {Setter} set
 * @returns {Input}
 */
function checkbox({ usual }, set) {
  const element = make("input", { type: "checkbox", role: "switch" });
  element.onchange = () => set(element.checked === Boolean(usual) ? undefined : element.checked);
  // Another choice may hold it on.
  return {
    element,
    show(value, inForce) {
      element.disabled = Boolean(inForce) && !value;
      element.checked = element.disabled || Boolean(value ?? usual);
    },
  };
}

/**
 * @param {() => void} takeFile
 * @returns {Input}
 */
const fileButton = (takeFile) => ({ element: make("button", { onclick: takeFile }, "Choose a file…"), show() {} });

/**
 * Words are drawn as they are typed. A number or a size waits for Enter, since half of one means something else.
 * @param {Control} control
 * @param {Setter} set
 * @returns {Input}
 */
function typed(control, set) {
  const element = control.has_lines ? make("textarea", { rows: 2 }) : make("input", { autocomplete: "off" });
  const isWords = control.hint === "TEXT";
  const textOf = (/** @type {unknown} */ value) => {
    if (Array.isArray(value)) return value.join(control.hint.includes(",") ? ", " : "x");
    if (value && typeof value === "object")
      return Object.entries(value)
        .map((pair) => pair.join("="))
        .join(",");
    return String(value ?? "");
  };
  element.spellcheck = isWords;
  element.addEventListener(isWords ? "input" : "change", () => {
    const value = isWords ? element.value : element.value.trim() || undefined;
    showText(element, value ?? "");
    set(value, isWords);
  });
  return {
    element,
    show(value, inForce) {
      element.placeholder = value === "" ? "None" : textOf(inForce ?? control.usual) || control.unset;
      // What the user is in the midst of typing stays, unless the value itself has changed.
      if (textOf(value) !== element.defaultValue) showText(element, textOf(value));
    },
  };
}

/**
 * @param {Control} control
 * @param {Setter} set
 * @param {() => void} takeFile
 * @returns {Input}
 */
function menu(control, set, takeFile) {
  const { choices, usual, is_file, is_open } = control;
  const select = make("select", {}, ...choices.map((choice) => new Option(capital(choice), choice)));
  const other = typed(control, set);
  other.element.ariaLabel = `Other ${control.label}`;
  const own = Object.assign(new Option("From your file", "own"), { hidden: true });
  const unset = new Option(control.unset, "");
  if (usual === null) select.prepend(unset);
  if (is_file || is_open) select.append(own, new Option(is_file ? "Choose a file…" : "Other…", OWN));
  let current = "";
  select.onchange = () => {
    if (select.value !== OWN) return set(select.value || undefined);
    if (is_open) return Object.assign(other.element, { hidden: false }).focus();
    select.value = current;
    takeFile();
  };
  return {
    element: make("div", { className: "menu" }, select, other.element),
    show(value, inForce) {
      const [before, name] = [current, String(value ?? usual ?? "")];
      const isListed = !name || choices.includes(name);
      current = isListed ? name : is_file ? own.value : OWN;
      unset.text = !name && typeof inForce === "string" ? `${control.unset}: ${inForce}` : control.unset;
      own.text = control.name === "machine" && inForce ? String(inForce) : "From your file";
      // "Other…" stays while the user types it.
      if (current === before && select.value === OWN && current !== OWN) return;
      select.value = current;
      other.element.hidden = current !== OWN;
      other.show(current === OWN ? value : undefined);
    },
  };
}
