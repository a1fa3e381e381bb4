import { buildBoxes } from "./boxes.js";
import { byId, isHalfTyped } from "./dom.js";
import { buildDownload } from "./download.js";
import { PEN_KEY } from "./drafts.js";
import { buildFacts } from "./facts.js";
import { buildFiles, saveDesign } from "./files.js";
import { buildPanel } from "./panel.js";
import { buildPlayers } from "./players.js";
import { buildSeeds } from "./seeds.js";
import { opened, run } from "./server.js";
import { buildStage } from "./stage.js";
import { open, redo, redraw, state, undo, watch, work } from "./state.js";

/** A new poster, for the pens that the user has. */
function startAfresh() {
  const { set = {}, pens, pen_width } = work.draft.design;
  const own = { set: Object.fromEntries(Object.entries(set).filter(([key]) => PEN_KEY.test(key))), pens, pen_width };
  open({ design: { preset: "cyan", paper: "a3", puzzle: [{ kind: "numberlink" }], ...own } });
}

buildPanel();
buildPlayers();
buildStage();
buildBoxes();
buildFacts();
buildSeeds();
buildFiles();
buildDownload();

byId("new").onclick = startAfresh;
byId("undo").onclick = undo;
byId("redo").onclick = redo;
document.onkeydown = (event) => {
  const command = { z: event.shiftKey ? redo : undo, y: redo, s: saveDesign }[event.key?.toLowerCase()];
  if (!command || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  // Typing that has not reached the design is the browser's to undo.
  if (command !== saveDesign && (isHalfTyped(event.target) || document.querySelector("dialog[open]"))) return;
  event.preventDefault();
  command();
};
watch(() => {
  const [upload] = state.uploads;
  byId("undo", HTMLButtonElement).disabled = !work.past.length;
  byId("redo", HTMLButtonElement).disabled = !work.future.length;
  byId("stage").ariaBusy = String(state.isDrawing || Boolean(upload));
  byId("status").textContent = upload ? `Reading ${upload.name}…` : state.isDrawing ? "Drawing…" : "";
});

// A file on the command line is opened once for each run of the studio. After that, a reload goes on with the work.
const [isFirstVisit, isNewRun] = [!work.run, work.run !== run];
work.run = run;
if (opened && isNewRun) open(opened);
else if (isFirstVisit) startAfresh();
else redraw();
