// The preset's tiles, parts and other features as switches, and a box for any other setting.
/** @import { Binding, Control, Table } from "./types" */
import { field } from "./controls.js";
import { capital, make } from "./dom.js";
import { PEN_KEY, presetOf, switchesOf } from "./drafts.js";
import { edit, watch, work } from "./state.js";

const GROUPS = ["Features", "Parts", "Parts that only a layout or you may place", "Tiles"];

/**
 * @param {string} key
 * @param {Table} preset
 */
function groupOf(key, preset) {
  const [features, parts, rareParts, tiles] = GROUPS;
  if (key.startsWith("parts.")) return preset[key.replace(/on$/, "count")] ? parts : rareParts;
  return key.startsWith("tiles.") ? tiles : features;
}

/** @param {string} key */
function isOn(key) {
  const { design } = work.draft;
  return /^(true|on|yes)$/i.test(design.set?.[key] ?? presetOf(design)[key]);
}

/** @param {string} key The choice is kept even where it is the preset's own, so that it holds for the next preset. */
function switchFor(key) {
  const name = key.replace(/^(tiles|parts)\.|\.on$/g, "").replaceAll("_", " ");
  const onclick = () =>
    edit("switches", (design) => Object.assign(design, { set: { ...design.set, [key]: !isOn(key) } }));
  return make("button", { name: key, role: "switch", title: key, onclick }, capital(name));
}

/**
 * @param {string} name
 * @param {string[]} keys
 */
function group(name, keys) {
  const chips = make("div", { className: "chips", role: "group", "aria-label": name }, ...keys.map(switchFor));
  return keys.length ? [make("span", {}, name), chips] : [];
}

export function switchesField() {
  const groups = make("div", { className: "switches" });
  const reset = make("button", {}, "Use the preset's switches");
  const switched = () => switchesOf(presetOf(work.draft.design)).filter((key) => key in (work.draft.design.set ?? {}));
  reset.onclick = () =>
    edit("switches", (design) => {
      design.set = Object.fromEntries(Object.entries(design.set).filter(([key]) => !switched().includes(key)));
    });
  let listed = "";
  watch(() => {
    const preset = presetOf(work.draft.design);
    const lists = GROUPS.map((name) => switchesOf(preset).filter((key) => groupOf(key, preset) === name));
    if (lists.join(";") !== listed)
      groups.replaceChildren(...lists.flatMap((keys, place) => group(GROUPS[place], keys)));
    listed = lists.join(";");
    for (const button of groups.querySelectorAll("button")) button.ariaChecked = String(isOn(button.name));
    reset.disabled = !switched().length;
  });
  return make("div", { className: "field", "data-at": "switches" }, groups, make("div", { className: "row" }, reset));
}

/** @param {Control} control A line of KEY=VALUE for each setting that has no control of its own. */
export function settingsField(control) {
  /** @param {[string, unknown]} setting */
  const hasControl = ([key]) => {
    const preset = presetOf(work.draft.design);
    return (PEN_KEY.test(key) && key in preset) || switchesOf(preset).includes(key);
  };
  const all = () => Object.entries(work.draft.design.set ?? {});
  /** @param {[string, unknown]} setting */
  const lineOf = ([key, value]) => `${key}=${typeof value === "object" ? JSON.stringify(value) : value}`;
  const others = () => all().filter((setting) => !hasControl(setting));
  /** @param {string} line One that was not changed keeps its value, which may be more than text can spell. */
  const settingIn = (line) => {
    const [key, ...rest] = line.split("=");
    return others().find((setting) => lineOf(setting) === line) ?? [key.trim(), rest.join("=").trim()];
  };
  /** @type {Binding} */
  const binding = {
    prefix: () => "",
    values: () => ({ set: others().map(lineOf).join("\n") || undefined }),
    set(name, text) {
      const lines = String(text ?? "")
        .split("\n")
        .filter((line) => line.trim());
      const set = Object.fromEntries([...all().filter(hasControl), ...lines.map(settingIn)]);
      edit(name, (design) => Object.assign(design, { set }));
    },
  };
  const { element, sync } = field(
    { ...control, help: "Any key of the preset, one on a line: traces.width=0.3" },
    binding,
  );
  watch(sync);
  return element;
}
