// Elements are built from nodes and strings, never from markup, so a user's text stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [properties] Those with a hyphen are attributes.
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} [Type=HTMLElement]
 * @param {string} id
 * @param {new () => Type} [_type]
 */
export const byId = (id, _type) => /** @type {Type} */ (document.getElementById(id));

/** @param {string} name One of the symbols in index.html. */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `#icon-${byId(`icon-${name}`) ? name : "plus"}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Put the value in force into a field. Until the user's typing is taken, the field differs from its default.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} text
 */
export function showText(field, text) {
  if (field.value !== text) field.value = text;
  field.defaultValue = text;
}

/** @param {any} element */
export const isHalfTyped = (element) =>
  element.matches?.("textarea, input:not([type]), input[type=number]") && element.value !== element.defaultValue;

/** Take what is being typed, as Enter would. */
export function commitTyping() {
  if (isHalfTyped(document.activeElement)) document.activeElement?.dispatchEvent(new Event("change"));
}

/**
 * Ask the user for a file.
 * @param {(file: File) => void} take
 */
export function chooseFile(take, accept = "") {
  const input = make("input", { type: "file", accept });
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.click();
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
