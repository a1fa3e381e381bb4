/** A cell, or the link between two neighbours: `y * 2 * columns + x`, with x and y in half cells. */
export type Place = number;

/** A place that is in the answer, or is crossed out. */
export type Mark = [place: Place, on: boolean];

/** The marks that would reverse a move, with null for a blank. */
export type Move = [place: Place, on: boolean | null][];

/** What the browser keeps of one puzzle. Pages of 0.2.0 kept no `future`. */
export interface Progress {
  marks: Mark[];
  past: Move[];
  future?: Move[];
}

/** In cells, from the middle of the first; or in millimetres on the sheet. */
export interface Point {
  x: number;
  y: number;
}

/** Lines that a step supposes or counts. A line of one point singles out its cell. */
export type Sketch = [row: number, column: number][][];

/** Left, top, width and height. */
export type Box = [number, number, number, number];

/** One puzzle, as etchlink/sheets/game.py writes it. */
export interface Puzzle {
  /** Stands for its clues. A page of 0.2.0 kept its progress under this alone. */
  id: string;
  name: string;
  about: string;
  rules: string;
  /** How to make marks. */
  help: string;
  /** What its steps may rest on, beyond the rules. */
  facts: string;
  /** What the words in its steps mean. */
  glossary: string;
  /** What a step's sketch means. */
  legend: string;
  /** For each deduction, by its title, what it is in general. */
  lessons: Record<string, string>;
  /** Of the cells on the page, in millimetres. */
  box: Box;
  /** The room that clues take to the left of, above, to the right of and below the cells, in cells. */
  rim: [number, number, number, number];
  columns: number;
  rows: number;
  /** Where the player may mark. */
  places: Place[];
  /** Places that are on from the start. */
  given: Place[];
  counts: [places: Place[], allowed: number[], fault: string][];
  /** Cells that a path must join. A puzzle without any is played on cells alone. */
  joins: [Place, Place][];
  /** Whether a path must keep from running alongside itself. */
  apart: boolean;
  unique: boolean;
  answer: Place[];
  steps: { title: string; words: string; marks: Mark[]; sketch: Sketch }[];
  message: string;
  /** Cells that hold a clue, and how far from their middle a path stops. */
  printed: [cell: Place, radius: number][];
  /** Where a path leaves the grid. */
  exits: [cell: Place, down: number, right: number][];
  /** The numbers that are printed beside the rows and the columns, if any. */
  totals: [rows: number[], columns: number[]];
  /** A path's widths in cells: ink, then paper over it, and so on in turn. */
  strokes: number[];
  /** In a puzzle without paths, the sign in a cell that is on, as an SVG path in cells. */
  token: string;
  /** For each join, the colour of its own pen, if it has one. */
  colours: (string | null)[];
  /** The answer as the plotter draws it. */
  overlay: { colour: string; width: number; path: string }[];
}

/** What the page says, and what it points at on the grid. */
export interface Note {
  tone: "plain" | "hint" | "wrong" | "solved";
  heading: string;
  words: string;
  /** Hidden messages that have been earned. */
  message?: string;
  marks?: Mark[];
  /** Cells to single out. */
  cells?: Place[];
  sketch?: Sketch;
  /** Cells that earlier steps ruled out, and that the player has left blank. */
  recalled?: Place[];
  action?: { label: string; run: () => void };
}

/** A phrase of a note, and the rows and columns that it names, from 0. It names cells if it has both. */
export interface Phrase {
  text: string;
  rows: number[];
  columns: number[];
  /** If it names one cell, the letter that tags that cell on the grid. */
  tag?: string;
}
