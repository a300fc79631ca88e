// The Play view: a player's own digits and pencil marks. Nothing is given away unless it is asked for.

import { byId, html, isSpokenFor, listItem, paragraph, refillFrom } from "lesson/dom.js";
import { capitalised, counted } from "lesson/words.js";
import { answers } from "playground/answers.js";
import { provisoOf } from "playground/document.js";
import { Keyboard, showPad } from "playground/entry.js";
import { told } from "playground/failure.js";
import { gameOf, withDigit, withHint, withMark } from "playground/game.js";
import { store } from "playground/store.js";

/** @import { Board, Contents, Figure } from "lesson/board.js" */
/** @import { Child } from "lesson/dom.js" */
/** @import { Emphasis, Game, Hint, Questions, Sheet } from "playground/questions.d.ts" */

/** @typedef {{ message: () => Child[], wrong?: number[], hint?: Hint }} Response */

/** @type {Record<Emphasis, string>} */
const KEY = {
  placed: "goes here",
  removed: "is ruled out",
  true: "is relied on",
  false: "would be false",
};

export class PlayView {
  /** @type {Sheet | undefined} */
  sheet;
  /** @type {Hint | undefined} The hint that is on screen. */
  #hint;
  #isPencilling = false;
  /** @type {Game | undefined} The game before the last key, for a key that lengthens its digit. */
  #beforeKey;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.keyboard = new Keyboard(board);
    byId("pencil").onclick = () => this.#togglePencil();
    byId("check").onclick = () => store.look({ asked: "check" });
    byId("hint").onclick = () => this.#hintOrTake();
  }

  #togglePencil() {
    this.#isPencilling = !this.#isPencilling;
    byId("pencil").setAttribute("aria-pressed", String(this.#isPencilling));
    byId("play-pad").classList.toggle("pencilling", this.#isPencilling);
  }

  #hintOrTake() {
    if (this.#hint && this.sheet) this.#commit(withHint(gameOf(this.sheet), this.#hint));
    else store.look({ asked: "hint" });
  }

  /** @param {Game} game */
  #commit(game) {
    const { games, document } = store.state;
    store.commit({ games: { ...games, [document.index]: game }, asked: null });
  }

  /**
   * @param {number | null} digit
   * @param {boolean} isMark
   * @param {Game} [before] The game to change, if it is not the present one.
   */
  #enter(digit, isMark, before) {
    const { sheet } = this;
    if (!sheet) return;
    const cells = this.board.selection.cells.filter((cell) => sheet.board.givens[cell] === null);
    this.#beforeKey = before ?? gameOf(sheet);
    if (cells.length === 0) return;
    const game = this.#beforeKey;
    const isPencilled = digit !== null && (isMark || cells.length > 1);
    const changed = isPencilled ? withMark(game, cells, digit) : withDigit(game, cells, digit);
    if (JSON.stringify(changed) !== JSON.stringify(gameOf(sheet))) this.#commit(changed);
  }

  onSelect() {
    this.keyboard.reset();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = this.keyboard.claim(event);
    const typed = key === null ? null : this.keyboard.read(key);
    if (typed === "erase" || typed === "blank") return this.#enter(null, false);
    if (typed) {
      // Some keyboards need Shift for the digits themselves.
      const isShifted = event.shiftKey && !this.sheet?.board.symbols.includes(event.key);
      const before = typed.replaces ? this.#beforeKey : undefined;
      return this.#enter(typed.digit, this.#isPencilling || isShifted, before);
    }
    const isOnBoard = event.target instanceof Element && event.target.closest("#board");
    if (event.key === " " && isOnBoard && !isSpokenFor(event)) {
      event.preventDefault();
      this.#togglePencil();
    }
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    const game = gameOf(sheet);
    const { asked } = store.state;
    const isFull = sheet.board.givens.every((given, cell) => (given ?? game.digits[cell]) !== null);
    const request = { document: store.state.document, ...game };
    /** @type {Response} */
    let response = { message: () => [] };
    let outcome;
    if (asked === "hint") {
      outcome = answers.get("hint", request);
      response = outcome?.failure ? response : ofHint(outcome?.value, sheet);
    } else if (asked === "check" || isFull) {
      outcome = answers.get("mistakes", request);
      if (outcome?.value) response = ofCheck(outcome.value, asked === "check", isFull, sheet);
    }
    const failure = outcome?.failure;
    refillFrom(byId("message"), [outcome, asked, sheet], () => {
      byId("play-scroll").scrollTop = 0;
      if (asked) byId("unapplied", HTMLDetailsElement).open = false;
      return failure ? told(failure) : response.message();
    });

    this.#hint = response.hint;
    byId("hint").textContent = response.hint ? "Take this step" : "Hint";
    showPad(byId("play-pad"), sheet.board.symbols, (digit) =>
      this.#enter(digit, this.#isPencilling),
    );
    refillFrom(byId("rules"), [sheet], () => sheet.rules.map(listItem));
    refillFrom(byId("further-rules"), [sheet], () => sheet.unapplied.map(listItem));
    byId("further-heading").hidden = sheet.unapplied.length === 0;
    this.#draw(sheet, game, response);
  }

  /**
   * @param {Sheet} sheet
   * @param {Game} game
   * @param {Response} response
   */
  #draw(sheet, game, { wrong = [], hint }) {
    const scene = hint?.scene;
    /** @type {(cell: number) => Contents} */
    const contents = (cell) => {
      const emphasised = scene?.emphasised.filter(([[own]]) => own === cell) ?? [];
      const isShaded = scene?.shaded.includes(cell);
      const given = sheet.board.givens[cell];
      if (given !== null) return { large: [{ digit: given, kind: "given" }], isShaded };
      const own = game.digits[cell];
      if (own !== null) {
        return {
          large: [{ digit: own, kind: wrong.includes(cell) ? "wrong" : "placed" }],
          isShaded,
        };
      }
      // A hint shows the candidates of just the cells that it is about.
      const pencilled = game.marks[cell].length ? game.marks[cell] : sheet.marks[cell];
      const isInHint = scene && (isShaded || emphasised.length > 0);
      /** @type {Figure[]} */
      const small = (isInHint ? scene.marks[cell] : pencilled).map((digit) => {
        const [, mark] = emphasised.findLast(([[, own]]) => own === digit) ?? [];
        return { digit, kind: isInHint || !game.marks[cell].length ? "open" : "placed", mark };
      });
      return { small, isShaded };
    };
    this.board.selection.mode = "many";
    this.board.setPuzzle(sheet.board);
    this.board.draw(contents, { arrows: scene?.arrows, caption: scene?.caption });
  }
}

