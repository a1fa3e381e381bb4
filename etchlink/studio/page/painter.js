// A worker that paints the strokes, each as wide as its pen.
/** @import { Picture, Shot } from "./types" */

/** @typedef {OffscreenCanvasRenderingContext2D} Context */

const TRAVEL = "#ff4f8b";
/** A line of under a pixel would be painted too faint, so it is painted larger and then reduced. */
const [MOST_ENLARGED, MOST_PIXELS] = [5, 12_000_000];

/** @type {Picture} */
let picture;
/** @type {Picture["layers"]} The pen of each stroke. */
let pens = [];
/** The whole strokes so far. A plot that goes on only adds to them. */
let ink = { context: blank(1, 1), shot: "", done: 0 };

self.onmessage = ({ data }) => {
  if (data.picture) {
    picture = data.picture;
    pens = picture.layers.flatMap((layer) => Array(layer.strokes).fill(layer));
    ink.shot = "";
    return;
  }
  const bitmap = paint(data.shot).canvas.transferToImageBitmap();
  self.postMessage({ bitmap, area: data.shot.area, paper: picture.paper }, { transfer: [bitmap] });
};

/**
 * @param {number} width
 * @param {number} height
 */
function blank(width, height) {
  const canvas = new OffscreenCanvas(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
  // On the processor, thin lines come out the same on every computer.
  return /** @type {Context} */ (canvas.getContext("2d", { willReadFrequently: true }));
}

/**
 * A canvas for the shot's area, on which lengths are millimetres.
 * @param {Shot} shot
 */
function canvasFor({ area: [left, top, width, height], scale }, enlarged = 1) {
  const context = blank(Math.round(width * scale) * enlarged, Math.round(height * scale) * enlarged);
  context.scale(context.canvas.width / width, context.canvas.height / height);
  context.translate(-left, -top);
  return Object.assign(context, { lineCap: "round", lineJoin: "round", imageSmoothingQuality: "high" });
}

/** @param {Shot} shot */
function paint(shot) {
  const { area, scale, plotted, solved } = shot;
  const [done, key] = [Math.floor(plotted ?? pens.length), String([area, scale])];
  if (key !== ink.shot || done < ink.done) {
    const finest = Math.min(...picture.layers.map((layer) => layer.width)) * scale;
    const room = Math.floor(Math.sqrt(MOST_PIXELS / (area[2] * area[3])) / scale);
    ink = {
      context: canvasFor(shot, Math.max(1, Math.min(Math.ceil(1.05 / finest), MOST_ENLARGED, room))),
      shot: key,
      done: 0,
    };
  }
  for (; ink.done < done; ink.done++) stroke(ink.context, ink.done, 1);
  const context = canvasFor(shot);
  context.drawImage(ink.context.canvas, ...area);
  if (solved !== null) coverOpenCells(context, solved);
  if (plotted !== null && done < pens.length) showPen(context, plotted, 1 / scale);
  return context;
}

/**
 * Returns where the pen ends.
 * @param {Context} context
 * @param {number} number
 * @param {number} share
 */
function stroke(context, number, share) {
  const points = picture.strokes[number];
  const end = 2 * Math.floor((points.length / 2 - 1) * share);
  context.strokeStyle = pens[number].colour;
  context.lineWidth = pens[number].width;
  context.beginPath();
  // A hair's length makes a dot of a stroke that has only one point.
  context.moveTo(points[0] - 0.001, points[1]);
  for (let place = 0; place <= end; place += 2) context.lineTo(points[place], points[place + 1]);
  context.stroke();
  return [points[end], points[end + 1]];
}

/**
 * The stroke in hand, the pen's travel through the air since it was put in, and the pen itself.
 * @param {Context} context
 * @param {number} plotted
 * @param {number} pixel
 */
function showPen(context, plotted, pixel) {
  const number = Math.floor(plotted);
  const [x, y] = stroke(context, number, plotted - number);
  Object.assign(context, { strokeStyle: TRAVEL, fillStyle: TRAVEL, lineWidth: 1.3 * pixel });
  context.beginPath();
  for (let next = number; next > 0 && pens[next - 1] === pens[number]; next--) {
    const [from, to] = [picture.strokes[next - 1], picture.strokes[next]];
    context.moveTo(from[from.length - 2], from[from.length - 1]);
    context.lineTo(to[0], to[1]);
  }
  context.stroke();
  for (const radius of [3, 10]) {
    context.beginPath();
    context.arc(x, y, radius * pixel, 0, 2 * Math.PI);
    context.lineWidth = 2 * pixel;
    radius === 3 ? context.fill() : context.stroke();
  }
}

/**
 * A cell shows its final tile from the moment that it is decided. Until then it is bare, but for a dot.
 * @param {Context} context
 * @param {number} solved
 */
function coverOpenCells(context, solved) {
  const { centres, cell, paper, art } = picture;
  if (!cell) return;
  const [[ax, ay], [bx, by]] = cell;
  for (const [half, colour, alpha] of /** @type {const} */ ([
    [0.51, paper, 1],
    [0.09, art, 0.55],
  ])) {
    context.beginPath();
    for (let place = 2 * solved; place < centres.length; place += 2) {
      const [x, y] = [centres[place], centres[place + 1]];
      context.moveTo(x - half * (ax + bx), y - half * (ay + by));
      context.lineTo(x + half * (ax - bx), y + half * (ay - by));
      context.lineTo(x + half * (ax + bx), y + half * (ay + by));
      context.lineTo(x - half * (ax - bx), y - half * (ay - by));
    }
    Object.assign(context, { fillStyle: colour, globalAlpha: alpha }).fill();
  }
  context.globalAlpha = 1;
}
