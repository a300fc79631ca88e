// Turns a trace into frames: the pictures and sentences that a student steps through. Nothing is solved here.
//
// A frame shows the first `steps` steps of propagation, and on top of them a `trail` of suppositions or
// decisions with their consequences, or else a whole `model`. A trail is a list { link, before } that
// runs backwards, so that frames share it. A `minor` frame is an elimination, which is skipped by default.

const ABOUT_ENCODINGS = {
  minimal: "It says only that each cell has a digit, and that no digit is twice in a row, column or box. The other rules follow from these, but unit propagation cannot see that.",
  efficient: "It adds to the minimal encoding that no cell has two digits, so a filled cell loses its other candidates.",
  extended: "It also says that each row, column and box has each digit, so propagation finds a digit that has only one place left.",
  triad: "A triad is where a box meets a row or column: three cells on a 9x9. An auxiliary variable such as “5 in row 1 of box 2” says that the digit is somewhere in those cells. A row has each digit in exactly one of its triads, and so has a box. Propagation can then rule a digit out of a row without knowing its cell.",
  "exact-cell": "It says that each cell has exactly one digit, and that each row, column and box has each digit. No clause forbids a repeat, so propagation finds very little.",
};

class Story {
  constructor(board, trace) {
    Object.assign(this, { board, trace, frames: [], digitCount: board.data.symbols.length });
    this.propagation();
    if (trace.search) this.search();
    else this.probingAndLoop();
  }

  cellOf = (lit) => Math.floor((Math.abs(lit) - 1) / this.digitCount);
  isCandidate = (lit) => Math.abs(lit) <= this.board.data.cells.length * this.digitCount;
  cited = ([words, ...lits]) => ({ words: this.trace.words[words], lits });

  /** A literal in words. One from another encoding may be words already. */
  say(lit) {
    if (typeof lit === "string") return lit;
    const variable = Math.abs(lit);
    const name = this.isCandidate(lit)
      ? `${this.board.name(this.cellOf(lit))}=${this.board.data.symbols[(variable - 1) % this.digitCount]}`
      : (this.trace.names[variable] ?? `auxiliary variable ${variable}`);
    return lit > 0 ? name : `not ${name}`;
  }

  add(frame) {
    this.frames.push({ stage: this.stage, ...frame });
  }

  unit({ lit, by }) {
    const clause = this.cited(by);
    const minor = !(lit > 0 && this.isCandidate(lit)) && !/^(learned|blocking) clause/.test(clause.words);
    return { headline: this.say(lit), words: `The clause “${clause.words}” has one literal left, which must be true.`, clause, unit: lit, minor };
  }

  falsified(by) {
    const clause = this.cited(by);
    return { headline: "Contradiction", words: `Every literal of the clause “${clause.words}” is false.`, clause };
  }

  propagation() {
    const { trace } = this;
    const clues = trace.steps.findLastIndex((step) => step.clue) + 1;
    const end = trace.stalledAfter ?? trace.steps.length;
    const auxiliary = Object.values(trace.names).some((name) => name.startsWith("[")) ? " The variant rules use auxiliary variables, whose meanings stand in square brackets." : "";
    this.stage = "Clauses";
    const words = `${counted(trace.variables, "variable")} and ${counted(trace.clauses, "clause")} state this puzzle. ${ABOUT_ENCODINGS[trace.encoding]}${auxiliary}`;
    this.add({ headline: `The ${trace.encoding} encoding`, words, steps: clues, families: trace.families });

    this.stage = "Propagation";
    for (let at = clues; at < end; at++) this.add({ ...this.unit(trace.steps[at]), steps: at + 1 });
    const outcome = { steps: end, endsPropagation: true };
    if (trace.stalledAfter !== null) {
      const next = trace.search ? "The only way on is to decide a literal, and to take that back if it fails." : "The next stage supposes each candidate in turn, to see if propagation refutes it.";
      this.add({ ...outcome, headline: "Propagation stalls", words: `No clause has just one literal left, and ${counted(trace.openAtStall, "cell")} are still open. ${next}` });
    } else if (trace.conflict) {
      this.add({ ...outcome, ...this.falsified(trace.conflict) });
    } else {
      this.add({ ...outcome, headline: "Propagation fills the grid", words: "Every cell was forced, so there can be no other grid. What remains is to confirm that this one makes every clause true." });
    }
    for (const { encoding, lit, words, lits } of trace.missed) {
      const other = encoding === trace.encoding ? "With all its families, this encoding" : `The ${encoding} encoding`;
      const loss = lit > 0 ? "So that cell stays open here." : "So that candidate is still open here.";
      this.add({
        steps: end, headline: `Missed: ${this.say(lit)}`, clause: { lits, isForeign: true }, unit: lit,
        words: `${other} finds this by propagation, from its clause “${words}”. These clauses do not get there. ${loss}`,
      });
    }
  }

