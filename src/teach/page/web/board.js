// The board with its digits. The library draws the lines and the rules, and this adds what changes.

import { byId, html, svg } from "lesson/dom.js";
import { Selection } from "lesson/selection.js";

/** @import { Point } from "lesson/selection.js" */
/** @import { BoardData } from "lesson/types.d.ts" */

/**
 * @typedef {object} Figure A digit to draw.
 * @property {number} digit
 * @property {"given" | "placed" | "trial" | "open" | "fallen" | "wrong" | "off"} kind
 * @property {Mark} [mark]
 */
/**
 * The part that a digit plays in a clause, or else in a hint.
 * @typedef {"forced" | "spent" | "cause" | "placed" | "removed" | "true" | "false"} Mark
 */
/** @typedef {{ large?: Figure[], small?: Figure[], isShaded?: boolean }} Contents */
/** @typedef {[cell: number, digit: number]} Candidate */
/** @typedef {Figure & Point & { size: number }} Placed A figure at its place, measured in cells. */

/** With more digits, the small ones could not be read, and would be too many to draw quickly. */
const MOST_SMALL_DIGITS = 25;
/** A board with more columns can be zoomed into. */
const MOST_COLUMNS_UNZOOMED = 12;
/** Room above and left of the board for the numbers of its rows and columns, measured in cells. */
const LABEL_ROOM = 0.4;

export class Board {
  /** @type {BoardData | null} */
  data = null;
  selection = new Selection();
  /** What was last drawn, so that it can be saved as a picture. */
  shown = {
    /** @type {Contents[]} */
    cells: [],
    /** @type {[Candidate, Candidate][]} */
    arrows: [],
    caption: "",
  };
  /** @type {Placed[][]} */
  #placed = [];
  #shading = svg("g", {});
  #frame = svg("g", {});
  #digits = svg("g", {});
  #picture = svg("svg", { "aria-hidden": true }, this.#shading, this.#frame, this.#digits);
  #sheet = html("div", { class: "sheet", role: "group", "aria-label": "The board", hidden: "" });

  constructor() {
    this.#sheet.append(this.#picture, this.selection.element);
    byId("board").append(this.#sheet);
    byId("zoom").onclick = () => this.#zoom(!byId("board").classList.contains("zoomed"));
  }

  /** @param {BoardData | null} data */
  setPuzzle(data) {
    if (data === this.data) return;
    this.data = data;
    this.#sheet.hidden = !data;
    byId("legend").textContent = data?.legend.join(" · ") ?? "";
    const isLarge = (data?.columns ?? 0) > MOST_COLUMNS_UNZOOMED;
    byId("zoom").hidden = !isLarge;
    if (!isLarge) this.#zoom(false);
    if (!data) return;

    const side = data.width / data.columns;
    const before = data.margin + LABEL_ROOM * side;
    const width = before + data.width + data.margin;
    const height = before + data.height + data.margin;
    this.#picture.setAttribute("viewBox", `${-before} ${-before} ${width} ${height}`);
    this.#sheet.style.setProperty("--ratio", String(width / height));
    this.#sheet.style.setProperty("--cells-across", String(width / side));
    const shares = [before / height, data.margin / width, data.margin / height, before / width];
    this.selection.element.style.inset = shares.map((share) => `${100 * share}%`).join(" ");
    this.selection.setBoard(data);

    // The library has escaped whatever text the markup holds.
    this.#frame.innerHTML = data.markup;
    const across = 0.22 * side - before;
    for (let column = 1; column <= data.columns; column++) {
      this.#frame.append(text((column - 0.5) * side, across, 0.3 * side, "label", String(column)));
    }
    for (let row = 1; row <= data.rows; row++) {
      this.#frame.append(text(across, (row - 0.5) * side, 0.3 * side, "label", String(row)));
    }
  }

  /** @param {boolean} isZoomed */
  #zoom(isZoomed) {
    byId("board").classList.toggle("zoomed", isZoomed);
    byId("zoom").textContent = isZoomed ? "Show all" : "Zoom in";
  }

