// The sections of controls, and refusals beside them.
/** @import { Binding, Control } from "./types" */
import { field } from "./controls.js";
import { byId, make } from "./dom.js";
import { suitsDesign } from "./drafts.js";
import { itemsSection } from "./items.js";
import { pensField } from "./pens.js";
import { puzzleSection } from "./puzzle.js";
import { form } from "./server.js";
import { changed, changeView, edit, state, undo, view, watch, work } from "./state.js";
import { settingsField, switchesField } from "./switches.js";
import { inPageWords, withoutKey } from "./words.js";

const hasSeveralWidths = () => typeof work.draft.design.pen_width === "object";

/** @type {Binding} */
const binding = {
  prefix: () => "",
  values: () => ({ ...work.draft.design, ...(hasSeveralWidths() && { pen_width: undefined }) }),
  inForce: () => ({
    art_seed: state.picture?.art_seed,
    layout: state.picture?.has_answer ? state.picture.layout : undefined,
    machine: state.picture?.plot.machine,
    pen_width: hasSeveralWidths() ? "Each its own" : undefined,
    unrouted: work.draft.design.layout === "unrouted",
  }),
  set: (name, value, isTyping) => edit(name, (design) => Object.assign(design, { [name]: value }), isTyping),
};

export function buildPanel() {
  const [first, ...others] = Object.entries(form.sections).map(([name, controls]) => section(name, fields(controls)));
  byId("panel").append(first, section("Puzzle", puzzleSection()), section("Items", itemsSection()), ...others);
  byId("choose-pens").onclick = () => {
    reveal(byId("own-pens"));
    byId("own-pens").querySelector("input")?.focus();
  };
  byId("behind-undo").onclick = undo;
  byId("behind-close").onclick = () => {
    state.complaint = null;
    changed();
  };
  watch(showRefusal);
}

/** @param {Control[]} controls The list of pens stands first, in place of the choice of one pen or three. */
function fields(controls) {
  const elements = controls.flatMap((control) => {
    if (control.name === "pens") return [];
    if (control.name === "set") return [switchesField(), settingsField(control)];
    const { element, sync } = field(control, binding);
    watch(() => {
      element.hidden = !suitsDesign(control, work.draft.design);
      sync();
    });
    return [element];
  });
  return controls.some(({ name }) => name === "pens") ? [pensField(), ...elements] : elements;
}

/**
 * @param {string} name
 * @param {HTMLElement[]} children
 */
function section(name, children) {
  const heading = make("summary", {}, make("h2", {}, name));
  const element = make("details", { open: view.sections[name] }, heading, make("div", {}, ...children));
  element.ontoggle = () => changeView({ sections: { ...view.sections, [name]: element.open } });
  return element;
}

/** @param {Element} element Unfolds the sections around it, and scrolls to it. */
function reveal(element) {
  for (const section of byId("panel").querySelectorAll("details")) if (section.contains(element)) section.open = true;
  element.scrollIntoView({ block: "nearest" });
}

const note = make("p", { className: "refusal", role: "alert" });

/** Beside its control; and over the picture too if it is about a box there, or has no control. */
function showRefusal() {
  const { at = "", message = "" } = state.complaint ?? state.refusal ?? {};
  const places = [...byId("panel").querySelectorAll("[data-at]")].filter((one) => !one.closest("[hidden]"));
  const place = places.find((one) => at && one.getAttribute("data-at") === at);
  const words = inPageWords(place && at !== "add" ? withoutKey(message) : message);
  if (!place) note.remove();
  else if (note.parentElement !== place || note.textContent !== words) {
    note.textContent = words;
    place.append(note);
    reveal(note);
  }
  const isOnlyInThePanel = place && !at.endsWith(".box");
  const aboutThePicture = state.drawn?.isBare ? "This is the board alone." : "This is the last good picture.";
  byId("behind").hidden = !message || Boolean(state.complaint && place);
  byId("behind-words").textContent = isOnlyInThePanel ? aboutThePicture : inPageWords(message);
  byId("behind-undo").hidden = Boolean(state.complaint) || !work.past.length;
  byId("behind-close").hidden = !state.complaint;
}