  probingAndLoop() {
    const { trace } = this;
    const start = trace.stalledAfter ?? trace.steps.length;
    this.stage = "Failed literals";
    for (let at = start; at < trace.steps.length; at++) {
      const step = trace.steps[at];
      if (step.conflict) this.failure(step, at);
      else this.add({ ...this.unit(step), steps: at + 1 });
    }
    if (trace.stalledAfter !== null) {
      const steps = trace.steps.length;
      if (trace.conflict) this.add({ ...this.falsified(trace.conflict), steps });
      const words = "Failed literals settle many puzzles, but not all. The SAT loop settles any, so it starts again from where propagation stalled: find a model, forbid it, and ask for another.";
      this.add({ headline: steps > start ? "No more literals fail" : "No literal fails", words, steps });
    }
    this.stage = "SAT loop";
    for (const [round, { model, block }] of trace.rounds.entries()) {
      const words = block.length
        ? "This blocking clause forbids it. It need only name these placements, since propagation finds the rest of the model from them."
        : "Propagation found all of it, so its blocking clause is the empty clause, which nothing satisfies.";
      this.add({ steps: start, headline: `Round ${round + 1}: a model`, words, model, clause: { lits: block } });
    }
    const found = trace.rounds.length;
    if (Array.isArray(trace.ending)) {
      this.add({ steps: start, headline: `Round ${found + 1}: a model`, words: "The loop would go on like this.", model: trace.ending });
      this.verdict({ steps: start }, "Many solutions", `The puzzle has more than ${found} solutions.`);
    } else if (trace.ending === "timeout") {
      this.verdict({ steps: start }, "Out of time", "The time limit ran out, so the lesson is incomplete.");
    } else {
      this.refuted({ steps: start, model: found === 1 ? trace.rounds[0].model : undefined }, found, `Round ${found + 1} refutes the formula`);
    }
  }

  failure(step, at) {
    const supposed = this.say(-step.lit);
    if (step.chain) {
      let trail = { link: { lit: -step.lit } };
      const during = () => ({ steps: at, trail, aside: `supposing ${supposed}` });
      this.add({ ...during(), headline: `Suppose ${supposed}`, words: "Propagate, and see what follows.", unit: -step.lit });
      for (const link of step.chain) {
        trail = { link, before: trail };
        this.add({ ...during(), ...this.unit(link) });
      }
      this.add({ ...during(), ...this.falsified(step.conflict) });
    }
    const words = `${supposed} leads to a contradiction with “${this.cited(step.conflict).words}”, so it is false.`;
    this.add({ headline: this.say(step.lit), words, steps: at + 1, unit: step.lit });
  }

  verdict(state, headline, words) {
    this.stage = "Verdict";
    this.add({ ...state, headline, words });
  }

  /** The verdict once there are no more models than `found`. */
  refuted(state, found, because) {
    const { families, allFamilies = families } = this.trace;
    const [headline, words] =
      families.length < allFamilies.length ? [counted(found, "model"), "Some clauses are switched off, so a model need not be a solution."]
      : found === 0 ? ["No solution", "The puzzle has no solution."]
      : found === 1 ? ["Unique", "The puzzle has exactly one solution."]
      : [`${found} solutions`, `The puzzle has exactly ${found} solutions.`];
    this.verdict(state, headline, `${because}, so there is no ${found ? "other " : ""}model. ${words}`);
  }

