// What a draft means. It holds every choice that the user has made; `request` leaves out those that do not apply now.
/** @import { Control, Draft, Table } from "./types" */
import { form } from "./server.js";

/** The keys of a preset that say which pens a person has. */
export const PEN_KEY = /^(dark|light|pens)\./;
const SWITCH_KEY = /^(\w+|(tiles|parts)\.[\w-]+\.on|\w+\.on)$/;

/**
 * A copy whose keys and items may be set. Their values are shared, so a logo is held once for the whole history.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function copyOf(draft) {
  const design = { ...draft.design };
  for (const type of Object.keys(form.items))
    design[type] &&= design[type].map((/** @type {Table} */ item) => ({ ...item }));
  return { ...draft, design };
}

/**
 * A nested table as a flat one, with the keys that `--set` takes.
 * @param {Table} table
 * @returns {Table}
 */
export function dotted(table, prefix = "") {
  const parts = Object.entries(table).map(([name, value]) =>
    value?.constructor === Object ? dotted(value, `${prefix}${name}.`) : { [prefix + name]: value },
  );
  return Object.assign({}, ...parts);
}

/** @param {Table} design Gives every key of its chosen preset, before the design's own settings. */
export function presetOf({ preset }) {
  const own = preset?.packed && JSON.parse(preset.packed);
  const usual = form.presets[own?.name ?? preset] ?? form.presets.cyan;
  // A preset of an earlier release lacks the newer keys.
  return { ...dotted(usual), ...dotted(own || {}) };
}

/** @param {Table} preset Gives those of its keys that are shown as switches. */
export const switchesOf = (preset) =>
  Object.keys(preset).filter((key) => typeof preset[key] === "boolean" && SWITCH_KEY.test(key));

/**
 * An SVG stores its preset whole. Where that is a built-in one with other pens or switches, those become settings
 * again, so that they outlast a change of preset.
 * @param {Table} design
 */
export function withSettingsApart(design) {
  const [own, set] = [presetOf(design), dotted(design.set ?? {})];
  if (!design.preset?.packed || !form.presets[own.name]) return { ...design, set };
  const usual = presetOf({ preset: own.name });
  const changed = Object.keys(own).filter((key) => JSON.stringify(own[key]) !== JSON.stringify(usual[key]));
  const personal = changed.filter((key) => PEN_KEY.test(key) || switchesOf(usual).includes(key));
  return {
    ...design,
    preset: personal.length === changed.length ? own.name : design.preset,
    set: { ...Object.fromEntries(personal.map((key) => [key, own[key]])), ...set },
  };
}

/**
 * The record of a puzzle that was read, unless the user has since chosen another kind.
 * @param {Table} item
 * @returns {Table | null}
 */
export function cluesOf(item) {
  const clues = item.clues?.packed && JSON.parse(item.clues.packed);
  return clues && (item.kind ?? clues.kind) === clues.kind ? clues : null;
}

/** @param {Table} item */
export const kindOf = (item) => item.kind ?? cluesOf(item)?.kind ?? form.puzzle[0].choices[0];

/**
 * @param {Control} control
 * @param {Table} item
 */
export function suitsPuzzle(control, item) {
  const use = cluesOf(item) ? "read" : "made";
  return [null, kindOf(item)].includes(control.kind) && [use, "both"].includes(control.use ?? "");
}

/**
 * @param {Control} control
 * @param {Table} design
 */
export const suitsDesign = ({ kind }, design) => !kind || (design.puzzle ?? []).map(kindOf).includes(kind);

/**
 * @param {Table} output
 * @param {Table} design
 * @returns {Control[]} The options of the download that apply to this format and this design.
 */
export function outputControls(output, design) {
  const hasAnswer = design.puzzle?.length && !design.seeds;
  return [...form.output.filter(({ name }) => name !== "answer" || hasAnswer), ...form.formats[output.format]];
}

/**
 * What the server is sent, for the preview, a small picture, the design file and the download alike.
 * @param {Draft} draft
 * @param {Table} [output] The format and its options.
 * @param {Table} [more]
 */
export function request(draft, output, more = {}) {
  const { design } = copyOf(draft);
  for (const control of Object.values(form.sections).flat()) {
    if (!suitsDesign(control, design)) design[control.name] = undefined;
  }
  design.puzzle &&= design.puzzle.map(puzzleInForce);
  design.set = settingsInForce(design);
  // One sheet of an edition, once opened, has its number for as long as the edition has such a sheet.
  if (design.number > Number(design.count ?? 0)) design.number = undefined;
  if (!output) return JSON.stringify({ design, page: draft.page });
  if (!form.refilling.includes(output.format)) design.refill = undefined;
  const options = outputControls(output, design).map(({ name }) => [name, output[name]]);
  const chosen = { format: output.format, ...Object.fromEntries(options) };
  return JSON.stringify({ design, page: draft.page, output: chosen, ...more });
}

/** @param {Table} item */
function puzzleInForce(item) {
  // The index has done its work when the file was read.
  const suited = form.puzzle.filter((control) => control.name !== "index" && suitsPuzzle(control, item));
  const names = ["box", "source", cluesOf(item) ? "clues" : "seed", ...suited.map(({ name }) => name)];
  return Object.fromEntries(names.map((name) => [name, item[name]]));
}

/** @param {Table} design A switch waits while the chosen preset has no such tile or part. */
function settingsInForce(design) {
  const preset = presetOf(design);
  const isWaiting = (/** @type {string} */ key) =>
    typeof design.set[key] === "boolean" && /^(tiles|parts)\./.test(key) && !(key in preset);
  const settings = Object.entries(design.set ?? {}).filter(([key, value]) => value !== undefined && !isWaiting(key));
  return settings.length ? Object.fromEntries(settings) : undefined;
}
