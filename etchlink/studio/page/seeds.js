// The strip of other seeds. Each picture is of the draft that a click on it gives.
/** @import { Table } from "./types" */
import { radios } from "./controls.js";
import { byId, make } from "./dom.js";
import { cluesOf, copyOf, request } from "./drafts.js";
import { pictureOf } from "./pictures.js";
import { changeView, edit, state, view, watch, work } from "./state.js";

const COUNT = 6;

/** @param {Table} design Whether it makes a puzzle, and so can have another. */
const makesOne = (design) => (design.puzzle ?? []).some((/** @type {Table} */ item) => !cluesOf(item));

/**
 * Give the design another seed, for all that is not to be kept.
 * @param {Table} design
 * @param {number} seed
 */
function reseed(design, seed) {
  const keep = makesOne(design) ? view.keep : "nothing";
  design.seeds = undefined;
  if (keep === "puzzle") {
    Object.assign(design, { seed: design.seed ?? state.picture?.art_seed, art_seed: seed });
    return;
  }
  Object.assign(design, { art_seed: keep === "art" ? (design.art_seed ?? design.seed) : undefined, seed });
  for (const item of design.puzzle ?? []) item.seed = undefined;
}

export function buildSeeds() {
  const labels = [["Puzzle"], ["Art"], ["Neither"]];
  const keep = radios(labels, ["puzzle", "art", "nothing"], (value) => changeView({ keep: String(value) }));
  keep.element.ariaLabel = "Keep";
  byId("keep").append(keep.element);
  byId("earlier-seeds").onclick = () => changeView({ firstSeed: view.firstSeed - COUNT });
  byId("more-seeds").onclick = () => changeView({ firstSeed: view.firstSeed + COUNT });
  for (let place = 0; place < COUNT; place++) byId("seeds").append(seedButton(() => view.firstSeed + place));
  watch(() => {
    const [width, height] = state.picture?.size ?? [297, 420];
    byId("seeds").style.setProperty("--shape", String(Math.min(Math.max(width / height, 0.6), 2)));
    keep.show(view.keep);
    byId("keep").hidden = !makesOne(work.draft.design);
    byId("earlier-seeds", HTMLButtonElement).disabled = view.firstSeed <= 1;
  });
}

/** @param {() => number} seed */
function seedButton(seed) {
  const [frame, label] = [pictureOf(), make("span")];
  const button = make("button", { onclick: () => edit("seed", (design) => reseed(design, seed())) }, frame, label);
  watch(() => {
    label.textContent = String(seed());
    button.ariaLabel = `Seed ${seed()}`;
    const other = copyOf(work.draft);
    reseed(other.design, seed());
    const seedsOf = (/** @type {Table} */ design) => String([design.seed, design.art_seed ?? design.seed]);
    button.ariaPressed = String(seedsOf(other.design) === seedsOf(work.draft.design));
    // Joining the strokes changes nothing that a small picture shows, unless their minutes decide the board.
    if (!other.design.minutes) other.design.strokes = "raw";
    // With its keys in one order, the same design is the same request, whose picture is kept.
    other.design = Object.fromEntries(Object.entries(other.design).sort(([a], [b]) => a.localeCompare(b)));
    pictureOf(request(other, work.output), frame);
  });
  return button;
}
