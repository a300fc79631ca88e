// A player's digits and pencil marks, and the moves that change them.

import { store } from "playground/store.js";

/** @import { Game, Hint, Sheet } from "playground/questions.d.ts" */

/**
 * The game on the puzzle that is on screen. It starts from a saved game, if the file is one.
 * @param {Sheet} sheet
 * @returns {Game}
 */
export function gameOf({ board: { givens }, savedGame }) {
  const { games, document } = store.state;
  const game = games[document.index] ?? { ...savedGame, conclusions: [] };
  return {
    // A setter may since have put a given where the player had a digit.
    digits: givens.map((given, cell) => (given === null ? (game.digits?.[cell] ?? null) : null)),
    marks: givens.map((_, cell) => game.marks?.[cell] ?? []),
    conclusions: game.conclusions,
  };
}

/**
 * Writes a digit. Erasing takes the digits of the cells, or else their pencil marks.
 * @param {Game} game
 * @param {number[]} cells
 * @param {number | null} digit
 * @returns {Game}
 */
export function withDigit(game, cells, digit) {
  const hadDigit = cells.some((cell) => game.digits[cell] !== null);
  const losesMarks = (/** @type {number} */ cell) =>
    digit === null && !hadDigit && cells.includes(cell);
  return {
    digits: game.digits.map((own, cell) => (cells.includes(cell) ? digit : own)),
    marks: game.marks.map((own, cell) => (losesMarks(cell) ? [] : own)),
    // What is taken off the board must be open to hints again.
    conclusions: hadDigit || digit === null ? [] : game.conclusions,
  };
}

/**
 * Pencils a digit into the empty cells, or rubs it out if all of them have it.
 * @param {Game} game
 * @param {number[]} cells
 * @param {number} digit
 * @returns {Game}
 */
export function withMark(game, cells, digit) {
  const empty = cells.filter((cell) => game.digits[cell] === null);
  const isEverywhere = empty.every((cell) => game.marks[cell].includes(digit));
  const marks = game.marks.map((own, cell) => {
    if (!empty.includes(cell)) return own;
    const others = own.filter((other) => other !== digit);
    return isEverywhere ? others : [...others, digit].sort((a, b) => a - b);
  });
  return { ...game, marks };
}

/**
 * Takes a hint's step. An unmarked cell that loses a candidate gets the others as pencil marks.
 * @param {Game} game
 * @param {Hint} hint
 * @returns {Game}
 */
export function withHint(game, { scene, conclusions }) {
  const digits = [...game.digits];
  const marks = [...game.marks];
  // A player's own marks only ever lose digits.
  const left = scene.marks.map((all, cell) => (marks[cell].length ? marks[cell] : all));
  for (const [[cell, digit], emphasis] of scene.emphasised) {
    if (emphasis === "placed") digits[cell] = digit;
    if (emphasis === "removed")
      marks[cell] = left[cell] = left[cell].filter((own) => own !== digit);
  }
  return { digits, marks, conclusions: [...game.conclusions, ...conclusions] };
}
