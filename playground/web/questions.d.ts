// What the page can ask the library, and what comes back. `../src` has the other side.

import type { Candidate } from "lesson/board.js";
import type { BoardData, Catalogue, Outline, Trace } from "lesson/types.d.ts";

export interface Failure {
  message: string;
  /** Where in a text the fault lies. `offset` counts the excerpt's characters before it. */
  place?: { line: number; excerpt: string; offset: number } | null;
  advice?: string | null;
  /** Whether the puzzle can be read once the user vouches for what is not applied. */
  canVouch?: boolean;
  /** Whether it was the user who stopped the work. */
  isStop?: boolean;
}

export type Outcome<T> =
  { value: T; failure?: undefined } | { value?: undefined; failure: Failure };

export interface Given {
  digit: number;
  isOn: boolean;
}

/** Any other clue, as a line of a rules file. */
export interface Line {
  text: string;
  isOn: boolean;
}

/** Changes to the clues that were read: by cell, and by the number of the line. `null` removes. */
export interface Edits {
  givens: Record<number, Given | null>;
  lines: Record<number, Line | null>;
}

/** A text as it came, and the edits to each of its puzzles. */
export interface Document {
  text: string;
  index: number;
  isVouched: boolean;
  edits: Record<number, Edits | undefined>;
}

/** The puzzle that is on screen, with its edits. */
export interface Sheet {
  board: BoardData;
  /** The pencil marks that are part of the puzzle. */
  marks: number[][];
  clues: {
    givens: Record<number, Given | undefined>;
    lines: Record<number, Line & { cells: number[] }>;
    linesRead: number;
  };
  title: string | null;
  author: string | null;
  variants: string | null;
  rules: string[];
  warnings: string[];
  unapplied: string[];
  isPartial: boolean;
  isEdited: boolean;
  /** The puzzle alone, as a rules file. */
  text: string;
  savedGame: Pencilled | null;
}

export interface Pencilled {
  digits: (number | null)[];
  marks: number[][];
}

export interface Game extends Pencilled {
  /** What the hints that were taken have concluded. Only the library reads these numbers. */
  conclusions: number[];
}

export interface Scene extends Pencilled {
  shaded: number[];
  emphasised: [Candidate, Emphasis][];
  arrows: [Candidate, Candidate][];
  caption: string;
}

export type Emphasis = "placed" | "removed" | "true" | "false";

export interface Hint {
  technique: string | null;
  text: string;
  because: string[];
  scene: Scene;
  conclusions: number[];
}

export interface Tool {
  keyword: string;
  group: string;
  meaning: string;
  pointing: string | null;
  parameter: { name: string; example: string; isNeeded: boolean } | null;
}

export interface Choices {
  tools: Tool[];
  layouts: string[];
  encodings: string[];
}

export interface Setup {
  document: Document;
  encoding: string;
  without: string[];
}

/** A number is the literal to decide. */
export type Move = number | "step" | "toConflict" | "toEnd";

export interface Search {
  setup: Setup;
  strategy: string;
  moves: Move[];
}

/** A wrong model, or else how many right ones were seen, and whether those were all. */
export type WrongGrid =
  | { variables: number[]; why: string; cells: number[] }
  | { variables?: undefined; models: number; all: boolean };

export type Mark =
  "correct" | "too-weak" | "too-strong" | "both" | "failed" | "unknown" | "invalid";

export interface Finding {
  kind: Mark;
  message: string;
  lines: number[];
  cells: number[];
  /** The rule that the extra clauses state. */
  rule: string | null;
  /** The digits of each cell in the grid that shows the fault. */
  witness: number[][] | null;
}

export interface Audit {
  verdict: Mark;
  isPartial: boolean;
  error: string | null;
  errorLine: number | null;
  stop: string | null;
  isUnrecognised: boolean;
  numbering: string | null;
  /** The numberings between which the clauses do not decide. */
  numberings: string[];
  warnings: string[];
  findings: Finding[];
  profile: { encoding: string | null; families: { name: string; count: number }[] } | null;
  board: BoardData | null;
}

export interface AuditSettings {
  rules: string;
  numbering: string;
  boxes: string;
}

export type Saving =
  | { kind: "file" | "link" }
  | { kind: "dimacs"; encoding: string }
  | { kind: "picture"; scene: Scene }
  | { kind: "lesson"; encoding: string; strategy: string | null };

type About = { document: Document };
type Nothing = Record<string, never>;

/** Each question's request and reply. */
export interface Questions {
  open: [Nothing, { text: string; kind: "puzzle" | "formula" | "unclear" }];
  choices: [Nothing, Choices];
  read: [About, { count: number; sheet?: Sheet; failure?: Failure }];
  file: [About, string];
  compose: [
    About & { keyword: string; parameter: string; cells: number[] },
    { added: string[]; replaced: number[] },
  ];
  check: [About, { verdict: "unique" | "multiple" | "none"; solutions: (number | null)[][] }];
  forced: [About & { level: string }, number[][] | null];
  diagnose: [About, { sentences: string[]; conflict: number[] }];
  mistakes: [About & Game, number[]];
  hint: [About & Game, Hint | { wrong: number[] } | { open: number }];
  outline: [Search, Outline];
  trace: [{ search: Search; page: number }, Trace];
  wrongGrid: [Setup, WrongGrid];
  constraints: [{ setup: Setup; variable: number }, Catalogue];
  audit: [AuditSettings & { formula: string; document: Document | null }, Audit];
  faultyFormula: [Nothing, string];
  save: [About & Saving, { text: string; warnings: string[] }];
}
