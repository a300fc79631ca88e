// Draws one frame of a story: its digits on the board, and its sentences and clause beside it.

import { holding } from "lesson/board.js";
import { byId, html, paragraph } from "lesson/dom.js";
import { byRules, grounds, trigger } from "lesson/reasons.js";
import { dimacs } from "lesson/vocabulary.js";
import { counted } from "lesson/words.js";

/** @import { Board, Contents, Figure, Mark } from "lesson/board.js" */
/** @import { Frame } from "lesson/frames.d.ts" */
/** @import { Story } from "lesson/story.js" */

/** The further literals of a longer clause are a click away. */
const MOST_LITERALS = 10;

export class Picture {
  /**
   * @param {Story} story
   * @param {Frame} frame
   */
  constructor(story, frame) {
    this.story = story;
    this.frame = frame;
    this.vocabulary = story.vocabulary;
    this.assignment = story.assignment(frame);
    const isOwn = frame.unit !== undefined && !frame.clauseIs;
    /** The step that the frame is about, if it is about one. */
    this.step = isOwn ? this.assignment.get(Math.abs(frame.unit ?? 0)) : undefined;
  }

  /**
   * Each digit of a cell, with what is known of it.
   * @param {number} cell
   * @returns {Figure[]}
   */
  figures(cell) {
    const { board } = this.vocabulary;
    return board.symbols.map((_, digit) => {
      // A given is drawn even where a contradiction came before its clause.
      if (board.givens[cell] === digit && this.story.trace.hasGivens) {
        return { digit, kind: "given" };
      }
      const step = this.assignment.get(this.vocabulary.variable(cell, digit));
      if (!step) return { digit, kind: "open" };
      if (step.lit < 0) return { digit, kind: "fallen" };
      return { digit, kind: step.isTrial ? "trial" : "placed" };
    });
  }

  /** By variable, the part that it plays in the frame's clause. */
  #marks() {
    const { lits = [], unit, clauseIs } = this.frame;
    const spent = lits.flatMap((lit) => (typeof lit === "number" && lit !== unit ? [lit] : []));
    /** @type {Map<number, Mark>} */
    const marks = new Map();
    for (const lit of clauseIs ? [] : spent) {
      const cause = trigger(this.assignment.get(Math.abs(lit)));
      if (cause && cause > 0) marks.set(cause, "cause");
    }
    for (const lit of spent) marks.set(Math.abs(lit), "spent");
    if (unit) marks.set(Math.abs(unit), "forced");
    return marks;
  }

  /**
   * @param {Board} board
   * @param {boolean} showsAllCandidates Whether filled cells show their false candidates too.
   */
  drawOn(board, showsAllCandidates) {
    const { frame, vocabulary } = this;
    const marks = this.#marks();
    const rules = this.step ? grounds(this.step, this.assignment, vocabulary).rules : [];
    const ruled = new Set([frame, ...rules].flatMap(({ cells }) => cells ?? []));
    const rival = new Set(frame.rival);

    /** @type {(cell: number) => Contents} */
    const contents = (cell) => {
      const all = this.figures(cell).map((figure) => {
        return { ...figure, mark: marks.get(vocabulary.variable(cell, figure.digit)) };
      });
      const large = all.filter(({ kind }) => kind !== "open" && kind !== "fallen");
      const others = all.filter(({ digit }) => rival.has(vocabulary.variable(cell, digit)));
      if (frame.rival && others.map(({ digit }) => digit).join() !== digitsOf(large)) {
        /** @type {Figure[]} */
        const second = others.map(({ digit }) => ({ digit, kind: "trial" }));
        return { ...holding([...large, ...second]), isShaded: true };
      }
      const small = all.filter((figure) => figure.mark && !large.includes(figure));
      const isShaded = ruled.has(cell) || all.some(({ mark }) => mark && mark !== "cause");
      const hasRoom = large.length > 0 && large.length + small.length <= (small.length > 1 ? 3 : 2);
      return hasRoom && !showsAllCandidates ? { large, small, isShaded } : { small: all, isShaded };
    };
    board.draw(contents, { caption: frame.headline });
  }

  /** Fills in the card of the step. */
  tell() {
    const { aside = "", headline, paragraphs, lits = [], clauseIs } = this.frame;
    const ruled = this.step && byRules(this.step, this.assignment, this.vocabulary);
    const all = ruled ? [`This ${ruled}.`, ...paragraphs] : paragraphs;
    byId("headline").textContent = headline;
    byId("aside").textContent = aside;
    byId("words").replaceChildren(...all.map(paragraph));

    const chips = lits.map((lit) => this.#chip(lit));
    const rest = chips.splice(MOST_LITERALS);
    const line = html("p", { class: "dimacs" }, `DIMACS: ${dimacs(lits)}`);
    const ending = this.frame.lits && clauseIs !== "foreign" ? [line] : [];
    const folded = html(
      "details",
      {},
      html("summary", {}, counted(rest.length, "more literal")),
      html("ul", {}, ...rest),
      ...(rest.length ? ending : []),
    );
    byId("clause").replaceChildren(html("ul", {}, ...chips), ...(rest.length ? [folded] : ending));
  }

  /** @param {number | string} lit */
  #chip(lit) {
    const name = typeof lit === "string" ? lit : this.vocabulary.say(lit);
    const kind = lit === this.frame.unit ? "as-forced" : "as-spent";
    return html("li", { class: kind }, name, html("small", {}, this.#valueOf(lit)));
  }

  /** @param {number | string} lit */
  #valueOf(lit) {
    if (lit === this.frame.unit) return "must be true";
    if (typeof lit === "string" || this.frame.clauseIs === "foreign") return "false there";
    if (this.frame.clauseIs === "new") return "false for now";
    const step = this.assignment.get(Math.abs(lit));
    if (step?.how === "model") return "false in this model";
    if (!this.vocabulary.isCandidate(lit)) return "false";
    const cause = lit < 0 ? -lit : trigger(step);
    return cause ? `false, as ${this.vocabulary.say(cause)}` : "false";
  }
}

/** @param {Figure[]} figures */
const digitsOf = (figures) => figures.map(({ digit }) => digit).join();
