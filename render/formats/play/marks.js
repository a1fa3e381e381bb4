/** Marks as SVG, in cells, with the middle of the first cell at the origin. */

/** @import { Game } from "./game.js" */
/** @import { Note, Place } from "./types" */

/** A turn is cut at 45°, from this far before the middle of its cell to this far after. */
const BEND = 0.26;
/** Keeps a row's number of two digits on a phone's screen. */
const NUDGE = 0.07;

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

/** A star, or on a puzzle of paths the ring that says a path passes. @param {Game} game @param {Place} cell @param {string} look */
function token(game, cell, look) {
  const { x, y } = game.point(cell);
  if (game.hasLinks) return svg("circle", { cx: x, cy: y, r: 0.13, class: `via ${look}` });
  const points = Array.from({ length: 10 }, (_, corner) => {
    const [reach, angle] = [corner % 2 ? 0.085 : 0.2, (corner * Math.PI) / 5];
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
  const disc = svg("circle", { cx: x, cy: y, r: 0.28 });
  return svg("g", { class: `star ${look}` }, disc, svg("polygon", { points: points.join(" ") }));
}

/** The part of a path that lies in one cell. @param {Game} game @param {Place} cell @param {number | undefined} stop */
function piece(game, cell, stop) {
  const { x, y } = game.point(cell);
  const links = game.linksOf(cell).filter((link) => game.isOn(link));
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

/** Hints speak of rows and columns by number. Where clues stand around the grid, these go in the cells' corners. @param {Game} game */
function rulers(game) {
  const { columns, rows, rim } = game.puzzle;
  const [edge, shift] = rim.some(Boolean) ? [-0.34, -0.34] : [-0.66, 0];
  /** @param {number} x @param {number} y @param {number} index */
  const label = (x, y, index) => svg("text", { x, y, class: "ruler" }, String(index + 1));
  return [
    ...Array.from({ length: columns }, (_, column) => label(column + shift, edge, column)),
    ...Array.from({ length: rows }, (_, row) => label(row < 9 ? edge : edge + NUDGE, row + shift, row)),
  ];
}

/** What a note points at, and the keyboard's cursor. @param {Game} game @param {Note} note @param {Place} cursor */
export function pointerMarks(game, note, cursor) {
  const pointed = (note.marks ?? []).flatMap(([place, on]) => {
    if (on && game.isLink(place)) {
      const { x, y } = game.point(place);
      const d = x % 1 ? `M${x - 0.26} ${y}h.52` : `M${x} ${y - 0.26}v.52`;
      return [svg("path", { d, class: `link ${note.tone}` })];
    }
    return [halo(game, place, note.tone), (on ? token : cross)(game, place, note.tone)];
  });
  const recalled = (note.recalled ?? []).map((place) => cross(game, place, "recalled"));
  return onGrid(game, [...recalled, ...pointed, ...(note.marks ? rulers(game) : []), halo(game, cursor, "cursor")]);
}
