// Turns a trace into frames, from the clauses to the verdict. Nothing is solved here.

import { Vocabulary, mention } from "lesson/vocabulary.js";
import { capitalised, counted } from "lesson/words.js";

/** @import { Assignment, Frame, Spot, Stage, Trail } from "lesson/frames.d.ts" */
/** @import { BoardData, Cited, Loop, Step, Trace } from "lesson/types.d.ts" */

/** @type {Record<string, string | undefined>} */
const ABOUT_ENCODINGS = {
  minimal:
    "It says only that each cell has a digit, and that no digit is twice in a row, column or " +
    "box. The other rules follow from these, but unit propagation cannot see that.",
  efficient:
    "It adds to the minimal encoding that no cell has two digits, so a filled cell loses its " +
    "other candidates.",
  extended:
    "It says each rule twice over: no digit is twice in a row, column or box, and each of those " +
    "has each digit. So propagation finds a digit that has only one place left.",
  triad:
    "A triad is where a box meets a row or column: three cells on a 9x9. An auxiliary variable " +
    "such as “5 in row 1 of box 2” says that the digit is somewhere in those cells. A row has " +
    "each digit in exactly one of its triads, and so has a box. Propagation can then rule a " +
    "digit out of a row without knowing its cell.",
  "exact-cell":
    "It says that each cell has exactly one digit, and that each row, column and box has each " +
    "digit. No clause forbids a repeat, so propagation finds very little.",
};

export class Story {
  /** @type {Frame[]} */
  frames = [];
  /** @type {Stage} The stage of the frames that are added next. */
  stage = "Clauses";

  /**
   * @param {BoardData} board
   * @param {Trace} trace
   */
  constructor(board, trace) {
    this.trace = trace;
    this.vocabulary = new Vocabulary(board, trace);
    /** How many steps unit propagation takes alone. */
    this.propagated = trace.stalledAfter ?? trace.steps.length;
  }

  /**
   * @param {string} headline
   * @param {string | string[]} words
   * @param {Omit<Frame, "stage" | "headline" | "paragraphs">} rest
   */
  add(headline, words, rest) {
    this.frames.push({ stage: this.stage, headline, paragraphs: [words].flat(), ...rest });
  }

  /**
   * Adds the frame in which a clause forces a literal.
   * @param {Step} step
   * @param {Pick<Frame, "steps" | "trail" | "aside" | "conflicts">} state
   */
  addUnit({ lit, by = [] }, state) {
    const clause = this.vocabulary.clause(by);
    const isPlacement = lit > 0 && this.vocabulary.isCandidate(lit);
    const words = `${capitalised(mention(clause))} has one literal left, which must be true.`;
    this.add(this.vocabulary.say(lit), words, {
      ...state,
      lits: clause.lits,
      unit: lit,
      isMinor: !isPlacement && clause.kind !== "added",
    });
  }

