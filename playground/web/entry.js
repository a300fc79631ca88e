// Entering digits into the selected cells, by keyboard or from a pad of buttons.

import { button, isSpokenFor, refillFrom } from "lesson/dom.js";
import { Typing, digitOf } from "lesson/typing.js";

/** @import { Board } from "lesson/board.js" */
/** @import { Typed } from "lesson/typing.js" */

const ERASERS = ["Backspace", "Delete"];
/** Each stands for an empty cell, unless it is a digit of the puzzle or part of one. */
const BLANKS = [".", "0"];

/**
 * @param {HTMLElement} pad
 * @param {string[]} symbols
 * @param {(digit: number | null) => void} enter `null` erases.
 */
export function showPad(pad, symbols, enter) {
  refillFrom(pad, symbols, () => [
    ...symbols.map((symbol, digit) => button(symbol, () => enter(digit), { "data-key": symbol })),
    button("⌫", () => enter(null), { "data-key": "erase", "aria-label": "Erase" }),
  ]);
}

export class Keyboard {
  #typing = new Typing();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  reset() {
    this.#typing.reset();
  }

  /**
   * Claims a key press that is meant for the selected cells, and returns its key.
   * @param {KeyboardEvent} event
   */
  claim(event) {
    const { data, selection } = this.board;
    if (!data || isSpokenFor(event) || event.ctrlKey || event.metaKey) return null;
    // With Shift, the key of a digit gives some sign, which depends on the keyboard.
    const isShifted = event.shiftKey && event.code.startsWith("Digit");
    const key = isShifted ? event.code.slice("Digit".length) : event.key;
    if (![...ERASERS, ...BLANKS].includes(key) && digitOf(key, data.symbols) < 0) return null;
    selection.adopt(event);
    if (selection.cells.length === 0) return null;
    event.preventDefault();
    return key;
  }

  /**
   * What a key that was claimed asks for: a digit, to erase, or to leave a blank and move on.
   * @param {string} key
   * @returns {Typed | "erase" | "blank"}
   */
  read(key) {
    const typed = this.#typing.take(key, this.board.data?.symbols ?? []);
    if (typed) return typed;
    this.#typing.reset();
    return ERASERS.includes(key) ? "erase" : "blank";
  }
}
