/** Marks as SVG, in cells, with the middle of the first cell at the origin. */

/** @import { Game } from "./game.js" */
/** @import { Box, Note, Phrase, Place } from "./types" */

/** A turn is cut at 45°, from this far before the middle of its cell to this far after. */
const BEND = 0.26;
/** Pixels. Figures and tags are no smaller than this, however small the cells. */
const LEAST_TEXT = 11;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {Game} game @param {Element[]} children */
function onGrid(game, children) {
  const [left, top, width] = game.puzzle.box;
  const transform = `translate(${left} ${top}) scale(${width / game.puzzle.columns}) translate(.5 .5)`;
  const group = svg("g", { transform });
  for (const child of children) group.append(child);
  return group;
}

/** @param {Game} game @param {Place} place @param {string} look */
function cross(game, place, look) {
  const { x, y } = game.point(place);
  const arm = game.isLink(place) ? 0.09 : 0.13;
  const d = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x + arm} ${y - arm}L${x - arm} ${y + arm}`;
  return svg("path", { d, class: `cross ${look}` });
}

/** The puzzle's own sign, or on a puzzle of paths the ring that says a path passes. @param {Game} game @param {Place} cell @param {string} look */
function token(game, cell, look) {
  const { x, y } = game.point(cell);
  if (game.hasLinks) return svg("circle", { cx: x, cy: y, r: 0.13, class: `via ${look}` });
  const sign = svg("path", { d: game.puzzle.token });
  return svg("g", { class: `token ${look}`, transform: `translate(${x} ${y})` }, svg("circle", { r: 0.28 }), sign);
}

/** The part of a path that lies in one cell. It ends `stop` short of the middle, if a clue is there.
 * @param {Game} game @param {Place} cell @param {number | undefined} stop */
function piece(game, cell, stop) {
  const { x, y } = game.point(cell);
  const links = game.linesOf(cell);
  const ways = [
    ...links.map((link) => [2 * (game.point(link).x - x), 2 * (game.point(link).y - y)]),
    ...game.puzzle.exits.filter((exit) => exit[0] === cell).map(([, down, right]) => [right, down]),
  ];
  /** @param {number[]} way @param {number} reach */
  const along = ([right, down], reach) => `${x + right * reach} ${y + down * reach}`;
  if (stop === undefined && ways.length === 2) {
    return `M${along(ways[0], 0.5)}L${along(ways[0], BEND)}L${along(ways[1], BEND)}L${along(ways[1], 0.5)}`;
  }
  return ways.map((way) => `M${along(way, 0.5)}L${along(way, stop ?? 0)}`).join("");
}

/** Paths take the colour of the clue that they lead from, and are wrong if they lead from two. @param {Game} game */
function traces(game) {
  const { joins, colours, printed, strokes } = game.puzzle;
  const [paths, stops] = [game.paths(), new Map(printed)];
  /** @type {Map<Place | undefined, string>} */
  const inks = new Map();
  for (const [number, ends] of joins.entries()) {
    for (const path of new Set(ends.map((end) => paths.get(end)))) {
      inks.set(path, inks.has(path) ? "var(--wrong)" : (colours[number] ?? "var(--ink)"));
    }
  }
  /** @type {Map<string, string>} */
  const byInk = new Map();
  for (const [cell, path] of paths) {
    const ink = inks.get(path) ?? "var(--loose)";
    byInk.set(ink, (byInk.get(ink) ?? "") + piece(game, cell, stops.get(cell)));
  }
  return [...byInk].flatMap(([ink, d]) =>
    strokes.map((width, layer) => {
      const path = svg("path", { d, "stroke-width": width, class: "trace" });
      path.style.stroke = layer % 2 ? "var(--paper)" : ink;
      return path;
    }),
  );
}

/** @param {Game} game @param {Place} place @param {string} look */
function halo(game, place, look) {
  const { x, y } = game.point(place);
  const half = game.isLink(place) ? 0.2 : 0.44;
  return svg("rect", { x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx: 0.14, class: `halo ${look}` });
}

/** What the player has drawn; once it is the sheet's own answer, that answer as the plotter draws it. @param {Game} game */
export function pencilMarks(game) {
  const isSolved = game.isSolved();
  const filled = game.filled(false);
  if (isSolved && game.puzzle.answer.every((place) => filled.has(place))) {
    const layers = game.puzzle.overlay.map(({ colour, width, path }) =>
      svg("path", { d: path, stroke: colour, "stroke-width": width }),
    );
    return svg("g", { class: "answer" }, ...layers);
  }
  const notes = [...game.marks].flatMap(([place, on]) => {
    if (!on) return isSolved ? [] : [cross(game, place, "")];
    return game.hasLinks && filled.has(place) ? [] : [token(game, place, "")];
  });
  const crowded = [...game.crowded()].map((place) => halo(game, place, "crowded"));
  return onGrid(game, [...crowded, ...(game.hasLinks ? traces(game) : []), ...notes]);
}

/**
 * Figures along the grid's sides, which stay in sight when the grid is larger than the view: the rows' and columns'
 * own numbers, since hints speak of those, and any totals that the view leaves out.
 * @param {Game} game @param {Box} view @param {number} size @param {boolean} isNumbered
 */
function rulers(game, [left, top, width, height], size, isNumbered) {
  const { columns, rows, rim, totals } = game.puzzle;
  /** @param {number} x @param {number} y @param {number} figure @param {string} look */
  const label = (x, y, figure, look) => svg("text", { x, y, "font-size": size, class: look }, String(figure));
  const labels = [];
  if (isNumbered) {
    // Where clues stand around the grid, the numbers go in the cells' corners.
    const [edge, shift] = rim.some(Boolean) ? [-0.34, -0.3] : [-0.66, 0];
    const [x, y] = [Math.max(edge, left + 0.7 * size), Math.max(edge, top + 0.6 * size)];
    for (let column = 0; column < columns; column++) labels.push(label(column + shift, y, column + 1, "ruler"));
    for (let row = 0; row < rows; row++) {
      const isUnderColumnNumbers = y > edge && row + shift < y + size;
      if (!isUnderColumnNumbers) labels.push(label(x, row + shift, row + 1, "ruler"));
    }
  }
  const [right, bottom] = [left + width, top + height];
  if (left > -1.2 || right < columns + 0.2) {
    labels.push(...totals[0].map((total, row) => label(right - size, row, total, "ruler total")));
  }
  if (top > -1.2 || bottom < rows + 0.2) {
    labels.push(...totals[1].map((total, column) => label(column, bottom - size, total, "ruler total")));
  }
  return labels;
}

/** The cells, rows or columns that a phrase names. @param {Game} game @param {Phrase} phrase @param {number} size */
function named({ puzzle }, { rows, columns, tag }, size) {
  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {string} look */
  const area = (x, y, width, height, look) => svg("rect", { x: x - 0.5, y: y - 0.5, width, height, class: look });
  if (!columns.length) return rows.map((row) => area(0, row, puzzle.columns, 1, "band"));
  if (!rows.length) return columns.map((column) => area(column, 0, 1, puzzle.rows, "band"));
  const frames = rows.flatMap((row) => columns.map((column) => area(column, row, 1, 1, "named")));
  if (!tag) return frames;
  const [x, y] = [columns[0] + 0.36, rows[0] - 0.36];
  const letter = svg("text", { x, y, "font-size": size }, tag);
  return [...frames, svg("g", { class: "tag" }, svg("circle", { cx: x, cy: y, r: 0.65 * size }), letter)];
}

/** @param {number[][]} line */
function sketched(line) {
  const [[row, column]] = line;
  if (line.length === 1) return svg("circle", { cx: column, cy: row, r: 0.24, class: "sketch" });
  return svg("polyline", { points: line.map(([y, x]) => `${x} ${y}`).join(" "), class: "sketch" });
}

/**
 * What a note points at, and the keyboard's cursor.
 * @param {Game} game @param {Note} note @param {Place} cursor
 * @param {Phrase[]} phrases The part of the note that is being read.
 * @param {Box} view What the stage shows of the grid, in cells.
 * @param {number} cellPixels
 */
export function pointerMarks(game, note, cursor, phrases, view, cellPixels) {
  const size = Math.max(0.25, LEAST_TEXT / cellPixels);
  const pointed = (note.marks ?? []).flatMap(([place, on]) => {
    if (on && game.isLink(place)) {
      const { x, y } = game.point(place);
      const d = x % 1 ? `M${x - 0.26} ${y}h.52` : `M${x} ${y - 0.26}v.52`;
      return [svg("path", { d, class: `link ${note.tone}` })];
    }
    return [halo(game, place, note.tone), (on ? token : cross)(game, place, note.tone)];
  });
  return onGrid(game, [
    ...(note.recalled ?? []).map((place) => cross(game, place, "recalled")),
    ...(note.cells ?? []).map((cell) => halo(game, cell, note.tone)),
    ...pointed,
    ...(note.sketch ?? []).map(sketched),
    ...rulers(game, view, size, Boolean(note.marks)),
    ...phrases.flatMap((phrase) => named(game, phrase, size)),
    halo(game, cursor, "cursor"),
  ]);
}
