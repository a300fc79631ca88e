// Explains each term of SAT solving where a student first meets it.

import { byId, html, refillFrom } from "lesson/dom.js";

/** @typedef {[name: string, pattern: RegExp, meaning: string]} Term */

/** @type {Term[]} */
const TERMS = [
  ["Variable", /\bvariable/i, "A statement that is true or false, such as r4c7=2."],
  ["Literal", /\bliteral/i, "A variable, or its opposite: r4c7=2, or not r4c7=2."],
  ["Clause", /\bclause/i, "A list of literals, of which at least one must be true."],
  ["Encoding", /\bencoding/i, "A way to state the rules as clauses. All of them are the formula."],
  ["Candidate", /\bcandidate/i, "A digit in a cell. Each has a variable of its own."],
  ["Auxiliary variable", /\bauxiliary/i, "A variable for some other fact, such as a partial sum."],
  ["House", /\bhouse/i, "A row, a column or a box: cells in which no digit repeats."],
  [
    "Unit propagation",
    /\bpropagat/i,
    "If all but one of a clause's literals are false, make the last one true, and repeat.",
  ],
  ["DIMACS", /DIMACS/, "Clauses as solvers read them: a number for each literal, and then 0."],
  ["Failed literal", /\bfailed literal/i, "One from which propagation reaches a false clause."],
  ["Model", /\bmodel/i, "A value for each variable, such that every clause is true."],
  ["Blocking clause", /\bblocking clause/i, "A clause that is added to forbid one known model."],
  ["To refute", /\brefut/i, "To show that something leads to a false clause in every case."],
  [
    "Decision",
    /\bdeci(sion|de)/i,
    "A guess: a literal that is made true though nothing forces it.",
  ],
  [
    "Level",
    /\blevel/i,
    "The number of decisions in force when a literal got its value. Level 0 rests on none.",
  ],
  ["Conflict", /\bconflict/i, "A clause whose literals have all become false."],
  ["DPLL", /DPLL/, "A search that, after a conflict, tries the opposite of its latest decision."],
  [
    "CDCL",
    /CDCL/,
    "Conflict-driven clause learning: a search that adds a clause after each conflict, so that " +
      "it never makes the same mistake twice.",
  ],
  [
    "Implication graph",
    /\bimplication graph/i,
    "The true literals that led to a conflict. The arrows into one come from those that forced it.",
  ],
  [
    "First UIP",
    /UIP/,
    "A unique implication point is a literal that every path from the latest decision to the " +
      "conflict goes through. The first is the one nearest to the conflict.",
  ],
  [
    "Cut",
    /\bcut\b/i,
    "A line through the graph, with the conflict on one side and the decisions on the other. The " +
      "literals whose arrows cross it are enough to cause the conflict.",
  ],
  ["Backjump", /\bbackjump/i, "Going back by as many levels at once as a learned clause allows."],
];

export class Glossary {
  /** @type {Set<Term>} Those that an earlier frame has explained. */
  #known = new Set();
  /** @type {Set<Term>} Those that the present frame explains. */
  #fresh = new Set();

  /**
   * Ends each card with the terms that are new in it. The others are a click away.
   * @param {Element[]} cards
   * @param {boolean} isNextFrame
   */
  explain(cards, isNextFrame) {
    if (isNextFrame) this.#fresh.forEach((term) => this.#known.add(term));
    this.#fresh.clear();
    /** @type {Set<Term>} */
    const recurring = new Set();
    for (const card of cards) {
      const list = card.querySelector(".terms") ?? card.appendChild(html("dl", { class: "terms" }));
      const others = [...card.children].filter((part) => part !== list);
      const text = others
        .map((part) => (part instanceof HTMLElement ? part.innerText : ""))
        .join(" ");
      const used = TERMS.filter((term) => term[1].test(text) && !this.#fresh.has(term));
      const fresh = used.filter((term) => !this.#known.has(term));
      for (const term of used) (fresh.includes(term) ? this.#fresh : recurring).add(term);
      refillFrom(list, fresh, () => fresh.map(entry));
    }
    refillFrom(byId("old-terms"), [...recurring], () => [...recurring].map(entry));
    byId("old-terms-box").hidden = recurring.size === 0;
  }
}

/** @param {Term} term */
function entry([name, , meaning]) {
  return html("div", {}, html("dt", {}, name), html("dd", {}, meaning));
}