  search() {
    const { trace } = this;
    const [steps, levels, isLive] = [trace.steps.length, [], "lastMove" in trace];
    let [trail, conflict, solved, conflicts, models] = [undefined, undefined, undefined, 0, 0];
    if (trace.conflict) return this.refuted({ steps }, 0, "The contradiction rests on no decision");
    this.stage = "Search";
    for (const [at, event] of trace.events.entries()) {
      const [lit, clause] = [event.literal, event.clause && { lits: event.clause }];
      const add = (frame) => this.add({ steps, trail, event: at, aside: `${trace.search.strategy.toUpperCase()}, level ${levels.length}`, ...frame });
      switch (event.event) {
        case "decide":
          levels.push(trail);
          trail = { link: { lit }, before: trail };
          add({ headline: `Decide ${event.says}`, words: "No clause forces this. It is a guess, and opens a new decision level.", unit: lit });
          break;
        case "conflict": {
          const next = trace.events[at + 1];
          conflict = event;
          const learned = next?.event === "learn" ? ` From it the solver learns: ${next.says}.` : "";
          add({ headline: `Conflict ${++conflicts}`, words: `Every literal of “${event.rule}” is false.${learned}`, clause, conflict, isConflict: true });
          break;
        }
        case "learn":
          add({ headline: `Add ${event.rule}`, words: `The literals just before the cut cannot all hold: ${event.says}.`, clause, conflict });
          break;
        case "backjump":
          trail = levels.splice(event.level)[0];
          add({ headline: `Back to level ${event.level}`, words: "All later decisions, and what they implied, are taken back." });
          break;
        case "flip":
          trail = { link: { lit, isFlip: true }, before: trail };
          add({ headline: event.says, words: `${this.say(-lit)} has failed, so its opposite holds here.`, unit: lit });
          break;
        case "model":
          solved = trail;
          add({ headline: `Model ${++models}`, words: "Every variable has a value, and every clause is true." });
          break;
        case "block":
          add({ headline: `Add ${event.rule}`, words: `It forbids this model, so that the search can look for another: ${event.says}.`, clause });
          break;
        case "refuted":
          return this.refuted({ steps, trail: models === 1 ? solved : undefined }, models, "The last conflict rests on no decision");
        default:
          trail = { link: event, before: trail };
          add(this.unit(event));
      }
    }
    const isFull = trace.stalledAfter === null || trace.events.at(-1)?.event === "block";
    if (isLive) {
      const words = !isFull ? "Pick an open candidate and decide it, or let the solver choose." : models ? `That is model ${models}. Let the solver look for another.` : "Every cell is filled. Let the solver check that this is a model.";
      this.add({ steps, trail, headline: "Your move", words, aside: `level ${levels.length}, ${counted(conflicts, "conflict")}`, isPresent: true });
    } else if (models > 1) {
      this.verdict({ steps, trail }, "Not unique", "The search has found a second model, so the puzzle has several solutions.");
    } else {
      this.add({ steps, trail, headline: "And so on", words: `The page stops here. The search was followed for ${counted(trace.search.conflicts, "conflict")}.` });
    }
  }

  /** By variable, the step that gives it its value in a frame. */
  assignment(frame) {
    const steps = new Map(this.trace.steps.slice(0, frame.steps).map((step) => [Math.abs(step.lit), step]));
    for (let node = frame.trail; node; node = node.before) steps.set(Math.abs(node.link.lit), { ...node.link, isTrial: true });
    for (const [cell, placed] of frame.model?.entries() ?? []) {
      for (const digit of range(this.digitCount)) {
        const variable = cell * this.digitCount + digit + 1;
        if (!steps.has(variable)) steps.set(variable, { lit: digit + 1 === placed ? variable : -variable, isInModel: true });
      }
    }
    return steps;
  }
}

