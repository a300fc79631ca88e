// Says what the numbers of a trace stand for.

import { cellName } from "lesson/board.js";

/** @import { BoardData, Cited, Saying, Trace } from "lesson/types.d.ts" */

/** @typedef {Saying & { lits: number[] }} Clause */

export class Vocabulary {
  /**
   * @param {BoardData} board
   * @param {Trace} trace
   */
  constructor(board, trace) {
    this.board = board;
    this.trace = trace;
  }

  /**
   * @param {number} cell
   * @param {number} digit
   */
  variable(cell, digit) {
    return cell * this.board.symbols.length + digit + 1;
  }

  /** @param {number} lit */
  isCandidate(lit) {
    return Math.abs(lit) <= this.board.cells.length * this.board.symbols.length;
  }

  /** @param {number} lit */
  cell(lit) {
    return Math.floor((Math.abs(lit) - 1) / this.board.symbols.length);
  }

  /** @param {number} lit */
  digit(lit) {
    return (Math.abs(lit) - 1) % this.board.symbols.length;
  }

  /**
   * Such as "r4c7=2" or "not r4c7=2".
   * @param {number} lit
   */
  say(lit) {
    const name = this.isCandidate(lit)
      ? `${cellName(this.board, this.cell(lit))}=${this.board.symbols[this.digit(lit)]}`
      : this.trace.names[Math.abs(lit)];
    return lit > 0 ? name : `not ${name}`;
  }

  /**
   * @param {Cited} cited
   * @returns {Clause}
   */
  clause([saying, ...lits]) {
    return { ...this.trace.sayings[saying], lits };
  }
}

/**
 * A clause as it is called inside a sentence.
 * @param {Saying} clause
 */
export function mention({ kind, words }) {
  if (kind === "added") return words;
  return kind === "rule" ? `a clause of “${words}”` : `the clause “${words}”`;
}

/** @param {(number | string)[]} lits */
export const dimacs = (lits) => [...lits, 0].join(" ");
