// Turns key presses into digits. On a large grid a digit may take two keys, as 12 does.

/** For so many milliseconds, another key may still belong to the same digit. */
const PATIENCE = 1500;

/**
 * @typedef {object} Typed
 * @property {number} digit
 * @property {boolean} replaces Whether it takes the place of the digit before, as 12 does of 1.
 * @property {boolean} follows Whether the digit before had been waiting for a key that never came.
 * @property {boolean} mayGoOn Whether another key could still make it longer.
 */

/**
 * The digit that a text stands for, or -1.
 * @param {string} text
 * @param {string[]} symbols
 */
export function digitOf(text, symbols) {
  // Some puzzles use both cases of a letter, so an exact match comes first.
  if (symbols.includes(text)) return symbols.indexOf(text);
  return symbols.findIndex((symbol) => symbol.toLowerCase() === text.toLowerCase());
}

export class Typing {
  #pending = "";
  #since = 0;

  reset() {
    this.#pending = "";
  }

  /**
   * @param {string} key
   * @param {string[]} symbols
   * @returns {Typed | null}
   */
  take(key, symbols) {
    const pending = performance.now() - this.#since < PATIENCE ? this.#pending : "";
    const replaces = pending !== "" && symbols.includes(pending + key);
    const text = replaces ? pending + key : key;
    const digit = digitOf(text, symbols);
    if (digit < 0) return null;
    const mayGoOn = symbols.some((symbol) => symbol !== text && symbol.startsWith(text));
    this.#pending = mayGoOn ? text : "";
    this.#since = performance.now();
    return { digit, replaces, follows: pending !== "" && !replaces, mayGoOn };
  }
}
