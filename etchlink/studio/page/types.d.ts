/** Left, top, width and height, in millimetres. */
export type Box = [number, number, number, number];

// biome-ignore lint/suspicious/noExplicitAny: the keys and their types are those of the server's tables of options.
export type Table = Record<string, any>;

/** A design as the page holds it, with every choice that the user has made. */
export interface Draft {
  design: Table;
  /** The paper for which the boxes were given. */
  page?: Table;
  /** The user's pens that have no job, each with its place in the list. */
  sparePens?: (Pen & { place: number })[];
  /** The control that made it: `title`, `logo[1].box`. */
  at?: string;
  /** The same for all the drafts of one design, from when it was started or opened. */
  id?: string;
  /** Whether it only stands in for a design that cannot be drawn. */
  isBare?: boolean;
}

/** What the browser keeps, and all tabs share. */
export interface Work {
  /** New with each change. */
  revision: string;
  /** Tells one run of `etchlink studio` from the next. */
  run: string;
  draft: Draft;
  past: Draft[];
  future: Draft[];
  /** The format of the download, and the options of every format. */
  output: Table;
}

export interface Pen {
  colour: string;
  width: unknown;
  jobs: string[];
}

export interface Refusal {
  /** The control beside which it stands. */
  at: string;
  message: string;
}

/** One option, as etchlink/studio/form.py describes it. */
export interface Control {
  name: string;
  /** As messages name it: `--paper`, or `--light/--dark` for a switch with two sides. */
  flag: string;
  label: string;
  help: string;
  /** The one kind of puzzle that it is for. */
  kind: string | null;
  /** What its value looks like. A switch has none. */
  hint: string;
  usual: unknown;
  /** The word for leaving it out, where it has no usual value. */
  unset: string;
  choices: string[];
  /** Whether the value may be other than the choices. */
  is_open: boolean;
  is_file: boolean;
  has_lines: boolean;
  /** The design in which to picture each choice. */
  sample: Table | null;
  use?: "made" | "read" | "both";
}

export interface Form {
  release: string;
  sections: Record<string, Control[]>;
  puzzle: Control[];
  items: Record<string, Control[]>;
  formats: Record<string, Control[]>;
  /** The formats that can stop for a refill. */
  refilling: string[];
  output: Control[];
  presets: Record<string, Table>;
}

export interface Opening {
  design: Table;
  page?: Table;
  notes?: string[];
}

/** Where a control's value lives. */
export interface Binding {
  /** What the place of each of its controls starts with. */
  prefix(): string;
  values(): Table;
  /** What holds where the user has given no value. */
  inForce?(): Table;
  set(name: string, value: unknown, isTyping?: boolean): void;
}

/** An item on the sheet. The sheet's own title and rules have no index until they are moved or styled. */
export interface Spot {
  type: string;
  role: string | null;
  index: number | null;
  box: Box | null;
  /** The keys that the layout chose for it. */
  look?: Table;
}

export interface Cost {
  metres: number;
  minutes: number;
  lifts: number;
}

/** What etchlink/studio/preview.py sends. */
export interface Picture {
  size: [number, number];
  paper: string;
  /** The ink of the art. */
  art: string;
  is_light: boolean;
  layers: { name: string; colour: string; width: number; strokes: number }[];
  cells: number;
  /** How many of those the solver decides before it comes to the open board. */
  grown: number;
  /** The page vectors of one column and one row of the board. */
  cell: [[number, number], [number, number]] | null;
  plot: Cost & { machine: string; pens: (Cost & { number: number; name: string; colour: string; width_mm: number })[] };
  /** The one that plots the chosen format, with the keys of a machine file. */
  machine: Table;
  notes: string[];
  /** About the chosen format, such as that the page is out of reach. */
  warnings: string[];
  /** Why the chosen format cannot take this design. */
  download_refusal?: string;
  has_answer: boolean;
  step: { done: number; count: number; words: string } | null;
  layout: string;
  art_seed: string;
  /** For each puzzle that was made, all the options that it was made with. */
  puzzles: (Table | null)[];
  items: Spot[];
  page: Table;
  boxes: Record<string, (Box | null)[]>;
  /** Each stroke's points as x, y, x, y, in the order of the plot. */
  strokes: Float32Array[];
  /** The centres of the board's cells, in the order of the solve. */
  centres: Float32Array;
}

/** What the painter is asked for. */
export interface Shot {
  /** The part of the page. */
  area: Box;
  /** Pixels a millimetre. */
  scale: number;
  /** Strokes that the plot has drawn, with a share of the next; `null` for the finished sheet. */
  plotted: number | null;
  /** Cells that the solve has decided; `null` for all. */
  solved: number | null;
}
