// What the plot will cost, pen by pen, and whatever else the user should know of the picture.
/** @import { Cost, Picture } from "./types" */
import { byId, capital, make } from "./dom.js";
import { inkOf, JOBS, recolour } from "./pens.js";
import { state, view, watch, work } from "./state.js";
import { inPageWords } from "./words.js";

export function buildFacts() {
  const [body, paper] = [byId("pens", HTMLTableSectionElement), byId("paper-colour", HTMLInputElement)];
  let listed = "";
  watch(() => {
    const { picture } = state;
    showNotes(byId("notes"), [...state.notes, ...(picture && !state.refusal ? notesOf(picture) : [])]);
    if (!picture) return;
    const { plot, size } = picture;
    // The rows stay while a colour is being picked from one of them.
    const names = plot.pens.map((pen) => pen.name);
    if (String(names) !== listed) body.replaceChildren(...names.map(penRow));
    listed = String(names);
    for (const [place, pen] of plot.pens.entries()) {
      fill(body.rows[place], pen, `${pen.width_mm} mm`);
      const [job] = jobsOf(pen.name);
      Object.assign(body.rows[place].querySelector("input") ?? {}, { value: job ? inkOf(job) : pen.colour });
    }
    fill(byId("total", HTMLTableRowElement), plot, "");
    byId("total-of").textContent = sheetName(picture);
    paper.value = inkOf("paper");
    byId("timed").textContent = `${size.map(Math.round).join(" × ")} mm, timed for ${plot.machine}`;
    document.documentElement.style.setProperty("--ink", inkOf("art", "dark"));
  });
  paper.oninput = () => recolour(["paper"], paper.value);
}

/** @param {Picture} picture Says which sheet the figures are for. */
function sheetName({ step, has_answer }) {
  if (step) return `Step ${step.done}`;
  return has_answer && view.answer ? "Answer" : "In all";
}

/** @param {Picture} picture */
function notesOf(picture) {
  const { design } = work.draft;
  const notes = [picture.step?.words ?? "", ...picture.warnings, ...picture.notes];
  if (picture.is_light && design.light === undefined) {
    notes.push(`Download is set to ${work.output.format.toUpperCase()}, which is on white unless you choose --dark`);
  }
  if (picture.puzzles.some((made, index) => made?.wired && isMadeUnwired(design.puzzle?.[index]))) {
    notes.push("An unrouted puzzle is wired to the board, so it is not the one that this seed gives in a frame");
  }
  return notes;
}

/** @param {import("./types").Table | undefined} item */
const isMadeUnwired = (item) => item && !item.clues && !item.wired;

/**
 * @param {HTMLElement} list
 * @param {string[]} notes
 */
export function showNotes(list, notes) {
  const sentences = notes.filter(Boolean).map((note) => inPageWords(note).replace(/\.?$/, "."));
  // A screen reader would read them again if they were put in again.
  if (sentences.join("") !== list.textContent) list.replaceChildren(...sentences.map((one) => make("li", {}, one)));
}

/** @param {string} name A pen is named for its jobs. A pair's own pen has none of the three, and no ink to choose. */
const jobsOf = (name) => JOBS.filter((job) => name === "all" || name.split(" and ").includes(job));

/** @param {string} name */
function penRow(name) {
  const colour = make("input", { type: "color", disabled: !jobsOf(name).length, "aria-label": `Colour of ${name}` });
  colour.oninput = () => recolour(jobsOf(name), colour.value);
  const heading = make("th", { scope: "row" }, make("label", {}, colour, make("span", {}, capital(name))));
  return make("tr", {}, heading, make("td"), make("td"), make("td"));
}

/** @param {number} minutes */
export const minutesInWords = (minutes) => `${minutes.toFixed(minutes < 99.95 ? 1 : 0)} min`;

/**
 * @param {HTMLTableRowElement} row
 * @param {Cost} cost
 * @param {string} width
 */
function fill(row, { metres, minutes, lifts }, width) {
  for (const [place, words] of [width, `${metres.toFixed(1)} m`, minutesInWords(minutes)].entries()) {
    row.cells[place + 1].textContent = words;
  }
  row.title = `${lifts.toLocaleString("en")} lifts`;
}
