/** The page: its buttons, its words, and events passed on to the game and the camera. */

import { Camera, surround } from "./camera.js";
import { Game } from "./game.js";
import { check, hint, placeName, whyUnsolved } from "./hints.js";
import { cellAt, press, Stroke } from "./input.js";
import { pencilMarks, pointerMarks } from "./marks.js";
import { Reader } from "./reader.js";
import { Store } from "./storage.js";

/** @import { Box, Note, Place, Point, Puzzle } from "./types" */

/** Pixels. Smaller cells than the first are hard to draw on, and Zoom gives them the second size. */
const [SMALL_CELL, ZOOMED_CELL] = [26, 40];
const ZOOM_STEP = 1.3;
/** How fast a drag at the stage's edge scrolls the grid, in pixels a millisecond. */
const SCROLL_SPEED = 0.14;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];
const ZOOM_HELP =
  "Pinch, or turn the mouse's wheel, to zoom. Move the view with two fingers, the middle button, or a drag outside the grid.";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const stage = byId("stage");
const manual = /** @type {HTMLDialogElement} */ (byId("manual"));
const sheet = /** @type {Box} */ (byId("poster").getAttribute("viewBox")?.split(" ").map(Number));
const camera = new Camera(stage, sheet, showView);
const reader = new Reader(byId("said"), byId("words"), byId("more"));
/** @type {{ poster: string, puzzles: Puzzle[] }} */
const { poster, puzzles } = JSON.parse(atob(byId("game").textContent));
const games = puzzles.map((puzzle) => new Game(puzzle));
const stores = games.map((one, number) => new Store(one, `${poster} ${number}`));
for (const store of stores) store.load();
/** Pointers that are down, by their ID. @type {Map<number, PointerEvent>} */
const touches = new Map();

let game = games.find((one) => !one.isSolved()) ?? games[0];
let note = restingNote();
let cursor = 0;
/** @type {Stroke | undefined} */
let stroke;

// Where things are

/** In millimetres. @param {Game} one */
function cellSize(one) {
  return one.puzzle.box[2] / one.puzzle.columns;
}

function cellPixels() {
  return cellSize(game) * camera.view.scale;
}

/** Whether the cells are too small to draw on while the whole puzzle is in view. */
function needsZoom() {
  return cellSize(game) * camera.playing(game.puzzle).scale < SMALL_CELL;
}

/** From millimetres on the sheet to cells. @param {Game} one @param {Point} point */
function inCells(one, { x, y }) {
  const [left, top] = one.puzzle.box;
  return { x: (x - left) / cellSize(one) - 0.5, y: (y - top) / cellSize(one) - 0.5 };
}

/** @param {Place} place */
function onSheet(place) {
  const [{ x, y }, [left, top]] = [game.point(place), game.puzzle.box];
  return { x: left + (x + 0.5) * cellSize(game), y: top + (y + 0.5) * cellSize(game) };
}

/** In millimetres, with a little room around. @param {Place[]} places @returns {Box} */
function boxAround(places) {
  const [points, room] = [places.flatMap((place) => game.cellsOf(place)).map(onSheet), 0.75 * cellSize(game)];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - room, Math.min(...ys) - room];
  return [left, top, Math.max(...xs) + room - left, Math.max(...ys) + room - top];
}

// Showing

/** What to say when nothing was asked. @returns {Note} */
function restingNote() {
  const { rules, help, message } = game.puzzle;
  if (game.isSolved()) {
    const next = games.find((other) => !other.isSolved());
    if (next) {
      const action = { label: "Next puzzle", run: () => choose(next) };
      return { tone: "solved", heading: "Solved", words: "This part of the board is live.", message, action };
    }
    const messages = new Set(puzzles.map((puzzle) => puzzle.message).filter(Boolean));
    const words = "The circuit is complete, and the board is live.";
    return { tone: "solved", heading: "Solved", words, message: [...messages].join("\n") };
  }
  if (game.hasLinks && game.isJoined()) return whyUnsolved(game);
  return {
    tone: "plain",
    heading: needsZoom() ? "Pinch or scroll to zoom" : "How to play",
    words: `${rules}\n${help}`,
  };
}

function showView() {
  const [left, top, width, height] = camera.visible();
  for (const layer of stage.querySelectorAll("svg")) layer.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  const [x, y, across, down] = surround(game.puzzle);
  for (const [name, length] of Object.entries({ left: x - left, top: y - top, width: across, height: down })) {
    byId("surge").style.setProperty(`--${name}`, `${length * camera.view.scale}px`);
  }
  byId("whole").ariaPressed = String(camera.subject === "sheet");
  byId("zoom").ariaPressed = String(cellPixels() >= SMALL_CELL);
  byId("zoom").hidden = !needsZoom();
  showPointers();
}

function showPointers() {
  const [left, top, width, height] = camera.visible();
  const { x, y } = inCells(game, { x: left, y: top });
  /** @type {Box} */
  const view = [x, y, width / cellSize(game), height / cellSize(game)];
  byId("pointers").replaceChildren(pointerMarks(game, note, cursor, reader.phrases, view, cellPixels()));
}