/**
 * @param {Questions["hint"][1] | undefined} reply
 * @param {Sheet} sheet
 * @returns {Response}
 */
function ofHint(reply, sheet) {
  if (reply === undefined) return { message: () => [paragraph("Looking for a hint…")] };
  if ("open" in reply && reply.open === 0) return ofCheck([], true, true, sheet);
  if ("open" in reply) {
    const words = `There are several solutions${provisoOf(sheet)}, which differ in ${reply.open} cells.`;
    return { message: () => [html("h2", {}, "Logic ends here"), paragraph(words)] };
  }
  if ("wrong" in reply) return ofCheck(reply.wrong, true, false, sheet);
  const used = new Set(reply.scene.emphasised.map(([, emphasis]) => emphasis));
  const sample = (/** @type {Emphasis} */ emphasis) =>
    html("li", {}, html("i", { class: `as-${emphasis}` }), ` ${KEY[emphasis]}`);
  const reasons = html("ul", { class: "bullets" }, ...reply.because.map(listItem));
  return {
    hint: reply,
    message: () => [
      html("h2", {}, capitalised(reply.technique ?? "a deduction") + provisoOf(sheet)),
      html("p", { id: "hint-text" }, reply.text),
      html("ul", { class: "key" }, ...[...used].map(sample)),
      html("details", {}, html("summary", {}, "All that it rests on"), reasons),
    ],
  };
}

/**
 * @param {number[]} wrong
 * @param {boolean} isAsked
 * @param {boolean} isFull
 * @param {Sheet} sheet
 * @returns {Response}
 */
function ofCheck(wrong, isAsked, isFull, sheet) {
  const saying = (/** @type {string} */ headline, words = "") => ({
    message: () => [html("h2", {}, headline + provisoOf(sheet)), paragraph(words)],
  });
  if (wrong.length === 0) return saying(isFull ? "Solved" : "No wrong digit so far");
  if (!isAsked) return saying("Not right yet", "Check shows which digits are wrong.");
  return { ...saying(`${counted(wrong.length, "wrong digit")}`, "Struck out in red."), wrong };
}
