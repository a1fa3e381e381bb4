// The dialog for downloads. The preview is drawn for the format that is chosen here, so it shows what is downloaded.
/** @import { Binding } from "./types" */
import { field, radios } from "./controls.js";
import { byId, make, messageOf, saveFile } from "./dom.js";
import { outputControls, request } from "./drafts.js";
import { minutesInWords, showNotes } from "./facts.js";
import { ask, form } from "./server.js";
import { changed, redraw, state, until, view, watch, work, workChanged } from "./state.js";
import { inPageWords } from "./words.js";

/** @type {Record<string, string>} */
const USES = {
  svg: "Plot, or open again",
  pdf: "Print",
  png: "Show",
  hpgl: "Vintage plotters",
  gcode: "GRBL and its kin",
  html: "Play on a screen",
};

const [dialog, button] = [byId("download-dialog", HTMLDialogElement), byId("download", HTMLButtonElement)];
/** What came to light only when the files were written. */
let outcome = { refusal: "", notes: /** @type {string[]} */ ([]) };
/** @type {AbortController | null} */
let writing = null;

/** @type {Binding} */
const binding = {
  prefix: () => "output.",
  values: () => work.output,
  inForce() {
    const machine = state.picture?.machine;
    if (!machine?.gcode) return {};
    const [feed, travel] = [machine.speed, machine.travel_speed].map((speed) => Math.round(60 * speed));
    return { ...machine.gcode, feed, travel_feed: machine.gcode.rapid ? "Fastest" : travel };
  },
  set(name, value) {
    work.output = { ...work.output, [name]: value };
    outcome = { refusal: "", notes: [] };
    workChanged();
  },
};

export function buildDownload() {
  const names = Object.keys(form.formats);
  const labels = names.map((name) => [make("b", {}, name.toUpperCase()), USES[name] ?? ""]);
  const format = radios(labels, names, (name) => binding.set("format", name), "formats");
  format.element.ariaLabel = "Format";
  const fields = [...form.output, ...Object.values(form.formats).flat()].map((control) => ({
    control,
    ...field(control.name === "answer" ? { ...control, usual: "none" } : control, binding),
  }));
  byId("download-options").append(format.element, ...fields.map(({ element }) => element));
  watch(() => {
    format.show(work.output.format);
    for (const { control, element, sync } of fields) {
      element.hidden = !outputControls(work.output, work.draft.design).includes(control);
      sync();
    }
    showWhatWillCome();
  });

  byId("show-download").onclick = () => {
    outcome = { refusal: "", notes: [] };
    state.deduced = null;
    // Someone who is looking at the answer expects to find it in the download.
    if (view.answer && work.output.answer === "none") binding.set("answer", "full");
    else redraw();
    dialog.showModal();
  };
  dialog.onclose = () => writing?.abort();
  button.onclick = download;
}

/** Why there can be no download, if there can be none. */
function obstacle() {
  if (state.isDrawing) return "";
  if (state.refusal) return `This design cannot be drawn yet. ${inPageWords(state.refusal.message)}`;
  return inPageWords(state.picture?.download_refusal ?? "");
}

function showWhatWillCome() {
  const picture = state.isDrawing || obstacle() ? null : state.picture;
  byId("download-refusal").textContent = obstacle() || inPageWords(outcome.refusal);
  showNotes(byId("download-notes"), picture ? [...picture.warnings, ...picture.notes, ...outcome.notes] : []);
  const size = picture?.size.map(Math.round).join(" × ");
  const facts = picture && `${size} mm, ${minutesInWords(picture.plot.minutes)} on ${picture.plot.machine}.`;
  byId("download-facts").textContent = state.isDrawing ? "Drawing…" : (facts ?? "");
  button.disabled = Boolean(writing || obstacle());
  button.textContent = writing ? "Drawing…" : "Download";
}

async function download() {
  writing = new AbortController();
  const { signal } = writing;
  outcome = { refusal: "", notes: [] };
  changed();
  try {
    await until(() => !state.isDrawing && !state.uploads.length);
    if (!obstacle()) await write(signal);
  } catch (error) {
    if (!signal.aborted) outcome.refusal = messageOf(error);
  }
  writing = null;
  changed();
}

/** @param {AbortSignal} signal */
async function write(signal) {
  const told = [...(state.picture?.warnings ?? []), ...(state.picture?.notes ?? [])];
  const response = await ask("/download", request(work.draft, work.output), signal);
  const header = (/** @type {string} */ name) => decodeURIComponent(response.headers.get(name) ?? "");
  saveFile(await response.blob(), header("Content-Disposition").replace(/.*?''/, ""));
  /** @type {string[]} */
  const notes = JSON.parse(header("Etchlink-Notes"));
  outcome.notes = notes.filter((note) => !told.some((known) => note.startsWith(known)));
  if (!outcome.notes.length) dialog.close();
}