function showMarks() {
  byId("pencil").replaceChildren(...games.map(pencilMarks));
  showPointers();
}

/** @param {Note} next */
function say(next) {
  note = next;
  const isSolved = game.isSolved();
  document.body.classList.toggle("lit", isSolved);
  byId("note").className = note.tone;
  byId("action").textContent = note.action?.label ?? "";
  byId("action").hidden = !note.action;
  // A screen reader would read out the same words again after every move.
  for (const [id, text] of Object.entries({ heading: note.heading, message: note.message ?? "" })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  const words = note.message ? "" : note.words;
  if (reader.words !== words) reader.open(words);
  const idle = { undo: !game.past.length, redo: !game.future.length, clear: !game.marks.size, check: isSolved };
  for (const [id, isIdle] of Object.entries({ ...idle, hint: isSolved })) byId(id).ariaDisabled = String(isIdle);
  for (const [number, tab] of [...byId("tabs").children].entries()) {
    tab.ariaPressed = String(games[number] === game);
    tab.classList.toggle("done", games[number].isSolved());
  }
  showMarks();
}

/** Bring into view what the note marks or sketches, and the cells that its words name. */
function revealNote() {
  if (!note.marks) return;
  const named = reader.phrases.flatMap(({ rows, columns }) => rows.flatMap((y) => columns.map((x) => [y, x])));
  const cells = [...named, ...(note.sketch ?? []).flat()].map(([y, x]) => game.placeAt(Math.floor(x), Math.floor(y)));
  const box = boxAround([...note.marks.map(([place]) => place), ...cells.filter((cell) => cell >= 0)]);
  if (needsZoom()) camera.reveal(game.puzzle, box, ZOOMED_CELL / cellSize(game));
  else if (camera.subject) camera.fit(game.puzzle);
  else camera.reveal(game.puzzle, box, 0);
}

/** After the marks have changed. The last answer on a sheet draws back to show the whole of it. */
function showChange() {
  const wasLit = document.body.classList.contains("lit");
  say(restingNote());
  if (wasLit !== game.isSolved()) camera.fit(games.every((one) => one.isSolved()) ? "sheet" : game.puzzle);
}

/** @param {Game} next */
function choose(next) {
  game = next;
  cursor = 0;
  const { name, about, rules, help, facts, glossary } = game.puzzle;
  const isTitle = name.toLowerCase() === document.title.toLowerCase();
  byId("about").textContent = isTitle ? about : `${name} · ${about}`;
  byId("instructions").textContent = [rules, help, ZOOM_HELP, `${facts} ${glossary}`].join("\n\n");
  document.body.classList.toggle("links", game.hasLinks);
  say(restingNote());
  camera.fit(game.puzzle);
}

// Buttons

function saveAndShow() {
  stores[games.indexOf(game)].save();
  showChange();
}

/** Make a change as one move. @param {() => void} change */
function move(change) {
  change();
  game.commit();
  saveAndShow();
}

/** End the move in hand. If it changed nothing, the note stays. */
function finishMove() {
  if (game.commit()) saveAndShow();
  else showMarks();
}

/** @param {(game: Game) => Note} advice */
function advise(advice) {
  say(game.isSolved() ? restingNote() : advice(game));
  revealNote();
}

/** Zoom about a place, and put it in the middle. @param {number} factor @param {Place} place */
function zoom(factor, place) {
  const { x, y, width, height } = stage.getBoundingClientRect();
  camera.drag(factor, onSheet(place), { clientX: x + width / 2, clientY: y + height / 2 });
}

/** What each button does, by its ID. @type {Record<string, () => void>} */
const COMMANDS = {
  undo: () => move(() => game.undo()),
  redo: () => move(() => game.redo()),
  clear: () =>
    move(() => {
      for (const place of [...game.marks.keys()]) game.set(place, null);
    }),
  check: () => advise(check),
  hint: () => advise(hint),
  action: () => note.action && move(note.action.run),
  more: () => {
    reader.turnTo(reader.page + 1);
    showPointers();
    revealNote();
  },
  rules: () => manual.showModal(),
  close: () => manual.close(),
  zoom: () => {
    const latest = [...game.marks.keys()].at(-1) ?? cursor;
    if (cellPixels() >= SMALL_CELL) camera.fit(game.puzzle);
    else camera.reveal(game.puzzle, boxAround([latest]), ZOOMED_CELL / cellSize(game));
  },
  whole: () => camera.fit(camera.subject === "sheet" ? game.puzzle : "sheet"),
};

for (const [id, command] of Object.entries(COMMANDS)) byId(id).addEventListener("click", command);

for (const [number, one] of games.length > 1 ? games.entries() : []) {
  const tab = Object.assign(document.createElement("button"), { type: "button", textContent: String(number + 1) });
  tab.ariaLabel = `Puzzle ${number + 1}: ${one.puzzle.name}`;
  tab.addEventListener("click", () => choose(one));
  byId("tabs").append(tab);
}

// A button that was clicked would keep the focus, and Space would press it again. One that a key pressed has no detail.
document.addEventListener("click", (event) => {
  if (event.detail && !manual.open) stage.focus();
});

// Fingers and the mouse

/** The middle of the pointers that are down, and how far apart they are. */
function grip() {
  const [one, other = one] = touches.values();
  const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
  return { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2, spread };
}

/** Draw as far as the pointer, but never out of sight. @param {Stroke} own */
function drawOn(own) {
  const head = own.drag.head;
  own.moveTo(inCells(game, camera.under(camera.within(grip()))));
  if (head !== own.drag.head) showMarks();
}

/** For as long as a stroke lasts, scroll the grid whenever it is held at an edge. @param {Stroke} own @param {number} since */
function scrollWith(own, since) {
  requestAnimationFrame((now) => {
    if (stroke !== own) return;
    const pixels = SCROLL_SPEED * Math.max(0, Math.min(now - since, 100));
    if (own.hasMoved && camera.scroll(surround(game.puzzle), grip(), pixels)) drawOn(own);
    scrollWith(own, now);
  });
}

stage.addEventListener("pointerdown", (event) => {
  document.body.classList.remove("typing");
  stage.setPointerCapture(event.pointerId);
  touches.set(event.pointerId, event);
  game.cancel();
  stroke = undefined;
  if (touches.size > 1 || event.button === MIDDLE_BUTTON) return showMarks();
  for (const one of games) {
    const point = inCells(one, camera.under(event));
    const cell = cellAt(one, point);
    if (cell === undefined) continue;
    // A press on another puzzle, or on tiny cells in the view of the whole poster, only goes there.
    if (one !== game || (camera.subject === "sheet" && cellPixels() < SMALL_CELL)) {
      touches.clear();
      choose(one);
    } else if (!game.isSolved()) {
      stroke = new Stroke(game, cell, point, event.button === RIGHT_BUTTON);
      scrollWith(stroke, performance.now());
    }
    return;
  }
});

stage.addEventListener("pointermove", (event) => {
  if (!touches.has(event.pointerId)) return;
  const before = grip();
  touches.set(event.pointerId, event);
  if (stroke) drawOn(stroke);
  else camera.drag(grip().spread / before.spread, camera.under(before), grip());
});

for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
  stage.addEventListener(name, (event) => {
    touches.delete(event.pointerId);
    if (name === "pointerup") stroke?.end();
    stroke = undefined;
    finishMove();
  });
}