  /**
   * @param {Cited} cited
   * @param {Pick<Frame, "steps" | "trail" | "aside" | "endsPropagation">} state
   */
  #addContradiction(cited, state) {
    const clause = this.vocabulary.clause(cited);
    const words = `Every literal of ${mention(clause)} is false.`;
    this.add("Contradiction", words, { ...state, lits: clause.lits, cells: clause.cells });
  }

  tellPropagation() {
    const { trace } = this;
    const size = `${counted(trace.variables, "variable")} and ${counted(trace.clauses, "clause")}`;
    const isWhole = trace.families.every(({ isOn }) => isOn);
    const opening = [
      isWhole
        ? `${size} state this puzzle. ${ABOUT_ENCODINGS[trace.encoding]}`
        : `${size} are left of it, as some are switched off.`,
    ];
    if (this.vocabulary.board.hasRules) {
      opening.push("An auxiliary variable of a variant rule has its meaning in square brackets.");
    }
    this.add(`The ${trace.encoding} encoding`, opening, { steps: trace.clueSteps });

    this.stage = "Propagation";
    for (let at = trace.clueSteps; at < this.propagated; at++) {
      this.addUnit(trace.steps[at], { steps: at + 1 });
    }
    const outcome = { steps: this.propagated, endsPropagation: true };
    if (trace.stalledAfter !== null) {
      const open = counted(trace.openAtStall, "cell");
      const next = trace.search
        ? "The only way on is to decide a literal, and to take that back if it fails."
        : "The next stage supposes each candidate in turn, to see if propagation refutes it.";
      const words = `No clause has just one literal left, with ${open} still open. ${next}`;
      this.add("Propagation stalls", words, outcome);
    } else if (trace.conflict) {
      this.#addContradiction(trace.conflict, outcome);
    } else {
      const words =
        "Every cell was forced, so there can be no other grid. What remains is to confirm that " +
        "this one makes every clause true.";
      this.add("Propagation fills the grid", words, outcome);
    }
    this.#tellMissed();
  }

  #tellMissed() {
    for (const { encoding, lit, words, lits } of this.trace.missed) {
      const finder =
        encoding === this.trace.encoding
          ? "With all its clauses, this encoding"
          : `The ${encoding} encoding`;
      this.add(
        `Missed: ${this.vocabulary.say(lit)}`,
        `${finder} finds this by propagation, from its clause “${words}”. These clauses do not ` +
          `get there, so that ${lit > 0 ? "cell" : "candidate"} stays open.`,
        { steps: this.propagated, lits, clauseIs: "foreign", unit: lit },
      );
    }
  }

  tellProbing() {
    const { trace } = this;
    if (trace.stalledAfter === null) return;
    this.stage = "Failed literals";
    const steps = trace.steps.length;
    for (let at = this.propagated; at < steps; at++) {
      const step = trace.steps[at];
      if (step.conflict) this.#tellFailure(step, step.conflict, at);
      else this.addUnit(step, { steps: at + 1 });
    }
    if (trace.conflict) return this.#addContradiction(trace.conflict, { steps });
    this.add(
      steps > this.propagated ? "No more literals fail" : "No literal fails",
      "Failed literals settle many puzzles, but not all. The SAT loop settles any, so it starts " +
        "again from where propagation stalled: find a model, forbid it, and ask for another.",
      { steps },
    );
  }

  /**
   * @param {Step} step
   * @param {Cited} conflict
   * @param {number} at
   */
  #tellFailure({ lit, chain }, conflict, at) {
    const supposed = this.vocabulary.say(-lit);
    if (chain) {
      /** @type {Trail} */
      let trail = { link: { lit: -lit, how: "supposed" } };
      const during = () => ({ steps: at, trail, aside: `supposing ${supposed}` });
      const words = "Propagate, and see what follows.";
      this.add(`Suppose ${supposed}`, words, { ...during(), unit: -lit });
      for (const link of chain) {
        trail = { link, before: trail };
        this.addUnit(link, during());
      }
      this.#addContradiction(conflict, during());
    }
    const broken = mention(this.vocabulary.clause(conflict));
    const words = `Supposing ${supposed} falsifies ${broken}. So it is a failed literal.`;
    this.add(this.vocabulary.say(lit), words, { steps: at + 1, unit: lit });
  }

  /** @param {Loop} loop */
  tellRounds({ rounds, ending }) {
    this.stage = "SAT loop";
    const steps = this.propagated;
    rounds.forEach(({ model, block }, round) => {
      const words = block.length
        ? "This blocking clause forbids it. It need only name these placements, since " +
          "propagation finds the rest of the model from them."
        : "Propagation found all of it, so its blocking clause has no literals. Nothing " +
          "satisfies such a clause.";
      this.add(`Round ${round + 1}: a model`, words, { steps, model, lits: block });
    });
    if (Array.isArray(ending)) {
      const headline = `Round ${rounds.length + 1}: a model`;
      this.add(headline, "The loop would go on like this.", { steps, model: ending });
    }
  }

  /**
   * Adds the verdict of the SAT loop.
   * @param {Loop} loop
   */
  tellVerdictOf({ rounds, ending }) {
    const models = rounds.map(({ model }) => model);
    if (ending === "refuted") {
      const other = models.length ? "further " : "";
      const reason = this.trace.conflict
        ? "The contradiction rests on no guess."
        : `The SAT solver refutes the formula once it has no ${other}model to find.`;
      this.tellVerdict(reason, models, models.length, true);
    } else if (models.length > 1) {
      const found = models.length + (ending === "stopped" ? 0 : 1);
      this.tellVerdict("The SAT solver was not run to its end.", models, found, false);
    } else {
      this.stage = "Verdict";
      const words = "The work was stopped before a verdict, so the lesson is incomplete.";
      this.add("Unknown", words, { steps: this.propagated });
    }
  }

  /**
   * @param {string} reason
   * @param {number[][]} models The first of them.
   * @param {number} count How many were found.
   * @param {boolean} isExact Whether those are all.
   */
  tellVerdict(reason, [model, rival], count, isExact) {
    const isWhole = this.trace.families.every(({ isOn }) => isOn);
    const thing = isWhole ? "solution" : "model";
    const amount = `${isExact ? "exactly" : "at least"} ${counted(count, thing)}`;
    const paragraphs = [
      isWhole
        ? `${reason} The puzzle has ${count ? amount : "no solution"}.`
        : `${reason} The clauses that are on have ${count ? amount : "no model"}. Some are ` +
          "switched off, so a model need not be a solution.",
    ];
    if (rival) {
      paragraphs.push(
        "The first two differ in the shaded cells. Each shows the first on the left, and the " +
          "second on the right.",
      );
    }
    const several = isExact ? counted(count, thing) : `Several ${thing}s`;
    const headline = [`No ${thing}`, isWhole ? "Unique" : "One model"][count] ?? several;
    this.stage = "Verdict";
    const steps = model ? this.propagated : this.trace.steps.length;
    this.add(headline, paragraphs, { steps, model, rival });
  }

  /**
   * The index of the frame at a spot, or else of the last frame.
   * @param {Spot} spot
   */
  find(spot) {
    const last = this.frames.length - 1;
    if (spot === "end") return last;
    if (spot !== "stall" && "frame" in spot) return Math.max(0, Math.min(last, spot.frame));
    const at = this.frames.findIndex((frame) => {
      if (spot === "stall") return frame.endsPropagation;
      if ("stage" in spot) return frame.stage === spot.stage && !frame.isMinor;
      return frame.isConflict && frame.conflicts === spot.conflict;
    });
    return at < 0 ? last : at;
  }

  /**
   * @param {Frame} frame
   * @returns {Assignment}
   */
  assignment({ steps, trail, model }) {
    /** @type {Assignment} */
    const assignment = new Map();
    for (const step of this.trace.steps.slice(0, steps)) assignment.set(Math.abs(step.lit), step);
    for (let node = trail; node; node = node.before) {
      assignment.set(Math.abs(node.link.lit), { ...node.link, isTrial: true });
    }
    if (!model) return assignment;
    const trueOnes = new Set(model);
    for (let variable = 1; this.vocabulary.isCandidate(variable); variable++) {
      const lit = trueOnes.has(variable) ? variable : -variable;
      if (!assignment.has(variable)) assignment.set(variable, { lit, how: "model" });
    }
    return assignment;
  }
}
