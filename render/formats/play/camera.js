/** Which part of the sheet fills the stage. Lengths are millimetres on the sheet, unless they say pixels. */

/** @import { Box, Point, Puzzle } from "./types" */
/** @typedef {Point & { scale: number }} View The point in the middle of the stage, and pixels to a millimetre. */
/** @typedef {{ clientX: number, clientY: number }} Pointer */

/** Pixels. Cells are no larger than this at first, so that a wide screen shows more of the poster. */
const ROOMY_CELL = 60;
/** Cells of room around a puzzle that has no clues there. */
const MARGIN = 0.3;
const GLIDE_MILLISECONDS = 450;
/** Pixels. A drag this near to the stage's edge scrolls the grid. */
const EDGE = 18;

/** The cells with the clues around them, or else a margin. @param {Puzzle} puzzle @returns {Box} */
export function surround(puzzle) {
  const [left, top, width, height] = puzzle.box;
  const [west, north, east, south] = puzzle.rim.map((rim) => (Math.max(rim, MARGIN) * width) / puzzle.columns);
  return [left - west, top - north, west + width + east, north + height + south];
}

export class Camera {
  /** @param {HTMLElement} stage @param {Box} sheet @param {() => void} onMove */
  constructor(stage, sheet, onMove) {
    this.stage = stage;
    this.sheet = sheet;
    this.onMove = onMove;
    /** @type {View} */
    this.view = { x: 0, y: 0, scale: 1 };
    /** The puzzle or the sheet that is kept fitted to the stage, until the view is moved. @type {Puzzle | "sheet" | undefined} */
    this.subject = undefined;
    this.frame = 0;
  }

  /** @param {Puzzle | "sheet"} subject */
  fit(subject) {
    this.subject = subject;
    this.glide(this.wanted());
  }

  /** Where the view belongs on a stage of the present size. */
  wanted() {
    if (!this.subject) return this.keptIn(this.view, this.sheet);
    return this.subject === "sheet" ? this.fitting(this.sheet) : this.playing(this.subject);
  }

  /** @param {Box} box */
  fitting([left, top, width, height]) {
    const scale = Math.min(this.stage.clientWidth / width, this.stage.clientHeight / height);
    return { x: left + width / 2, y: top + height / 2, scale };
  }

  /** @param {Puzzle} puzzle */
  playing(puzzle) {
    const view = this.fitting(surround(puzzle));
    const roomy = Math.max((ROOMY_CELL * puzzle.columns) / puzzle.box[2], this.fitting(this.sheet).scale);
    return this.keptIn({ ...view, scale: Math.min(view.scale, roomy) }, this.sheet);
  }

  /** The view, moved so as to show as little as it can beyond a box. @param {View} view @param {Box} box */
  keptIn({ x, y, scale }, [left, top, width, height]) {
    /** @param {number} middle @param {number} pixels @param {number} start @param {number} length */
    const kept = (middle, pixels, start, length) => {
      const half = Math.min(pixels / scale, length) / 2;
      return Math.max(start + half, Math.min(start + length - half, middle));
    };
    const { clientWidth, clientHeight } = this.stage;
    return { x: kept(x, clientWidth, left, width), y: kept(y, clientHeight, top, height), scale };
  }

  /** @returns {Box} */
  visible() {
    const { x, y, scale } = this.view;
    const [width, height] = [this.stage.clientWidth / scale, this.stage.clientHeight / scale];
    return [x - width / 2, y - height / 2, width, height];
  }

  /** @param {Pointer} pointer */
  under({ clientX, clientY }) {
    const [left, top] = this.visible();
    const corner = this.stage.getBoundingClientRect();
    return { x: left + (clientX - corner.left) / this.view.scale, y: top + (clientY - corner.top) / this.view.scale };
  }

  /** The nearest spot to the pointer that is on the stage. @param {Pointer} pointer @returns {Pointer} */
  within({ clientX, clientY }) {
    const { left, top, right, bottom } = this.stage.getBoundingClientRect();
    return { clientX: Math.max(left, Math.min(right, clientX)), clientY: Math.max(top, Math.min(bottom, clientY)) };
  }

  /** @param {View} view */
  jump(view) {
    cancelAnimationFrame(this.frame);
    this.view = view;
    this.onMove();
  }

  /** @param {View} to */
  glide(to) {
    const [from, start] = [this.view, performance.now()];
    const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : GLIDE_MILLISECONDS;
    const advance = () => {
      const elapsed = performance.now() - start;
      const rest = elapsed < duration ? (1 - elapsed / duration) ** 3 : 0;
      /** @param {"x" | "y" | "scale"} key */
      const between = (key) => to[key] + (from[key] - to[key]) * rest;
      this.jump({ x: between("x"), y: between("y"), scale: between("scale") });
      if (rest) this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** Zoom, and put the sheet's point `held` under the pointer. @param {number} factor @param {Point} held @param {Pointer} pointer */
  drag(factor, held, pointer) {
    this.subject = undefined;
    const least = this.fitting(this.sheet).scale;
    this.view = { ...this.view, scale: Math.max(least, Math.min(40 * least, this.view.scale * factor)) };
    const [{ x, y, scale }, now] = [this.view, this.under(pointer)];
    this.jump(this.keptIn({ x: x + held.x - now.x, y: y + held.y - now.y, scale }, this.sheet));
  }

  /** If the pointer is at an edge of the stage, show more of the box on that side. @param {Box} box @param {Pointer} pointer @param {number} pixels */
  scroll([left, top, width, height], { clientX, clientY }, pixels) {
    const [seenLeft, seenTop, seenWidth, seenHeight] = this.visible();
    const edges = this.stage.getBoundingClientRect();
    /** @param {number} gap From the pointer to one edge, in pixels. @param {number} hidden What lies beyond that edge. */
    const step = (gap, hidden) => (gap < EDGE && hidden > 0.01 ? Math.min(hidden, pixels / this.view.scale) : 0);
    const across =
      step(edges.right - clientX, left + width - seenLeft - seenWidth) - step(clientX - edges.left, seenLeft - left);
    const down =
      step(edges.bottom - clientY, top + height - seenTop - seenHeight) - step(clientY - edges.top, seenTop - top);
    if (across || down) this.jump({ x: this.view.x + across, y: this.view.y + down, scale: this.view.scale });
    return Boolean(across || down);
  }

  /** Bring a part of a puzzle into view, and zoom in to the scale `least` if there is room.
   * @param {Puzzle} puzzle @param {Box} box @param {number} least */
  reveal(puzzle, box, least) {
    const [[left, top, width, height], [seenLeft, seenTop, seenWidth, seenHeight]] = [box, this.visible()];
    const fitted = this.fitting(box);
    const scale = Math.min(fitted.scale, Math.max(this.view.scale, least));
    const isSeen =
      left >= seenLeft &&
      top >= seenTop &&
      left + width <= seenLeft + seenWidth &&
      top + height <= seenTop + seenHeight;
    if (isSeen && scale === this.view.scale) return;
    this.subject = undefined;
    this.glide(this.keptIn({ ...fitted, scale }, surround(puzzle)));
  }
}
