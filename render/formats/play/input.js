/** Fingers, the mouse and keys as moves. Points are in cells, from the middle of the first. */

import { linesFrom, PathDrag } from "./paths.js";

/** @import { Game } from "./game.js" */
/** @import { Place, Point } from "./types" */

/** How far from a cell's middle a drag must go to leave it: past its side, so that a shaky finger draws nothing. */
const LEAVE = 0.62;
/** A tap this near the middle of a cell is on the cell, and not on its side. */
const MIDDLE = 0.36;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Game} game @param {Point} point */
function isOnGrid({ puzzle }, { x, y }) {
  return x >= -0.5 && x < puzzle.columns - 0.5 && y >= -0.5 && y < puzzle.rows - 0.5;
}

/** The cell that a press is on, if any. A connector outside the grid stands for its cell. @param {Game} game @param {Point} point */
export function cellAt(game, point) {
  const [x, y] = [Math.round(point.x), Math.round(point.y)];
  if (isOnGrid(game, point)) return game.placeAt(x, y);
  return game.puzzle.exits.find(([cell, down, right]) => {
    const inside = game.point(cell);
    return inside.x + right === x && inside.y + down === y;
  })?.[0];
}

/** Blank, crossed out, on, and blank again; but a line goes at one tap. @param {Game} game @param {Place} place */
function cycle(game, place) {
  const on = game.marks.get(place);
  if (on === undefined) game.set(place, false);
  else game.set(place, on || game.isLink(place) ? null : true);
}

/** A tap on an end clears its path, and one on any other cell with lines lifts those. @param {Game} game @param {Place} cell */
function tap(game, cell) {
  const lines = game.ends.has(cell) ? linesFrom(game, cell) : game.linesOf(cell);
  for (const link of lines) game.set(link, null);
  if (!lines.length) cycle(game, cell);
}

/** A drag that crosses out each empty cell that it meets. */
class CrossDrag {
  /** @param {Game} game @param {Place} cell */
  constructor(game, cell) {
    this.game = game;
    this.head = cell;
    this.filled = game.filled();
  }

  /** @param {Place} next */
  step(next) {
    for (const cell of [this.head, next]) {
      if (!this.filled.has(cell)) this.game.set(cell, false);
    }
    this.head = next;
    return true;
  }
}

/** From a press on the grid to its release. */
export class Stroke {
  /** @param {Game} game @param {Place} cell @param {Point} start @param {boolean} isCrossing */
  constructor(game, cell, start, isCrossing) {
    this.game = game;
    this.start = start;
    this.drag = isCrossing || !game.hasLinks ? new CrossDrag(game, cell) : new PathDrag(game, cell);
    this.hasMoved = false;
  }

  /** A quick finger skips cells, so walk to it one at a time. @param {Point} point */
  moveTo(point) {
    const { game, drag, start } = this;
    this.hasMoved ||= Math.hypot(point.x - start.x, point.y - start.y) > LEAVE;
    for (;;) {
      const { x, y } = game.point(drag.head);
      const [across, down] = [point.x - x, point.y - y];
      if (Math.max(Math.abs(across), Math.abs(down)) < LEAVE) return;
      const isLevel = Math.abs(across) > Math.abs(down);
      const next = isLevel ? { x: x + Math.sign(across), y } : { x, y: y + Math.sign(down) };
      if (!isOnGrid(game, next) || !drag.step(game.placeAt(next.x, next.y))) return;
      this.hasMoved = true;
    }
  }

  /** A stroke that has not moved is a tap, on a cell or on its side. */
  end() {
    if (this.hasMoved) return;
    const { game, start } = this;
    const cell = this.drag.head;
    const [across, down] = [start.x - game.point(cell).x, start.y - game.point(cell).y];
    const side = cell + (Math.abs(across) > Math.abs(down) ? Math.sign(across) : Math.sign(down) * game.stride);
    const isOnSide = Math.max(Math.abs(across), Math.abs(down)) > MIDDLE && game.linksOf(cell).includes(side);
    if (isOnSide) cycle(game, side);
    else tap(game, cell);
  }
}

/** Make the move that a key stands for. Returns where the cursor goes, or nothing for any other key. @param {Game} game @param {Place} cursor @param {KeyboardEvent} event */
export function press(game, cursor, { key, shiftKey, altKey }) {
  if (key === " " || key === "Enter") tap(game, cursor);
  else if (key === "Delete" || key === "Backspace") {
    for (const place of [cursor, ...game.linksOf(cursor)]) game.set(place, null);
  } else if (key in ARROWS) {
    const from = game.point(cursor);
    const to = { x: from.x + ARROWS[key][0], y: from.y + ARROWS[key][1] };
    if (!isOnGrid(game, to)) return cursor;
    const next = game.placeAt(to.x, to.y);
    const link = (cursor + next) / 2;
    if (altKey) game.set(link, game.marks.get(link) === false ? null : false);
    else if (!shiftKey || !game.hasLinks || new PathDrag(game, cursor).step(next)) return next;
  } else return undefined;
  return cursor;
}
