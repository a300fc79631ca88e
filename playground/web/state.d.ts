// All that the page knows. It is never changed in place, so that an earlier state can come back.

import type { Spot } from "lesson/frames.d.ts";
import type { AuditSettings, Document, Game, Move } from "playground/questions.d.ts";

export type ViewName = "welcome" | "play" | "solve" | "learn" | "audit";

/** A file, or a text that was pasted. With a `problem`, the text could not be had. */
export interface Input {
  name: string;
  text: string;
  problem?: string;
}

export interface Experiment {
  encoding: string;
  without: string[];
  strategy: string;
  moves: Move[];
  /** `move` is the outcome of the last move, and `pageEnd` the last frame of the page. */
  spot: Spot | "move" | "pageEnd";
  /** The page of the search that a spot in frames refers to. */
  page: number;
}

export interface Auditing extends AuditSettings {
  formulas: Input[];
  chosen: number;
  finding: number;
  /** Whether the formulas should state the open puzzle, and not just the rules. */
  isOfPuzzle: boolean;
}

export interface State {
  view: ViewName;
  document: Document & Input;
  /** By the index of their puzzle. */
  games: Record<number, Game | undefined>;
  /** What has been asked about the puzzle as it stands. Any change takes the question back. */
  asked: "hint" | "check" | "diagnosis" | null;
  /** What the board shows while a puzzle is set. */
  layer: string;
  experiment: Experiment;
  auditing: Auditing;
}
