// The preview, with its zoom and its pan. The painter draws apart from the page, which so never waits for it.
/** @import { Box, Picture, Shot } from "./types" */
import { byId } from "./dom.js";
import { select } from "./spots.js";
import { state, watch } from "./state.js";

/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TRUE_SIZE = 96 / 25.4;
const [MOST_SCALE, ZOOM_STEP, PAN_STEP] = [32 * TRUE_SIZE, 1.5, 60];

/** Where the page's corner is on the stage, and pixels a millimetre. */
export const camera = { x: 0, y: 0, scale: 1, isFitted: true };
/** @type {Pick<Shot, "plotted" | "solved">} */
export const playing = { plotted: null, solved: null };

const [stage, sheet, canvas] = [byId("stage"), byId("sheet"), byId("ink", HTMLCanvasElement)];
const painter = new Worker("painter.js", { type: "module" });
/** @type {Picture | null} */
let painted = null;
let [isPainting, isBehind] = [false, false];

export function buildStage() {
  watch(() => {
    if (!state.picture || state.picture === painted) return;
    if (String(state.picture.size) !== String(painted?.size)) camera.isFitted = true;
    painted = state.picture;
    painter.postMessage({ picture: painted });
    document.body.classList.remove("starting");
    look();
  });
  painter.onmessage = ({ data: { bitmap, area, paper } }) => {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
    for (const [place, side] of ["left", "top", "width", "height"].entries()) {
      canvas.style.setProperty(side, `calc(${area[place]} * var(--mm))`);
    }
    sheet.style.background = paper;
    isPainting = false;
    sheet.ariaBusy = "false";
    if (isBehind) paint();
  };
  new ResizeObserver(look).observe(stage);
  byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
  byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
  byId("zoom-fit").onclick = () => (camera.isFitted ? zoom(TRUE_SIZE / camera.scale) : fit());
  stage.addEventListener("wheel", wheel, { passive: false });
  stage.onkeydown = key;
  followPointers();
}

export function paint() {
  isBehind = isPainting;
  if (isPainting || !painted) return;
  const [left, top] = [Math.max(0, -camera.x / camera.scale), Math.max(0, -camera.y / camera.scale)];
  const right = Math.min(painted.size[0], (stage.clientWidth - camera.x) / camera.scale);
  const bottom = Math.min(painted.size[1], (stage.clientHeight - camera.y) / camera.scale);
  if (right <= left || bottom <= top) return;
  /** @type {Box} */
  const area = [left, top, right - left, bottom - top];
  isPainting = true;
  sheet.ariaBusy = "true";
  painter.postMessage({ shot: { area, scale: camera.scale * devicePixelRatio, ...playing } });
}

/** The scale at which the page fills the room that the stage's padding leaves. */
function fitted() {
  const [width, height] = painted?.size ?? [1, 1];
  const style = getComputedStyle(stage);
  const [side, above, below] = [style.paddingLeft, style.paddingTop, style.paddingBottom].map(Number.parseFloat);
  const [wide, high] = [stage.clientWidth - 2 * side, stage.clientHeight - above - below];
  const scale = Math.max(Math.min(wide / width, high / height), 0.01);
  return { scale, x: side + (wide - width * scale) / 2, y: above + (high - height * scale) / 2 };
}

function look() {
  if (!painted) return;
  if (camera.isFitted) Object.assign(camera, fitted());
  const [width, height] = painted.size.map((side) => side * camera.scale);
  // Some of the page always stays in view.
  camera.x = Math.round(Math.min(Math.max(camera.x, PAN_STEP - width), stage.clientWidth - PAN_STEP));
  camera.y = Math.round(Math.min(Math.max(camera.y, PAN_STEP - height), stage.clientHeight - PAN_STEP));
  Object.assign(sheet.style, { translate: `${camera.x}px ${camera.y}px`, width: `${width}px`, height: `${height}px` });
  sheet.style.setProperty("--mm", `${camera.scale}px`);
  byId("zoom-fit").textContent = `${Math.round((100 * camera.scale) / TRUE_SIZE)}%`;
  byId("zoom-fit").title = camera.isFitted ? "Show at true size" : "Fit the page (0)";
  paint();
}

function fit() {
  camera.isFitted = true;
  look();
}

/**
 * @param {number} across
 * @param {number} down
 */
function pan(across, down) {
  Object.assign(camera, { x: camera.x + across, y: camera.y + down, isFitted: false });
  look();
}

/** @param {number} by About a point of the stage. */
function zoom(by, x = stage.clientWidth / 2, y = stage.clientHeight / 2) {
  const growth = Math.min(Math.max(camera.scale * by, fitted().scale / 2), MOST_SCALE) / camera.scale;
  camera.scale *= growth;
  pan((camera.x - x) * (growth - 1), (camera.y - y) * (growth - 1));
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  const { left, top } = stage.getBoundingClientRect();
  // A pinch on a touchpad comes as small steps with Ctrl.
  const step = Math.min(Math.max(event.deltaY * (event.ctrlKey ? 0.01 : 0.002), -0.4), 0.4);
  zoom(Math.exp(-step), event.clientX - left, event.clientY - top);
}

/** @param {KeyboardEvent} event */
function key(event) {
  const way = ARROWS[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (way) pan(-PAN_STEP * way[0], -PAN_STEP * way[1]);
  else if ("+=".includes(event.key)) zoom(ZOOM_STEP);
  else if (event.key === "-") zoom(1 / ZOOM_STEP);
  else if (event.key === "0") fit();
  else if (event.key === "Escape") deselect();
  else return;
  event.preventDefault();
}

function deselect() {
  stage.focus();
  select("");
}

/** One pointer pans, and two zoom. */
function followPointers() {
  /** @type {Map<number, PointerEvent>} */
  const down = new Map();
  stage.onpointerdown = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!target.closest(".box")) deselect();
    down.set(event.pointerId, event);
    target.setPointerCapture(event.pointerId);
  };
  stage.onpointermove = (event) => {
    const last = down.get(event.pointerId);
    if (!last) return;
    down.set(event.pointerId, event);
    const other = [...down.values()].find((one) => one !== event);
    if (!other) return pan(event.clientX - last.clientX, event.clientY - last.clientY);
    const [now, before] = [event, last].map((one) => Math.hypot(one.x - other.x, one.y - other.y));
    const { left, top } = stage.getBoundingClientRect();
    zoom(now / (before || now || 1), other.x - left, other.y - top);
  };
  stage.onlostpointercapture = (event) => down.delete(event.pointerId);
}
