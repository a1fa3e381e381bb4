// The user's pens: the colour and the width of each, and its jobs. They are settings, so they outlast the preset.
/** @import { Draft, Pen, Table } from "./types" */
import { capital, icon, make, showText } from "./dom.js";
import { PEN_KEY, presetOf } from "./drafts.js";
import { form } from "./server.js";
import { edit, state, watch, work } from "./state.js";

export const JOBS = ["art", "lettering", "puzzle"];
const MOST_PENS = 9;
const NEW_COLOUR = "#d4af37";
const USUAL_WIDTH = form.sections.Pens.find(({ name }) => name === "pen_width")?.usual;

/** Dark paper and light paper each have their own inks. */
const sideInForce = () => ((work.draft.design.light ?? state.picture?.is_light) ? "light" : "dark");
/** @param {string} key */
const settingOf = (key) => work.draft.design.set?.[key] ?? presetOf(work.draft.design)[key];
/** @param {string} job Or `paper`. */
export const inkOf = (job, side = sideInForce()) => settingOf(`${side}.${job}`);

/** @param {string} job */
function numberOf(job) {
  const plan = { one: 1, separate: JOBS.indexOf(job) + 1 }[String(work.draft.design.pens)];
  return plan ?? Number(settingOf(`pens.${job}`));
}

/** @param {string[]} jobs Those of one pen. */
function widthOf(jobs) {
  const given = work.draft.design.pen_width ?? USUAL_WIDTH;
  const isListed = typeof given === "string" && given.includes("=");
  const widths = isListed ? Object.fromEntries(given.split(",").map((pair) => pair.trim().split(/\s*=\s*/))) : given;
  return typeof widths === "object" ? (jobs.map((job) => widths[job]).find(Boolean) ?? USUAL_WIDTH) : widths;
}

/** @returns {Pen[]} Those with jobs come from the design. The draft holds the others, each with its place. */
function ownPens() {
  const pens = [...new Set(JOBS.map(numberOf))].sort().map((number) => {
    const jobs = JOBS.filter((job) => Object.is(numberOf(job), number));
    return { jobs, colour: inkOf(jobs[0]), width: widthOf(jobs) };
  });
  for (const { place, ...pen } of work.draft.sparePens ?? []) pens.splice(place, 0, pen);
  return pens;
}

/**
 * @param {Table} design
 * @param {string[]} jobs
 * @param {string} colour
 */
function setInk(design, jobs, colour) {
  design.set = { ...design.set, ...Object.fromEntries(jobs.map((job) => [`${sideInForce()}.${job}`, colour])) };
}

/**
 * @param {string[]} jobs
 * @param {string} colour
 */
export const recolour = (jobs, colour) => edit(`colour of ${jobs}`, (design) => setInk(design, jobs, colour), true);

/**
 * Change the list of pens. `write` then puts into the design only what was changed; the rest is left to the preset.
 * @param {(pens: Pen[]) => void} change
 * @param {(design: Table, pens: Pen[]) => void} [write]
 */
function editPens(change, write, isTyping = false) {
  const pens = ownPens();
  change(pens);
  /** @type {(design: Table, draft: Draft) => void} */
  const update = (design, draft) => {
    draft.sparePens = pens.map((pen, place) => ({ ...pen, place })).filter((pen) => !pen.jobs.length);
    write?.(design, pens);
  };
  edit("pens", update, isTyping);
}

/**
 * @param {Table} design
 * @param {Pen[]} pens
 */
function setWidths(design, pens) {
  const widths = Object.fromEntries(pens.flatMap(({ jobs, width }) => jobs.map((job) => [job, String(width)])));
  design.pen_width = new Set(Object.values(widths)).size === 1 ? widths.art : widths;
}

/**
 * The pens that have jobs are numbered in their order, which is that of the plot.
 * @param {Table} design
 * @param {Pen[]} pens
 */
function setAll(design, pens) {
  for (const [place, { jobs, colour }] of pens.filter((pen) => pen.jobs.length).entries()) {
    setInk(design, jobs, colour);
    for (const job of jobs) design.set[`pens.${job}`] = place + 1;
  }
  design.pens = undefined;
  setWidths(design, pens);
}

/**
 * @param {string} job
 * @param {number} place
 */
function giveJob(job, place) {
  editPens((pens) => {
    for (const pen of pens) pen.jobs = pen.jobs.filter((other) => other !== job);
    pens[place].jobs.push(job);
  }, setAll);
}

/** @param {number} place */
function penRow(place) {
  const name = `pen ${place + 1}`;
  const colour = make("input", { type: "color", "aria-label": `Colour of ${name}` });
  colour.oninput = () =>
    editPens(
      (pens) => Object.assign(pens[place], { colour: colour.value }),
      (design, pens) => setInk(design, pens[place].jobs, colour.value),
      true,
    );
  const width = make("input", { inputMode: "decimal", "aria-label": `Width of ${name}`, title: "Width in mm" });
  width.onchange = () =>
    editPens((pens) => Object.assign(pens[place], { width: width.value.trim() || USUAL_WIDTH }), setWidths);
  const choices = JOBS.map((job) =>
    make("input", {
      type: "radio",
      name: job,
      "aria-label": `${capital(job)} with ${name}`,
      onchange: () => giveJob(job, place),
    }),
  );
  const labels = choices.map((choice) => make("label", {}, choice, make("span", {}, capital(choice.name))));
  const remove = make("button", { className: "close", "aria-label": `Remove ${name}` }, icon("close"));
  remove.onclick = () => editPens((pens) => pens.splice(place, 1));
  const element = make(
    "div",
    { className: "pen" },
    colour,
    width,
    make("div", { className: "segments" }, ...labels),
    remove,
  );
  let shownWidth = "";
  return Object.assign(element, {
    show(/** @type {Pen | undefined} */ pen) {
      element.hidden = !pen;
      if (!pen) return;
      colour.value = pen.colour;
      if (String(pen.width) !== shownWidth) showText(width, String(pen.width));
      shownWidth = String(pen.width);
      for (const choice of choices) choice.checked = pen.jobs.includes(choice.name);
      remove.disabled = pen.jobs.length > 0;
    },
  });
}

export function pensField() {
  const rows = Array.from({ length: MOST_PENS }, (_, place) => penRow(place));
  const add = make("button", {}, icon("plus"), "Add a pen");
  add.onclick = () => editPens((pens) => pens.push({ jobs: [], colour: NEW_COLOUR, width: pens[0].width }));
  const reset = make("button", {}, "Use the preset's");
  reset.onclick = () =>
    edit("pens", (design) => {
      design.set = Object.fromEntries(Object.entries(design.set ?? {}).filter(([key]) => !PEN_KEY.test(key)));
      design.pens = undefined;
    });
  const heading = make("label");
  watch(() => {
    const [pens, { design }] = [ownPens(), work.draft];
    heading.textContent = `Your pens for ${sideInForce()} paper: colour, mm and jobs`;
    for (const [place, row] of rows.entries()) row.show(pens[place]);
    add.disabled = pens.length >= MOST_PENS;
    reset.disabled = !design.pens && !Object.keys(design.set ?? {}).some((key) => PEN_KEY.test(key));
  });
  const buttons = make("div", { className: "row" }, add, reset);
  return make("div", { className: "field", id: "own-pens", "data-at": "pens" }, heading, ...rows, buttons);
}
