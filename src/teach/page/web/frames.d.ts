// The pictures and sentences that a student steps through.

import type { GraphNode, Step } from "lesson/types.d.ts";

/** A step, or a literal that no clause has forced. */
export interface Assigned extends Step {
  how?: "supposed" | "decided" | "flipped" | "model";
  /** Whether it rests on a supposition or a decision. */
  isTrial?: boolean;
}

/** By variable, what gives it its value. */
export type Assignment = Map<number, Assigned>;

/** A list that runs backwards, so that frames can share their beginnings. */
export interface Trail {
  link: Assigned;
  before?: Trail;
}

export type Stage =
  "Clauses" | "Propagation" | "Failed literals" | "SAT loop" | "Search" | "Verdict";

/** It shows the first `steps` steps of the trace, and on top of them a trail or a whole model. */
export interface Frame {
  stage: Stage;
  headline: string;
  paragraphs: string[];
  /** Where in the stage it is, such as the decision level. */
  aside?: string;
  steps: number;
  trail?: Trail;
  model?: number[];
  /** A second model, to show where the two differ. */
  rival?: number[];
  /** The literals of the clause at work. One of another encoding has its own as words. */
  lits?: (number | string)[];
  /** Whether the clause is of another encoding, or has only just been added. */
  clauseIs?: "foreign" | "new";
  /** The literal that this frame sets. */
  unit?: number;
  /** The cells of the variant rule at work. */
  cells?: number[];
  /** The implication graph that leads to these false literals. */
  graph?: { nodes: GraphNode[]; lits: number[] };
  /** How many conflicts the search has met so far. */
  conflicts?: number;
  isConflict?: boolean;
  isModel?: boolean;
  /** An elimination, which is skipped unless the student asks. */
  isMinor?: boolean;
  endsPropagation?: boolean;
  /** Whether the search stands here, and waits for a move. */
  isPresent?: boolean;
}

/** A place in a story. `stall` is where propagation ends. */
export type Spot = { frame: number } | { conflict: number } | { stage: Stage } | "stall" | "end";