  /**
   * @param {(cell: number) => Contents} contentsOf
   * @param {{ arrows?: [Candidate, Candidate][], caption?: string }} more
   */
  draw(contentsOf, { arrows = [], caption = "" } = {}) {
    const { data } = this;
    if (!data) return;
    const side = data.width / data.columns;
    const cells = data.cells.map((_, cell) => contentsOf(cell));
    this.shown = { cells, arrows, caption };
    this.#placed = cells.map((contents, cell) => place(data, cell, contents));

    const shading = new DocumentFragment();
    const digits = new DocumentFragment();
    for (const [from, to] of arrows) {
      digits.append(arrow(smallPlace(data, from), smallPlace(data, to), side));
    }
    data.cells.forEach(([row, column], cell) => {
      const corner = { x: (column - 1) * side, y: (row - 1) * side };
      if (cells[cell].isShaded) {
        shading.append(svg("rect", { ...corner, width: side, height: side, class: "shaded" }));
      }
      for (const figure of this.#placed[cell]) digits.append(...drawn(figure, data.symbols, side));
    });
    this.#shading.replaceChildren(shading);
    this.#digits.replaceChildren(digits);
    this.selection.label(cells.map((contents, cell) => spoken(data, cell, contents)));
    this.selection.paint();
  }

  /**
   * The digit of a cell that is drawn nearest to a point, if the cell shows any.
   * @param {number} cell
   * @param {Point} point
   */
  digitNear(cell, point) {
    const distance = (/** @type {Point} */ { x, y }) => Math.hypot(x - point.x, y - point.y);
    return this.#placed[cell].toSorted((a, b) => distance(a) - distance(b)).at(0)?.digit;
  }
}

/**
 * @param {BoardData} board
 * @param {number} cell
 */
export function cellName(board, cell) {
  const [row, column] = board.cells[cell];
  return `r${row}c${column}`;
}

/**
 * The contents of a cell that holds any number of digits, as it may in a model of faulty clauses.
 * @param {Figure[]} figures
 * @returns {Contents}
 */
export const holding = (figures) => (figures.length > 2 ? { small: figures } : { large: figures });

/**
 * Where a small digit stands. Among rules they sit lower and closer, which leaves room for totals.
 * @param {BoardData} board
 * @param {Candidate} candidate
 */
function smallPlace(board, [cell, digit]) {
  const [row, column] = board.cells[cell];
  const perRow = Math.ceil(Math.sqrt(board.symbols.length));
  const pitch = (board.hasRules ? 0.68 : 0.88) / Math.max(perRow, 3);
  const offset = (/** @type {number} */ position) => (position - (perRow - 1) / 2) * pitch;
  return {
    x: column - 0.5 + offset(digit % perRow),
    y: row - 0.5 + offset(Math.floor(digit / perRow)) + (board.hasRules ? 0.07 : 0),
    size: 0.88 * pitch,
  };
}

/**
 * @param {BoardData} board
 * @param {number} cell
 * @param {Contents} contents
 * @returns {Placed[]}
 */
function place(board, cell, { large = [], small = [] }) {
  const [row, column] = board.cells[cell];
  const size = (small.length ? 0.5 : 0.6) / Math.max(1, 0.7 * large.length);
  const middle = column - 0.5 - (small.length ? 0.14 : 0);
  const placed = large.map((figure, at) => {
    const x = middle + (at - (large.length - 1) / 2) * 0.95 * size;
    return { ...figure, x, y: row - 0.5 + (board.hasRules ? 0.035 : 0), size };
  });
  if (board.symbols.length > MOST_SMALL_DIGITS) return placed;
  small.forEach((figure, at) => {
    const usual = smallPlace(board, [cell, figure.digit]);
    const besideLarge = { x: column - 0.2, y: row - 0.62 + 0.34 * at };
    placed.push({ ...figure, ...usual, ...(large.length ? besideLarge : {}) });
  });
  return placed;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} kind
 * @param {string} content
 */
function text(x, y, size, kind, content) {
  return svg("text", { x, y: y + 0.36 * size, "font-size": size, class: kind }, content);
}

/**
 * @param {Placed} figure
 * @param {string[]} symbols
 * @param {number} side
 */
function drawn(figure, symbols, side) {
  const { kind, mark } = figure;
  const x = figure.x * side;
  const y = figure.y * side;
  const reach = 0.58 * figure.size * side;
  /** @type {SVGElement[]} */
  const parts = [];
  if (mark === "spent" || mark === "placed" || mark === "removed") {
    const square = { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
    parts.push(svg("rect", { ...square, class: `mark as-${mark}` }));
  } else if (mark) {
    parts.push(svg("circle", { cx: x, cy: y, r: 1.08 * reach, class: `mark as-${mark}` }));
  }
  parts.push(text(x, y, figure.size * side, kind, symbols[figure.digit]));
  if (kind === "fallen" || kind === "wrong") {
    const d = `M${x - 0.6 * reach} ${y + 0.7 * reach}l${1.2 * reach} ${-1.4 * reach}`;
    parts.push(svg("path", { d, class: "stroke" }));
  }
  return parts;
}

/**
 * @param {Point & { size: number }} from
 * @param {Point} to
 * @param {number} side
 */
function arrow(from, to, side) {
  const clearance = (0.7 * from.size) / Math.hypot(to.x - from.x, to.y - from.y);
  const at = (/** @type {number} */ share) =>
    `${(from.x + share * (to.x - from.x)) * side} ${(from.y + share * (to.y - from.y)) * side}`;
  const d = clearance < 0.4 ? `M${at(clearance)}L${at(1 - clearance)}` : "";
  return svg("path", { d, class: "arrow", "marker-end": "url(#arrowhead)" });
}

/**
 * @param {BoardData} board
 * @param {number} cell
 * @param {Contents} contents
 */
function spoken(board, cell, { large = [], small = [] }) {
  const spelt = (/** @type {Figure[]} */ figures) =>
    figures
      .filter(({ kind }) => kind !== "fallen" && kind !== "off")
      .map(({ digit, kind }) => board.symbols[digit] + (kind === "wrong" ? ", wrong" : ""))
      .join(" ");
  const possible = spelt(small) ? `may be ${spelt(small)}` : "empty";
  return `${cellName(board, cell)}: ${spelt(large) || possible}`;
}
