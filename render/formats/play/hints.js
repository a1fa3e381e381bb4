/** What to tell a player of their position. */

/** @import { Game } from "./game.js" */
/** @import { Mark, Note, Place, Puzzle } from "./types" */

/** @param {Game} game @param {Place} place */
export function placeName(game, place) {
  const [one, other] = game.cellsOf(place).map((cell) => {
    const { x, y } = game.point(cell);
    return `row ${y + 1}, column ${x + 1}`;
  });
  return other ? `between ${one} and ${other}` : `at ${one}`;
}

/** Wrong marks, oldest first. Of a puzzle with several answers, only what the steps prove is known. @param {Game} game */
function wrongMarks(game) {
  const { unique, answer, steps } = game.puzzle;
  if (unique) {
    const right = new Set(answer);
    return [...game.marks].filter(([place, on]) => on !== right.has(place));
  }
  const proven = new Map(steps.flatMap((step) => step.marks));
  const crowded = game.crowded();
  return [...game.marks].filter(([place, on]) => proven.get(place) === !on || (on && crowded.has(place)));
}

/** The places that are marked, or that the marks decide at a glance, such as the rest of a full row. @param {Game} game */
function settled(game) {
  const filled = game.filled();
  const empty = new Set([...game.marks.keys()].filter((place) => !filled.has(place)));
  for (const [places, allowed] of game.puzzle.counts) {
    const rest = places.filter((place) => !filled.has(place));
    if (places.length - rest.length < Math.max(...allowed)) continue;
    for (const place of rest) empty.add(place);
  }
  const shut = [...empty].flatMap((place) => (game.isLink(place) ? [] : game.linksOf(place)));
  return new Set([...filled, ...empty, ...shut]);
}

/** @param {Game} game @param {Mark[]} marks */
function removal(game, marks) {
  const run = () => {
    for (const [place] of marks) game.set(place, null);
  };
  return { label: marks.length > 1 ? "Remove them" : "Remove it", run };
}

/** Why paths that join all their ends are no answer. @param {Game} game @returns {Note} */
export function whyUnsolved(game) {
  /** @param {string} words @param {Place[]} cells @returns {Note} */
  const because = (words, cells) => ({ tone: "wrong", heading: "Joined, but not solved", words, cells });
  const forks = [...game.paths().keys()].filter((cell) => game.linesOf(cell).length > game.roomIn(cell));
  if (forks.length) return because("A path forks in the marked cells.", forks);
  const strays = game.strays();
  if (strays.length) return because("The lines in the marked cells are not part of any path.", strays);
  const unmet = game.unmetCounts();
  if (unmet.length) {
    const [, , words] = unmet[0];
    const alike = unmet.filter(([, , fault]) => fault === words);
    return because(words, [...new Set(alike.flatMap(([places]) => cellsCounted(game, places)))]);
  }
  const touching = new Set(game.touches().flatMap((link) => game.cellsOf(link)));
  return because("A path runs alongside itself in the marked cells, which this puzzle forbids.", [...touching]);
}

/** A count is of cells, or else of the links around one cell. @param {Game} game @param {Place[]} places */
function cellsCounted(game, places) {
  if (!places.some((place) => game.isLink(place))) return places;
  return game.cellsOf(places[0]).filter((cell) => places.every((link) => game.cellsOf(link).includes(cell)));
}

/** @param {Game} game @returns {Note} */
export function check(game) {
  const marks = wrongMarks(game);
  if (marks.length) {
    const words = marks.length > 1 ? `${marks.length} marks are wrong.` : "One mark is wrong.";
    return { tone: "wrong", heading: "Not yet", words, marks, action: removal(game, marks) };
  }
  if (!game.puzzle.unique) {
    const words = "No mark is known to be wrong, but this is not yet an answer.";
    return { tone: "plain", heading: "So far, so good", words };
  }
  const needed = game.puzzle.answer.filter((place) => game.places.has(place) && game.isLink(place) === game.hasLinks);
  const made = needed.filter((place) => game.isOn(place)).length;
  const words = `No mistakes. You have ${made} of the answer's ${needed.length} marks.`;
  return { tone: "plain", heading: "So far, so good", words };
}

/** The deductions that a hint has named since the page was opened. @type {Set<string>} */
const taught = new Set();

/** A step's own words and its rule, with the rule first and the glossary last if the rule is new. @param {Puzzle} puzzle @param {Puzzle["steps"][0]} step */
function explanation({ lessons, legend, facts, glossary }, { title, words, sketch }) {
  if (!(title in lessons)) return words;
  const [rule, here] = [`Rule: ${lessons[title]}`, sketch.length ? `${words} ${legend}` : words];
  const paragraphs = taught.has(title) ? [here, rule, facts] : [rule, `Here: ${here}`, facts, glossary];
  taught.add(title);
  return paragraphs.filter(Boolean).join("\n");
}

/** A wrong mark, or else the first step that the player has not made: all that it rests on is there. @param {Game} game @returns {Note} */
export function hint(game) {
  const [wrong] = wrongMarks(game);
  if (wrong) {
    const thing = wrong[1] ? (game.isLink(wrong[0]) ? "line" : "mark") : "cross";
    const words = `The ${thing} ${placeName(game, wrong[0])} is wrong.`;
    return { tone: "wrong", heading: "First, a mistake", words, marks: [wrong], action: removal(game, [wrong]) };
  }
  const known = settled(game);
  /** @type {Place[]} */
  const recalled = [];
  for (const step of game.puzzle.steps) {
    const marks = step.marks.filter(([place]) => game.places.has(place) && !known.has(place));
    if (marks.length) {
      const run = () => {
        for (const mark of marks) game.mark(mark);
      };
      const [heading, words] = [`Hint: ${step.title}`, explanation(game.puzzle, step)];
      return { tone: "hint", heading, words, marks, sketch: step.sketch, recalled, action: { label: "Mark it", run } };
    }
    for (const [place, on] of step.marks) {
      if (!on && !game.isLink(place) && !game.marks.has(place)) recalled.push(place);
    }
  }
  const words = "No deduction goes further, as this puzzle may have several answers. Any that meets the rules will do.";
  return { tone: "hint", heading: "Your choice", words };
}
