// The server's messages are the command's, which name flags and keys. Here they are made to name the page's controls.
/** @import { Control } from "./types" */
import { capital } from "./dom.js";
import { form } from "./server.js";

const ITEM = /\w+\[\d+\]|the (?:title|rules|legend)/;
/** A message may start with its key, as in `margin: ` or `text[2]: turn: `. */
const KEY = /^(?:(\w+\[\d+\]): )?(?:--)?([a-z_]+): /;

/** @type {Record<string, string>} */
export const ITEM_LABELS = { clear: "Clear area", code: "QR code" };

/** @type {[RegExp, string][]} Advice that has to be other on the page. */
const ADVICE = [
  [/^The design: /, ""],
  [/In the preset, give them one number in \[pens\]/, "Under “Pens”, give them one pen"],
  [
    /no file may be named here.*/,
    "the design names a file, which a page cannot follow. Choose it here, or start the studio with `etchlink studio FILE`.",
  ],
  [/See it with `etchlink solve`, or add/, "Add"],
  [/ Give them one, or use --pens separate\./, " Under “Pens”, give it a pen of its own."],
  [/\badd(?= --(?:turn|allow-ambiguous))/g, "switch on"],
  [/\bAdd(?= --(?:turn|allow-ambiguous))/g, "Switch on"],
];

const controls = [form.sections, form.formats, [form.puzzle, form.output]].flatMap(Object.values).flat();

/** @param {Control} control For a switch with two flags, the words for on and off. */
export const sidesOf = ({ flag }) => flag.split("/").map((side) => capital(side.slice(2).replaceAll("-", " ")));

/**
 * The control beside which a refusal stands.
 * @param {string} message
 * @param {string} edited The control that was last changed.
 */
export function placeOf(message, edited) {
  const [, item, key] = message.match(KEY) ?? [];
  if (key) return item ? `${item}.${key}` : key;
  const culprit = message.match(`^(?:${ITEM.source})`)?.[0];
  const wasEdited = edited.includes(".") && message.includes(edited.split(".")[0]);
  return culprit && !wasEdited ? `${culprit}.box` : edited;
}

/** @param {string} message Gives it without the key that it starts with, for showing beside its control. */
export const withoutKey = (message) => message.replace(KEY, "");

/** @param {string} message */
export function inPageWords(message) {
  const advised = ADVICE.reduce((words, [old, better]) => words.replace(old, better), message);
  const words = advised
    .replace(/(?<![\w-])(--[a-z][a-z-]*)(?: ([a-z\d][\w-]*(?:\.\d+\w*)?))?/g, flagInWords)
    .replace(/\b([a-z]+)\[(\d+)\]/g, (all, type, number) =>
      type in form.items ? `${ITEM_LABELS[type] ?? capital(type)} ${number}` : all,
    )
    .replace(/^([a-z_]+): /, (all, key) => (controls.some(({ name }) => name === key) ? `${labelOf(key)}: ` : all));
  // A file's name keeps its letter case.
  return /^[a-z][a-z' ]* /.test(words) ? capital(words) : words;
}

/** @param {string} key */
const labelOf = (key) => controls.find(({ name }) => name === key).label;

/**
 * `--rule free` becomes “Rule: Free”, and `--landscape` “Way up: Landscape”.
 * @param {string} all
 * @param {string} flag
 * @param {string} [next] The word after it, which may be its value.
 */
function flagInWords(all, flag, next = "") {
  /** @type {Control | undefined} */
  const control = controls.find((one) => one.flag.split("/").includes(flag));
  if (!control) return all;
  if (control.choices.includes(next) || (control.hint && /^\d/.test(next)))
    return `“${control.label}: ${capital(next)}”`;
  const side = sidesOf(control)[control.flag.split("/").indexOf(flag)];
  const name = control.flag.includes("/") && side !== control.label ? `${control.label}: ${side}` : control.label;
  return `“${name}”${next && ` ${next}`}`;
}