// Chromium takes a quick drag for a fling unless it is told not to, and then swallows the next tap to stop the fling.
stage.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
stage.addEventListener("contextmenu", (event) => event.preventDefault());
stage.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    if (!stroke) camera.drag(Math.exp(-event.deltaY / 400), camera.under(event), event);
  },
  { passive: false },
);

// Keys

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  z: COMMANDS.undo,
  y: COMMANDS.redo,
  c: COMMANDS.check,
  h: COMMANDS.hint,
  m: COMMANDS.action,
  n: COMMANDS.more,
  "+": () => zoom(ZOOM_STEP, cursor),
  "=": () => zoom(ZOOM_STEP, cursor),
  "-": () => zoom(1 / ZOOM_STEP, cursor),
};

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isForBrowser = (event.ctrlKey || event.metaKey) && key !== "z" && key !== "y";
  const isForButton = event.target instanceof HTMLButtonElement && (key === " " || key === "enter");
  if (isForBrowser || isForButton || stroke || manual.open) return;
  document.body.classList.add("typing");
  if (key in SHORTCUTS) {
    event.preventDefault();
    return SHORTCUTS[key === "z" && event.shiftKey ? "y" : key]();
  }
  const next = game.isSolved() ? undefined : press(game, cursor, event);
  if (next === undefined) return;
  event.preventDefault();
  stage.focus();
  cursor = next;
  const state = game.filled().has(cursor) ? "Filled" : game.marks.has(cursor) ? "Crossed out" : "Blank";
  byId("cursor").textContent = `${state} ${placeName(game, cursor)}`;
  camera.reveal(game.puzzle, boxAround([cursor]), 0);
  finishMove();
});

// Other tabs. One that was asleep may have missed the news, so this tab also looks before it handles any input.

for (const name of ["storage", "pageshow", "focus", "pointerdown", "click", "keydown"]) {
  addEventListener(
    name,
    () => {
      if (!stores.filter((store) => store.load()).length) return;
      game.cancel();
      stroke = undefined;
      touches.clear();
      showChange();
    },
    { capture: true },
  );
}

choose(game);
if (game.isSolved()) camera.subject = "sheet";
camera.jump(camera.wanted());
new ResizeObserver(() => {
  reader.open(reader.words);
  camera.jump(camera.wanted());
}).observe(stage);
