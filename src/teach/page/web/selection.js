// Which cells are selected, by mouse, finger or keyboard. Each cell is a button over the picture.

import { html } from "lesson/dom.js";

/** @import { BoardData } from "lesson/types.d.ts" */

/**
 * With `one`, a click picks a cell. With `many`, a drag selects several, and Shift or Ctrl adds to
 * them. With `collect`, every tap and drag adds, so that a finger can select cells that are apart.
 * @typedef {"one" | "many" | "collect"} Mode
 */
/** @typedef {{ x: number, y: number }} Point A place on the board, measured in cells. */

/** A drag takes a cell only this near to its middle, so that it can pass diagonally between two. */
const REACH = 0.42;

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class Selection {
  /** @type {number[]} In the order in which they were selected. */
  cells = [];
  /** @type {Mode} */
  mode = "one";
  /** @type {(clicked?: Point) => void} */
  onChange = () => {};
  /** Whether the arrow keys are left to the page, because the cell was picked with a pointer. */
  #leavesArrows = false;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {Map<string, number>} Each cell under its row and column. */
  #places = new Map();
  /** @type {Pick<BoardData, "rows" | "columns" | "cells">} */
  #board = { rows: 0, columns: 0, cells: [] };
  /** @type {Point | null} */
  #dragged = null;

  constructor() {
    this.element = html("div", { class: "cells" });
    this.element.onclick = (event) => this.#click(event);
    this.element.onkeydown = (event) => this.#press(event);
    this.element.onpointerdown = (event) => this.#beginDrag(event);
    this.element.onpointermove = (event) => this.#drag(event);
    this.element.onpointerup = this.element.onpointercancel = () => (this.#dragged = null);
    this.element.addEventListener("focusout", () => (this.#leavesArrows = false));
  }

  /**
   * Makes the buttons for a board, unless the last one had the same cells.
   * @param {BoardData} board
   */
  setBoard(board) {
    if (String(board.cells) === String(this.#board.cells)) return;
    this.#board = board;
    this.cells = [];
    this.#places = new Map(board.cells.map((place, cell) => [String(place), cell]));
    this.#buttons = board.cells.map(([row, column], cell) =>
      html("button", {
        type: "button",
        style: `grid-area: ${row} / ${column}`,
        tabindex: cell === 0 ? 0 : -1,
        "data-cell": cell,
      }),
    );
    this.element.style.gridTemplate = `repeat(${board.rows}, 1fr) / repeat(${board.columns}, 1fr)`;
    this.element.replaceChildren(...this.#buttons);
  }

  /** @param {string[]} labels What a screen reader says for each cell. */
  label(labels) {
    this.#buttons.forEach((button, cell) => button.setAttribute("aria-label", labels[cell]));
  }

  /**
   * @param {number[]} cells
   * @param {Point} [clicked]
   */
  set(cells, clicked) {
    this.cells = cells;
    this.paint();
    this.onChange(clicked);
  }

  /** Marks the selected cells. While they are collected for a rule, each shows its turn. */
  paint() {
    const turns = new Map(this.cells.map((cell, at) => [cell, at + 1]));
    this.element.dataset.mode = this.mode;
    this.#buttons.forEach((button, cell) => {
      button.classList.toggle("chosen", turns.has(cell));
      button.dataset.turn = String(turns.get(cell) ?? "");
    });
  }

  /**
   * Moves the keyboard to a cell. The board stays a single stop for the Tab key.
   * @param {number} cell
   */
  focus(cell) {
    this.#buttons.forEach((button, own) => (button.tabIndex = own === cell ? 0 : -1));
    this.#buttons[cell].focus();
  }

  /** @param {number} cell */
  goTo(cell) {
    this.focus(cell);
    this.set([cell]);
  }

  /**
   * Selects the cell that has the keyboard, if nothing is selected yet.
   * @param {KeyboardEvent} event
   */
  adopt(event) {
    const cell = cellOf(event);
    if (cell !== null && this.cells.length === 0) this.set([cell]);
  }

  /** @param {number} cell */
  #toggle(cell) {
    const others = this.cells.filter((own) => own !== cell);
    this.set(others.length < this.cells.length ? others : [...others, cell]);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const cell = cellOf(event);
    if (cell === null) return;
    const isByPointer = event.detail > 0;
    // In the other modes, a pointer has selected the cell as it went down.
    if (isByPointer && this.mode !== "one") return;
    this.focus(cell);
    this.#leavesArrows = isByPointer;
    if (this.mode === "collect") this.#toggle(cell);
    else this.set([cell], isByPointer ? this.#pointOf(event) : undefined);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const direction = DIRECTIONS[event.key];
    const from = cellOf(event);
    if (!direction || from === null || event.altKey) return;
    if (this.mode === "one" && this.#leavesArrows && direction[0] === 0) return;
    event.preventDefault();
    const to = this.#next(from, direction);
    this.focus(to);
    if (event.shiftKey && this.mode !== "one") this.set([...new Set([...this.cells, from, to])]);
    else if (this.mode !== "collect") this.set([to]);
  }

  /**
   * The next cell in a direction, beyond any gaps. At the edge it is the cell itself.
   * @param {number} cell
   * @param {[number, number]} direction
   */
  #next(cell, [down, right]) {
    const [row, column] = this.#board.cells[cell];
    for (let steps = 1; steps < Math.max(this.#board.rows, this.#board.columns); steps++) {
      const reached = this.#places.get(String([row + steps * down, column + steps * right]));
      if (reached !== undefined) return reached;
    }
    return cell;
  }

  /** @param {PointerEvent} event */
  #beginDrag(event) {
    const cell = cellOf(event);
    if (cell === null || this.mode === "one" || event.button !== 0) return;
    this.focus(cell);
    const adds = this.mode === "collect" || event.shiftKey || event.ctrlKey || event.metaKey;
    if (adds) this.#toggle(cell);
    else this.set([cell]);
    this.#dragged = this.cells.includes(cell) ? this.#pointOf(event) : null;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const from = this.#dragged;
    if (!from || event.buttons === 0) return;
    const to = this.#pointOf(event);
    this.#dragged = to;
    // A quick drag reports few points, so the way between them is followed in small steps.
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * 5);
    const cells = new Set(this.cells);
    for (let step = 1; step <= steps; step++) {
      const x = from.x + ((to.x - from.x) * step) / steps;
      const y = from.y + ((to.y - from.y) * step) / steps;
      const cell = this.#places.get(String([Math.ceil(y), Math.ceil(x)]));
      if (cell !== undefined && Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) < REACH) cells.add(cell);
    }
    if (cells.size > this.cells.length) this.set([...cells]);
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return {
      x: ((event.clientX - left) / width) * this.#board.columns,
      y: ((event.clientY - top) / height) * this.#board.rows,
    };
  }
}

/**
 * The cell at which an event happened, if it happened at one.
 * @param {Event} event
 */
export function cellOf(event) {
  const cell = event.target instanceof HTMLElement ? event.target.dataset.cell : undefined;
  return cell === undefined ? null : Number(cell);
}
