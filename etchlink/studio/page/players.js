// The choice of puzzle or answer, and the sliders that play the plot, the board's solve and the puzzle's deductions.
/** @import { Picture } from "./types" */
import { radios } from "./controls.js";
import { byId, icon, make } from "./dom.js";
import { paint, playing } from "./stage.js";
import { changeView, redraw, state, view, watch } from "./state.js";

/** Seconds for all of the plot, for all of the solve, and for one deduction. */
const [PLOT, SOLVE, DEDUCTION] = [30, 7, 1.6];
/** Until the server has said how many deductions there are. */
const SOME_STEPS = 100;

/**
 * @typedef {object} Show
 * @property {string} name
 * @property {(picture: Picture) => number} length
 * @property {(at: number, length: number) => void} go
 * @property {(at: number, seconds: number, picture: Picture) => number} advance
 * @property {(at: number, picture: Picture) => string} words
 */

/**
 * @param {number} at
 * @param {number} length
 */
function share(at, length) {
  const [done, all] = [at, length].map((number) => Math.floor(number).toLocaleString("en"));
  return at < length ? `${done} of ${all}` : all;
}

/** @type {Show[]} These two are painted from the picture in hand, whichever sheet or step it shows. */
const PAINTED = [
  {
    name: "Plot",
    length: ({ strokes }) => strokes.length,
    go: (at, length) => Object.assign(playing, { plotted: at < length ? at : null }),
    advance(at, seconds, { strokes, plot }) {
      let millimetres = (1000 * plot.metres * seconds) / PLOT;
      for (; at < strokes.length; at = Math.floor(at) + 1) {
        const length = lengthOf(strokes[Math.floor(at)]);
        if (millimetres < length * (1 - (at % 1))) return at + millimetres / length;
        millimetres -= length * (1 - (at % 1));
      }
      return at;
    },
    words: (at, { strokes }) => `${share(at, strokes.length)} strokes`,
  },
  {
    name: "Solve",
    length: ({ cells }) => cells,
    go: (at, length) => Object.assign(playing, { solved: at < length ? Math.floor(at) : null }),
    // Open board comes last and shows little, so it goes by in a second.
    advance: (at, seconds, { cells, grown }) => at + (at < grown ? grown / SOLVE : cells) * seconds,
    words: (at, { cells }) => `${share(at, cells)} cells`,
  },
];

/** @type {Show} It runs from the puzzle, through the steps, to the answer. The server draws each. */
const DEDUCTIONS = {
  name: "Deductions",
  length: ({ step, has_answer }) => (has_answer ? (step?.count ?? SOME_STEPS) + 1 : 0),
  go(at, length) {
    const isStep = at >= 1 && at < length;
    showSheet(at >= length, isStep ? Math.floor(at) / (length - 1) : null);
  },
  advance: (at, seconds) => Math.max(1, at + (state.isDrawing ? 0 : seconds / DEDUCTION)),
  words: (_, { step }) => (step ? `${step.done} of ${step.count}` : ""),
};

/**
 * @param {boolean} answer
 * @param {number | null} deduced
 */
function showSheet(answer, deduced) {
  if (answer === view.answer && deduced === state.deduced) return;
  state.deduced = deduced;
  changeView({ answer });
  redraw();
}

/** @param {Float32Array} points */
function lengthOf(points) {
  let length = 0;
  for (let place = 2; place < points.length; place += 2) {
    length += Math.hypot(points[place] - points[place - 2], points[place + 1] - points[place - 1]);
  }
  return length;
}

/** @type {Map<Show, () => void>} For each show, what makes it give way to another. */
const stoppers = new Map();

export function buildPlayers() {
  byId("players").append(...[...PAINTED, DEDUCTIONS].map(player));
  const sheets = radios([["Puzzle"], ["Answer"]], [false, true], (answer) => {
    stoppers.get(DEDUCTIONS)?.();
    showSheet(Boolean(answer), null);
  });
  sheets.element.ariaLabel = "Show";
  byId("view").append(sheets.element);
  watch(() => {
    // A step is neither.
    sheets.show(state.deduced === null ? view.answer : "");
    byId("view").hidden = !state.picture?.has_answer;
  });
}

/** @param {Show} show */
function player(show) {
  const slider = make("input", { type: "range", min: 0, step: 1, "aria-label": show.name });
  const [button, words] = [make("button", { className: "round" }), make("span")];
  const element = make("div", { className: "player", hidden: true }, button, make("b", {}, show.name), words, slider);
  /** @type {Picture | null} */
  let shown = null;
  let [at, length, frame] = [0, 0, 0];

  function sync() {
    Object.assign(slider, { max: length, value: Math.floor(at) });
    slider.style.setProperty("--share", `${(100 * at) / length}%`);
    slider.ariaValueText = words.textContent = shown ? show.words(at, shown) : "";
    const verb = frame ? "Pause" : "Play";
    if (button.name !== verb) button.replaceChildren(icon(verb.toLowerCase()));
    Object.assign(button, { name: verb, ariaLabel: `${verb} the ${show.name.toLowerCase()}` });
    element.classList.toggle("on", at < length);
  }
  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
  }
  /** A painted show goes back to the finished sheet. The deductions stay at their step. */
  function stop() {
    pause();
    if (show !== DEDUCTIONS) {
      at = length;
      show.go(at, length);
    }
    sync();
  }
  /** @param {number} to */
  function go(to) {
    for (const [other, stopOther] of stoppers) if (other !== show) stopOther();
    at = Math.min(to, length);
    if (at === length) pause();
    show.go(at, length);
    sync();
    paint();
  }
  /** @param {number} before */
  function play(before) {
    frame = requestAnimationFrame((now) => {
      play(now);
      const seconds = Math.min(Math.max(now - before, 0) / 1000, 0.25);
      if (shown) go(show.advance(at < length ? at : 0, seconds, shown));
    });
  }

  slider.oninput = () => {
    pause();
    go(slider.valueAsNumber);
  };
  button.onclick = () => {
    if (frame) pause();
    else play(performance.now());
    sync();
  };
  stoppers.set(show, stop);
  watch(() => {
    if (!state.picture || state.picture === shown) return;
    shown = state.picture;
    length = show.length(shown);
    element.hidden = !length;
    if (show === DEDUCTIONS) {
      at = shown.step?.done ?? (view.answer ? length : 0);
      if (!shown.step) pause();
    } else {
      // A show that was started while this picture was on its way starts again with it.
      at = frame ? 0 : length;
      show.go(at, length);
    }
    sync();
  });
  return element;
}
