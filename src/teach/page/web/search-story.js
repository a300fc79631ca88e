// Adds the log of the teaching solver to a story.

import { mention } from "lesson/vocabulary.js";
import { counted, listed } from "lesson/words.js";

/** @import { Assigned, Frame, Trail } from "lesson/frames.d.ts" */
/** @import { Story } from "lesson/story.js" */
/** @import { Outline, Progress, SearchEvent, SearchLog } from "lesson/types.d.ts" */
/** @import { Clause } from "lesson/vocabulary.js" */

/** A sentence names at most so many literals. */
const MOST_NAMED = 4;

export class SearchStory {
  /** @type {Trail | undefined} */
  #trail;
  /** @type {(Trail | undefined)[]} The trail as it was before each decision that is in force. */
  #levels = [];
  /** @type {Frame["graph"]} */
  #graph;
  /** @type {Clause | null} The clause that has just been learned. */
  #learned = null;

  /**
   * @param {Story} story
   * @param {SearchLog} log
   * @param {Progress} start How far the search had got before this log.
   */
  constructor(story, log, start = { decisions: 0, conflicts: 0, models: 0 }) {
    this.story = story;
    this.log = log;
    this.conflicts = start.conflicts;
    this.models = start.models;
    story.stage = "Search";
    for (const event of log.opening) this.#follow(event);
    for (const event of log.events) {
      this.#follow(event);
      this.#tell(event);
    }
  }

