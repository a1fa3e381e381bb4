// A frame over each item, to drag and to resize it by.
/** @import { Box, Spot } from "./types" */
import { byId, capital, make } from "./dom.js";
import { nameOf, remove, select, setBox, spotNamed, spots, titleOf } from "./spots.js";
import { ARROWS, camera } from "./stage.js";
import { state, view, watch } from "./state.js";

const KEEP_THEIR_SHAPE = ["puzzle", "logo", "code"];
/** Millimetres. */
const [SMALLEST, NUDGE] = [3, 2];
/** Pixels by which a click may slip. */
const SLIP = 3;

/** @type {Map<string, HTMLElement>} */
const frames = new Map();
let dragged = "";

export function buildBoxes() {
  watch(() => {
    const all = new Map(spots().flatMap((spot) => (spot.box ? [[nameOf(spot), spot]] : [])));
    for (const [name, frame] of frames) if (!all.has(name) && frames.delete(name)) frame.remove();
    for (const [name, spot] of all) {
      const frame = frames.get(name) ?? newFrame(name);
      frame.ariaLabel = capital(titleOf(spot));
      frame.ariaPressed = String(name === view.selected);
      const isRefused = state.refusal?.at === `${name}.box`;
      frame.classList.toggle("refused", isRefused);
      frame.classList.toggle("undrawn", Boolean(state.refusal && state.drawn?.isBare));
      // A smaller frame lies over a larger, and one that is chosen or refused over the rest, so each can be grabbed.
      const area = spot.box ? spot.box[2] * spot.box[3] : 0;
      const smallness = 10_000 - Math.min(Math.round(Math.sqrt(area)), 9999);
      frame.style.zIndex = String(isRefused || name === view.selected ? 10_000 + smallness : smallness);
      if (spot.box && name !== dragged) put(frame, spot.box);
    }
  });
}

/** @param {string} name */
function newFrame(name) {
  const corners = [0, 1, 2, 3].map((corner) => make("i", { "data-corner": corner }));
  const frame = make("div", { className: "box", role: "button", tabIndex: 0, "aria-describedby": "keys" }, ...corners);
  frame.onfocus = () => select(name);
  frame.onpointerdown = (event) => drag(frame, name, event);
  frame.onkeydown = (event) => {
    const [spot, way] = [spotNamed(name), ARROWS[event.key]];
    if (!spot?.box || name !== view.selected) return;
    if (way) setBox(spot, changedBox(spot, spot.box, event.shiftKey ? 3 : null, NUDGE * way[0], NUDGE * way[1]), true);
    else if (event.key === "Delete" || event.key === "Backspace") {
      byId("stage").focus();
      remove(spot);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
  frames.set(name, frame);
  return byId("sheet").appendChild(frame);
}

/**
 * @param {HTMLElement} frame
 * @param {Box} box
 */
function put(frame, box) {
  for (const [place, side] of ["left", "top", "width", "height"].entries()) {
    frame.style.setProperty(side, `calc(${box[place]} * var(--mm))`);
  }
}

/**
 * @param {HTMLElement} frame
 * @param {string} name
 * @param {PointerEvent} start
 */
function drag(frame, name, start) {
  const [spot, corner] = [spotNamed(name), /** @type {HTMLElement} */ (start.target).dataset.corner];
  const stage = byId("stage");
  // Zoomed in on an item, there would be nothing else to pan by.
  const fillsTheView = frame.offsetWidth > stage.offsetWidth || frame.offsetHeight > stage.offsetHeight;
  // A finger has to choose an item first, so that it can pan and pinch over one.
  const isPassing = start.pointerType === "touch" && name !== view.selected;
  if (!spot?.box || start.button || !start.isPrimary || isPassing || (fillsTheView && !corner)) return;
  start.stopPropagation();
  select(name);
  frame.setPointerCapture(start.pointerId);
  const from = spot.box;
  let box = from;
  frame.onpointermove = (event) => {
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (!dragged && Math.hypot(across, down) < SLIP) return;
    dragged = name;
    box = changedBox(spot, from, corner ? Number(corner) : null, across / camera.scale, down / camera.scale);
    put(frame, box);
  };
  frame.onlostpointercapture = () => {
    frame.onpointermove = frame.onlostpointercapture = null;
    dragged = "";
    if (box !== from) setBox(spot, box);
  };
}

/**
 * The box when it is moved, or when one of its corners is. They count in reading order, from 0.
 * @param {Spot} spot
 * @param {Box} box
 * @param {number | null} corner
 * @param {number} across
 * @param {number} down
 * @returns {Box}
 */
function changedBox(spot, [left, top, width, height], corner, across, down) {
  if (corner === null) return [left + across, top + down, width, height];
  const [isRight, isBottom] = [corner % 2 === 1, corner > 1];
  let [wide, high] = [width + (isRight ? across : -across), height + (isBottom ? down : -down)];
  if (KEEP_THEIR_SHAPE.includes(spot.type)) {
    const asked = Math.abs(across) > Math.abs(down) ? wide / width : high / height;
    const scale = Math.max(asked, SMALLEST / Math.min(width, height));
    [wide, high] = [width * scale, height * scale];
  }
  [wide, high] = [Math.max(wide, SMALLEST), Math.max(high, SMALLEST)];
  return [isRight ? left : left + width - wide, isBottom ? top : top + height - high, wide, high];
}
