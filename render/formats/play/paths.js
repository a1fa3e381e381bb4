/**
 * Drawing paths as Flow games do.
 *
 * A drag has a trail: the cells from the start of its path to the finger, which is at its head. After each step the
 * trail is laid afresh over the marks as they were before the drag, and cuts whatever else lies in its cells. So no
 * cell ever has a fork, and going back restores what was cut.
 */

/** @import { Game } from "./game.js" */
/** @import { Place } from "./types" */

/** @param {Place[]} cells */
function linksAlong(cells) {
  return cells.slice(1).map((cell, index) => (cells[index] + cell) / 2);
}

/** For each line that leaves a cell, the cells from that cell to the line's far end. @param {Game} game @param {Place} cell */
function waysFrom(game, cell) {
  return game.linesOf(cell).map((first) => {
    const way = [cell];
    for (let link = first; !way.includes(2 * link - way[way.length - 1]); ) {
      const next = 2 * link - way[way.length - 1];
      way.push(next);
      const onward = game.linesOf(next).filter((other) => other !== link);
      if (onward.length !== 1 || game.ends.has(next)) break;
      [link] = onward;
    }
    return way;
  });
}

/** The player's lines from a cell, each as far as its far end or a printed piece. @param {Game} game @param {Place} cell */
export function linesFrom(game, cell) {
  return waysFrom(game, cell).flatMap((way) => {
    const links = linksAlong(way);
    const printed = links.findIndex((link) => game.given.has(link));
    return printed < 0 ? links : links.slice(0, printed);
  });
}

/** The trail with which a drag from `cell` to `next` begins: the part of the path there that it carries on. @param {Game} game @param {Place} cell @param {Place} next */
function trailTo(game, cell, next) {
  let ways = game.ends.has(cell) ? [] : waysFrom(game, cell);
  /** @param {(way: Place[]) => boolean} test */
  const prefer = (test) => {
    if (ways.some(test)) ways = ways.filter(test);
  };
  /** @param {Place[]} way */
  const reachesAnEnd = (way) => game.ends.has(way[way.length - 1]);
  const turnsOff = !game.isOn((cell + next) / 2);
  if (turnsOff) prefer((way) => game.given.has((cell + way[1]) / 2));
  if (ways.some(reachesAnEnd)) prefer(reachesAnEnd);
  else prefer((way) => way[1] !== next);
  // A finished path starts at the end from which it was drawn.
  const links = new Set(ways.flatMap(linksAlong));
  const oldest = [...game.marks.keys()].find((place) => links.has(place));
  prefer((way) => linksAlong(way).some((link) => link === oldest));
  return (ways[0] ?? [cell]).reverse();
}

export class PathDrag {
  /** @param {Game} game @param {Place} cell */
  constructor(game, cell) {
    this.game = game;
    this.head = cell;
    /** Empty until the first step, whose direction may decide it. @type {Place[]} */
    this.trail = [];
    /** The lines of the path that was grasped, which the trail replaces. */
    this.grasped = linesFrom(game, cell);
    /** For each cell that was on a path from an end before the drag, the index of that end's join. @type {Map<Place, number>} */
    this.owners = new Map();
    for (const [one, start] of game.paths()) {
      const join = game.ends.get(start);
      if (join !== undefined) this.owners.set(one, join);
    }
  }

  /** Move the head to a neighbouring cell, and return whether it could go there. @param {Place} next */
  step(next) {
    const { game } = this;
    if (!game.linksOf(this.head).includes((this.head + next) / 2)) return false;
    const trail = this.trail.length ? this.trail : trailTo(game, this.head, next);
    const isBack = trail.includes(next);
    if (!isBack && !this.mayEnter(trail, next)) return false;
    if (!this.trail.length) this.grasped.push(...linksAlong(trail));
    this.trail = isBack ? trail.slice(0, trail.indexOf(next) + 1) : [...trail, next];
    this.head = next;
    this.lay();
    return true;
  }

  /** Whether a cell can have these lines beside its printed ones. @param {Place} cell @param {Place[]} links */
  hasRoom(cell, links) {
    const printed = this.game.linksOf(cell).filter((link) => this.game.given.has(link));
    return new Set([...printed, ...links]).size <= this.game.roomIn(cell);
  }

  /** @param {Place[]} trail @param {Place} next */
  mayEnter(trail, next) {
    const { ends } = this.game;
    if (ends.has(trail[0]) && ends.has(next) && ends.get(trail[0]) !== ends.get(next)) return false;
    const links = linksAlong([...trail.slice(-2), next]);
    return this.hasRoom(this.head, links) && this.hasRoom(next, links.slice(-1));
  }

  lay() {
    const { game, trail } = this;
    game.cancel();
    for (const link of this.grasped) game.set(link, null);
    for (const link of trail.slice(0, -1).flatMap((cell) => game.linesOf(cell))) game.set(link, null);
    const joined = this.lineToJoin();
    for (const link of game.linesOf(this.head)) {
      if (link !== joined) game.set(link, null);
    }
    for (const link of linksAlong(trail)) game.mark([link, true]);
    this.dropCutOff();
  }

  /** The line at the head that the trail runs on into: the tip of a stretch, or the way to the path's other end. */
  lineToJoin() {
    const { game, trail, head } = this;
    const [own, met] = [game.ends.get(trail[0]), this.owners.get(head)];
    if (own !== undefined && met !== undefined && own !== met) return undefined;
    const arrival = linksAlong(trail.slice(-2));
    let ways = waysFrom(game, head).filter((way) => !trail.includes(way[1]));
    if (ways.length > 1) ways = ways.filter((way) => own !== undefined && game.ends.get(way[way.length - 1]) === own);
    return ways.map((way) => (head + way[1]) / 2).find((link) => this.hasRoom(head, [...arrival, link]));
  }

  /** What has been cut off from its end goes. A loose stretch that never had one stays, since it may be a deduction. */
  dropCutOff() {
    const { game } = this;
    const paths = game.paths();
    const anchors = [this.head, ...game.ends.keys(), ...[...game.given].flatMap((place) => game.cellsOf(place))];
    const held = new Set(anchors.map((cell) => paths.get(cell)));
    for (const cell of this.owners.keys()) {
      if (held.has(paths.get(cell))) continue;
      for (const link of game.linesOf(cell)) game.set(link, null);
    }
  }
}