  #state() {
    return {
      steps: this.story.trace.steps.length,
      trail: this.#trail,
      conflicts: this.conflicts,
      aside: `${this.log.strategy.toUpperCase()}, level ${this.#levels.length}`,
    };
  }

  /**
   * Brings the trail up to date with an event.
   * @param {SearchEvent} event
   */
  #follow(event) {
    const push = (/** @type {Assigned} */ link) => (this.#trail = { link, before: this.#trail });
    switch (event.event) {
      case undefined:
        return push(event);
      case "decide":
        this.#levels.push(this.#trail);
        return push({ lit: event.lit, how: "decided" });
      case "flip":
        return push({ lit: event.lit, how: "flipped" });
      case "backjump":
        this.#trail = this.#levels.splice(event.level)[0];
    }
  }

  /** @param {SearchEvent} event */
  #tell(event) {
    const { story } = this;
    const { vocabulary } = story;
    switch (event.event) {
      case undefined:
        return story.addUnit(event, this.#state());
      case "decide":
        return story.add(
          `Decide ${vocabulary.say(event.lit)}`,
          "No clause forces this. It is a guess, and opens a new decision level.",
          { ...this.#state(), unit: event.lit },
        );
      case "flip":
        return story.add(
          vocabulary.say(event.lit),
          `The decision “${vocabulary.say(-event.lit)}” has failed, so its opposite holds here.`,
          { ...this.#state(), unit: event.lit },
        );
      case "conflict":
        this.conflicts += 1;
        this.#graph = { nodes: event.graph, lits: event.by.slice(1) };
        return this.#tellConflict(vocabulary.clause(event.by));
      case "learn":
        return this.#tellLearning(vocabulary.clause(event.by));
      case "backjump":
        return story.add(`Back to level ${event.level}`, this.#whyBack(event.level), this.#state());
      case "model":
        this.models += 1;
        return story.add(`Model ${this.models}`, "Every clause is true.", {
          ...this.#state(),
          isModel: true,
        });
      case "block":
        return this.#tellBlocking(vocabulary.clause(event.by));
    }
  }

  /** @param {Clause} clause */
  #tellConflict(clause) {
    const fault = clause.lits.length
      ? `Every literal of ${mention(clause)} is false.`
      : `No literal can make ${mention(clause)} true, as it has none: the model that it blocks ` +
        "took no decision.";
    const blame = this.models ? "leads to no further model" : "was wrong";
    const next =
      this.#levels.length === 0
        ? "This is level 0, so there is no decision to take back."
        : this.log.strategy === "dpll"
          ? `So the latest decision ${blame}.`
          : `So some decision ${blame}, and the solver will learn a clause that says why.`;
    this.story.add(`Conflict ${this.conflicts}`, `${fault} ${next}`, {
      ...this.#state(),
      lits: clause.lits,
      cells: clause.cells,
      graph: this.#graph,
      isConflict: true,
    });
  }

  /**
   * What a clause forbids: the opposites of its literals.
   * @param {Clause} clause
   */
  #forbidden({ lits }) {
    const names = lits.map((lit) => `“${this.story.vocabulary.say(-lit)}”`);
    return listed(names, "and", MOST_NAMED);
  }

  /** @param {Clause} clause */
  #tellLearning(clause) {
    this.#learned = clause;
    const { vocabulary } = this.story;
    const [first] = clause.lits;
    const lesson =
      clause.lits.length === 1
        ? `${this.#forbidden(clause)} cannot hold, since it leads to the conflict. So the solver ` +
          `adds a clause of one literal, its opposite: “${vocabulary.say(first)}”.`
        : `${this.#forbidden(clause)} cannot all hold, since together they lead to the conflict. ` +
          "So the solver adds the clause of their opposites, which says that one of them fails.";
    const choice =
      `It blames the literals just before the cut, of which only “${vocabulary.say(-first)}”, ` +
      "the first UIP, is of this level. Literals of level 0 are left out: they rest on no " +
      "decision, and so can never change.";
    this.story.add(`Add ${clause.words}`, [lesson, choice], {
      ...this.#state(),
      lits: clause.lits,
      clauseIs: "new",
      graph: this.#graph,
    });
  }

  /** @param {number} level */
  #whyBack(level) {
    const clause = this.#learned;
    this.#learned = null;
    if (!clause) return "The latest decision is taken back, with all that it implied.";
    const forced = `“${this.story.vocabulary.say(clause.lits[0])}”`;
    const reason =
      level === 0
        ? `The learned clause has one literal, so it forces ${forced} without any decision.`
        : `Level ${level} is the latest among the learned clause's other literals. They are all ` +
          `still false there, so the clause forces ${forced}.`;
    return `${reason} The backjump takes back every later decision, with all that it implied.`;
  }

  /** @param {Clause} clause */
  #tellBlocking(clause) {
    const all = clause.lits.length > 1 ? " all" : "";
    const how = clause.lits.length
      ? `It says that ${this.#forbidden(clause)}, from which the rest of the model followed, ` +
        `cannot${all} hold again.`
      : "The model took no decision, so the clause has no literals, and nothing satisfies it.";
    this.story.add(
      `Add ${clause.words}`,
      `It forbids this model, so that the search can look for another. ${how}`,
      { ...this.#state(), lits: clause.lits, clauseIs: "new" },
    );
  }

  /** Says what a recorded search leaves out, if anything. */
  tellCut() {
    if (this.log.isWhole) return;
    const shown = `This page shows the first ${counted(this.conflicts, "conflict")}`;
    const rest = this.log.conflicts > this.conflicts ? `, of ${this.log.conflicts} or more` : "";
    const words = `${shown}${rest}. The verdict that follows is that of the real SAT solver.`;
    this.story.add("The search goes on", words, this.#state());
  }

  /**
   * Ends a search that a student steers: with its verdict, or where it waits for a move.
   * @param {Outline} outline
   */
  tellPresent({ end, models, isRefuted, isPaused }) {
    const { story } = this;
    const decisions = counted(end.decisions, "decision");
    const effort = `${decisions} and ${counted(end.conflicts, "conflict")}`;
    if (story.trace.conflict) {
      return story.tellVerdict("The contradiction rests on no decision.", [], 0, true);
    }
    if (isRefuted) {
      const reason = `After ${effort}, a conflict at level 0 refutes the formula.`;
      return story.tellVerdict(reason, models, end.models, true);
    }
    const hasModel = this.log.events.at(-1)?.event === "block";
    if (hasModel && end.models > 1) {
      const reason = `After ${effort}, the search has found model ${end.models}.`;
      story.tellVerdict(reason, models, end.models, false);
      story.frames[story.frames.length - 1].isPresent = true;
      return;
    }
    let words =
      "Pick an open candidate on the board and decide it, or press Next to let the solver choose.";
    if (hasModel) words = "That is model 1. Press Next to look for another.";
    else if (story.trace.stalledAfter === null)
      words = "Press Next to have the filled grid checked.";
    else if (isPaused) words = "The run has reached its limit of conflicts. You can run on.";
    story.add("Your move", [words, `So far the search has taken ${effort}.`], {
      ...this.#state(),
      isPresent: true,
    });
  }
}
