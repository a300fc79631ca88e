// Holds the page's state, with the states that Undo and Redo go to.

import { data } from "playground/data.js";

/** @import { Auditing, Experiment, State } from "playground/state.d.ts" */

const MOST_UNDO_STEPS = 1000;

/** @type {State} */
export const FIRST_STATE = {
  view: "welcome",
  document: { name: "hard.txt", text: data.samples.hard, index: 0, isVouched: false, edits: {} },
  games: {},
  asked: null,
  layer: "exact",
  experiment: {
    encoding: "extended",
    without: [],
    strategy: "cdcl",
    moves: [],
    spot: { frame: 0 },
    page: 0,
  },
  auditing: {
    formulas: [],
    chosen: 0,
    finding: 0,
    isOfPuzzle: false,
    rules: "",
    numbering: "",
    boxes: "",
  },
};

class Store {
  state = FIRST_STATE;
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  /** @type {(() => void)[]} */
  listeners = [];

  /**
   * Makes a change that Undo takes back.
   * @param {Partial<State>} change
   */
  commit(change) {
    this.past = [...this.past.slice(1 - MOST_UNDO_STEPS), this.state];
    this.future = [];
    this.look(change);
  }

  /**
   * Changes only what is looked at, which is not worth a step of Undo.
   * @param {Partial<State>} change
   */
  look(change) {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    // A player who goes back too far must not be shown the solution.
    this.look(this.state.view === "play" ? { ...state, view: "play" } : state);
  }
}

export const store = new Store();

/** @param {Partial<Experiment>} change */
export const withExperiment = (change) => ({
  experiment: { ...store.state.experiment, ...change },
});

/** @param {Partial<Auditing>} change */
export const withAuditing = (change) => ({ auditing: { ...store.state.auditing, ...change } });
