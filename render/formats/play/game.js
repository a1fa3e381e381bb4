/** A player's marks on one puzzle: the rules that they meet, and undo. */

/** @import { Mark, Move, Place, Progress, Puzzle } from "./types" */

const KEPT_MOVES = 300;

export class Game {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.stride = 2 * puzzle.columns;
    this.places = new Set(puzzle.places);
    this.given = new Set(puzzle.given);
    this.hasLinks = puzzle.joins.length > 0;
    /** For each cell in which a path must end, the index of its join. */
    this.ends = new Map(puzzle.joins.flatMap((ends, join) => ends.map((end) => [end, join])));
    /** Oldest first. @type {Map<Place, boolean>} */
    this.marks = new Map();
    /** @type {Move[]} */
    this.past = [];
    /** @type {Move[]} */
    this.future = [];
    /** What the move in hand has changed, as it was before. @type {Map<Place, boolean | null>} */
    this.pending = new Map();
  }

  /** In cells, from the middle of the first. @param {Place} place */
  point(place) {
    return { x: (place % this.stride) / 2, y: Math.floor(place / this.stride) / 2 };
  }

  /** @param {number} x @param {number} y */
  placeAt(x, y) {
    return 2 * y * this.stride + 2 * x;
  }

  /** The two cells of a link, or a cell alone. @param {Place} place */
  cellsOf(place) {
    const { x, y } = this.point(place);
    const step = x % 1 ? 1 : y % 1 ? this.stride : 0;
    return step ? [place - step, place + step] : [place];
  }

  /** @param {Place} place */
  isLink(place) {
    return this.cellsOf(place).length === 2;
  }

  /** @param {Place} cell */
  linksOf(cell) {
    return [cell - this.stride, cell - 1, cell + 1, cell + this.stride].filter(
      (link) => this.places.has(link) || this.given.has(link),
    );
  }

  /** @param {Place} place */
  isOn(place) {
    return this.given.has(place) || this.marks.get(place) === true;
  }

  /** The links of a cell that are on. @param {Place} cell */
  linesOf(cell) {
    return this.linksOf(cell).filter((link) => this.isOn(link));
  }

  /** How many lines a cell may have. @param {Place} cell */
  roomIn(cell) {
    return this.ends.has(cell) ? 1 : 2;
  }

  /** All places that are on, with the cells that lines run through. A ring is only a player's reminder. */
  filled(withRings = true) {
    const drawn = [...this.marks.keys()].filter(
      (place) => this.isOn(place) && (withRings || !this.hasLinks || this.isLink(place)),
    );
    return new Set([...this.given, ...drawn].flatMap((place) => [place, ...this.cellsOf(place)]));
  }

  /** For each cell that a link touches, one cell that stands for its whole path. */
  paths() {
    /** @type {Map<Place, Place>} */
    const paths = new Map();
    for (const start of [...this.puzzle.joins.flat(), ...this.filled(false)]) {
      const queue = this.isLink(start) ? [] : [start];
      for (const cell of queue) {
        if (paths.has(cell)) continue;
        paths.set(cell, start);
        queue.push(...this.linesOf(cell).flatMap((link) => this.cellsOf(link)));
      }
    }
    return paths;
  }

  /** The places that are on in a count which has too many. */
  crowded() {
    const filled = this.filled();
    return new Set(
      this.puzzle.counts.flatMap(([places, allowed]) => {
        const on = places.filter((place) => filled.has(place));
        return on.length > Math.max(...allowed) ? on : [];
      }),
    );
  }

  isJoined() {
    const paths = this.paths();
    return this.puzzle.joins.every(([start, end]) => paths.get(start) === paths.get(end));
  }

  unmetCounts() {
    const filled = this.filled(false);
    return this.puzzle.counts.filter(
      ([places, allowed]) => !allowed.includes(places.filter((place) => filled.has(place)).length),
    );
  }

  /** The cells of lines that lead to no end. */
  strays() {
    const paths = this.hasLinks ? this.paths() : new Map();
    return [...paths.keys()].filter((cell) => !this.ends.has(paths.get(cell)));
  }

  /** The links across which a path runs alongside itself, where the puzzle forbids that. */
  touches() {
    if (!this.puzzle.apart) return [];
    const paths = this.paths();
    return this.puzzle.places.filter((link) => {
      const [one, other] = this.cellsOf(link);
      return !this.isOn(link) && paths.has(one) && paths.get(one) === paths.get(other);
    });
  }

  /** By the rules and not by comparison, since some puzzles have several answers. */
  isSolved() {
    return !this.unmetCounts().length && this.isJoined() && !this.strays().length && !this.touches().length;
  }

  /** Part of the move in hand, which `commit` ends. @param {Place} place @param {boolean | null} on */
  set(place, on) {
    if (!this.places.has(place)) return;
    if (!this.pending.has(place)) this.pending.set(place, this.marks.get(place) ?? null);
    this.marks.delete(place);
    if (on !== null) this.marks.set(place, on);
  }

  /** As `set`, and a cell cannot be both crossed out and drawn through. @param {Mark} mark */
  mark([place, on]) {
    for (const cell of on && this.isLink(place) ? this.cellsOf(place) : []) {
      if (this.marks.get(cell) === false) this.set(cell, null);
    }
    this.set(place, on);
  }

  /** Ends the move in hand, and returns whether it changed anything. */
  commit() {
    const move = this.endMove();
    if (!move.length) return false;
    this.past.push(move);
    this.future = [];
    return true;
  }

  cancel() {
    for (const [place, on] of this.endMove()) this.set(place, on);
    this.pending.clear();
  }

  undo() {
    this.replay(this.past, this.future);
  }

  redo() {
    this.replay(this.future, this.past);
  }

  /** @param {Move[]} from @param {Move[]} to */
  replay(from, to) {
    this.cancel();
    for (const [place, on] of from.pop() ?? []) this.set(place, on);
    if (this.pending.size) to.push(this.endMove());
  }

  endMove() {
    const move = [...this.pending].filter(([place, on]) => on !== (this.marks.get(place) ?? null));
    this.pending.clear();
    return move;
  }

  /** @returns {Progress} */
  progress() {
    return { marks: [...this.marks], past: this.past.slice(-KEPT_MOVES), future: this.future };
  }

  /** Throws, and changes nothing, if the progress is damaged. @param {Progress} progress */
  resume({ marks, past, future = [] }) {
    const own = marks.filter(([place, on]) => this.places.has(place) && typeof on === "boolean");
    [this.past, this.future] = [past, future].map((moves) => moves.map((move) => [...new Map(move)]));
    this.marks = new Map(own);
    this.pending.clear();
  }
}
