// What the library hands to the scripts. The files beside this folder write it.
//
// Cells are numbered from 0 in reading order, without gaps. A digit is its position among the
// puzzle's digits, from 0. A literal is a DIMACS number.

export interface BoardData {
  rows: number;
  columns: number;
  /** The row and the column of each cell, from 1. */
  cells: [number, number][];
  /** How each digit is written. */
  symbols: string[];
  givens: (number | null)[];
  hasRules: boolean;
  /** The lines and the rules, as SVG. The cells span 0 to `width` and 0 to `height`. */
  markup: string;
  margin: number;
  width: number;
  height: number;
  legend: string[];
}

export interface Saying {
  words: string;
  /** Whether the words say what the clause says, name its rule, or name a clause of the search. */
  kind: "clause" | "rule" | "added";
  cells?: number[];
}

/** The index of a saying, and then the literals. */
export type Cited = number[];

/** A literal that became true. It has `by` if a clause forced it. */
export interface Step {
  lit: number;
  by?: Cited;
  /** If the opposite is a failed literal, the clause that it makes false, and the way there. */
  conflict?: Cited;
  chain?: Step[];
}

export interface GraphNode {
  literal: number;
  says: string;
  level: number;
  role: "earlier" | "reason" | "uip" | "consequence";
  /** The literals that forced it. */
  after: number[];
}

export type SearchEvent =
  | { event?: undefined; lit: number; by: Cited }
  | { event: "decide" | "flip"; lit: number }
  | { event: "conflict"; by: Cited; graph: GraphNode[] }
  | { event: "learn" | "block"; by: Cited }
  | { event: "backjump"; level: number }
  | { event: "model" | "refuted" };

export interface SearchLog {
  strategy: "cdcl" | "dpll";
  /** The assignments that are in force before the first of the events. */
  opening: SearchEvent[];
  events: SearchEvent[];
  /** How many conflicts were met, which may be more than the events have. */
  conflicts: number;
  isWhole: boolean;
}

export interface Family {
  name: string;
  subject: string;
  count: number;
  isOn: boolean;
}

/** What a stronger encoding finds. Its auxiliary variables come as words. */
export interface Missed {
  encoding: string;
  lit: number;
  words: string;
  lits: (number | string)[];
}

export interface Trace {
  encoding: string;
  variables: number;
  clauses: number;
  families: Family[];
  hasGivens: boolean;
  /** By number, the auxiliary variables that occur. */
  names: Record<number, string>;
  sayings: Saying[];
  steps: Step[];
  /** How many of the steps it takes to state the givens and the pencil marks. */
  clueSteps: number;
  stalledAfter: number | null;
  openAtStall: number;
  missed: Missed[];
  conflict: Cited | null;
  search: SearchLog | null;
}

/** The real solver's rounds. A model is a list of the candidates that are true. */
export interface Loop {
  rounds: { model: number[]; block: number[] }[];
  /** A model here is the one that would start the next round. */
  ending: "refuted" | "stopped" | number[];
}

export interface Progress {
  decisions: number;
  conflicts: number;
  models: number;
}

/** The whole of a search that a student steers. */
export interface Outline {
  /** The start of each page of its log. */
  pages: Progress[];
  beforeLastMove: Progress;
  end: Progress;
  /** The first two. */
  models: number[][];
  isRefuted: boolean;
  isPaused: boolean;
}

export interface Catalogue {
  sayings: Saying[];
  clauses: Cited[];
  /** At most one literal of a group is true, which takes a clause for each two of them. */
  groups: Cited[];
  isWhole: boolean;
}

export interface Recording {
  trace: Trace;
  loop: Loop;
  catalogue: Catalogue;
}
