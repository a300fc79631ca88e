// The grid with its digits. The library draws the lines and the rules, and this adds whatever changes.
//
// Cells and digits count from 0, and holes do not count.
// A digit to draw is { digit, kind, mark }: `kind` is a class that
// says what the digit is, and `mark` one that says what part it plays in the current clause.

/** On a larger grid, small digits could not be read, and there would be too many to draw quickly. */
const LARGEST_WITH_CANDIDATES = 25;

class Board {
  /** With `onPick`, each cell is a button, and the arrow keys move between them. */
  constructor(host, label, onPick) {
    Object.assign(this, { host, label, onPick, chosen: null });
  }

  name(cell) {
    const [row, column] = this.data.cells[cell];
    return `r${row}c${column}`;
  }

  /** The cell in a row and column, each counted from 1, or -1. */
  cellAt(row, column) {
    return this.data.cells.findIndex(([ownRow, ownColumn]) => ownRow === row && ownColumn === column);
  }

  /** The next cell in a direction, beyond any holes. At the edge it is the cell itself. */
  next(cell, down, right) {
    const [row, column] = this.data.cells[cell];
    const reached = range(Math.max(this.data.rows, this.data.columns)).map((steps) => this.cellAt(row + (steps + 1) * down, column + (steps + 1) * right));
    return reached.find((other) => other >= 0) ?? cell;
  }

  /** The cell of the first name such as r4c7 in a text, or -1. */
  cellIn(text) {
    const [, row, column] = /(?<![a-z]\.)r(\d+)c(\d+)/.exec(text) ?? [];
    return row ? this.cellAt(Number(row), Number(column)) : -1;
  }

  setPuzzle(data) {
    const isSameFrame = this.data?.markup === data.markup;
    Object.assign(this, { data, side: data.width / data.columns });
    if (isSameFrame) return;
    const before = data.margin + 0.4 * this.side;
    const width = before + data.width + data.margin;
    const height = before + data.height + data.margin;
    const across = 0.22 * this.side - before;
    const label = (x, y, line) => this.text(x, y, 0.3 * this.side, "label", line + 1);
    const labels = [
      ...range(data.columns).map((line) => label((line + 0.5) * this.side, across, line)),
      ...range(data.rows).map((line) => label(across, (line + 0.5) * this.side, line)),
    ];
    // The library has escaped whatever text the markup holds.
    const rules = Object.assign(svg("g", {}), { innerHTML: data.markup });
    [this.shading, this.digits] = [svg("g", {}), svg("g", { class: "digits" })];
    const viewBox = `${-before} ${-before} ${width} ${height}`;
    const picture = svg("svg", { viewBox, "aria-hidden": true }, this.shading, rules, ...labels, this.digits);
    const sheet = html("div", { class: "sheet", role: this.onPick ? "group" : "img", "aria-label": this.label }, picture);
    if (this.onPick) {
      const inset = [before / height, data.margin / width, data.margin / height, before / width].map((share) => `${100 * share}%`).join(" ");
      // A cell must stay large enough for a finger, so a large grid scrolls sideways.
      sheet.style.minWidth = `${(24.5 * width) / this.side}px`;
      sheet.append(this.cellButtons(`inset: ${inset}; grid-template: repeat(${data.rows}, 1fr) / repeat(${data.columns}, 1fr)`));
    }
    this.chosen = null;
    this.host.replaceChildren(html("div", { class: "board" }, sheet), html("p", { class: "aside" }, data.legend.join(" · ")));
  }

  cellButtons(style) {
    this.buttons = this.data.cells.map(([row, column], cell) =>
      html("button", { type: "button", style: `grid-area: ${row} / ${column}`, tabindex: cell ? -1 : 0, "data-cell": cell, onclick: () => this.choose(cell) }),
    );
    const onkeydown = (event) => {
      const [down, right] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key] ?? [];
      if (down === undefined || event.altKey) return;
      event.preventDefault();
      this.choose(this.next(Number(event.target.dataset.cell), down, right));
    };
    return html("div", { class: "cells", style, onkeydown }, ...this.buttons);
  }

  /** Picks a cell, or with null none. The board stays a single stop for the Tab key. */
  choose(cell) {
    this.buttons[cell ?? this.chosen]?.focus({ preventScroll: true });
    this.buttons.forEach((button, own) => {
      button.classList.toggle("chosen", own === cell);
      if (cell !== null) button.tabIndex = own === cell ? 0 : -1;
    });
    this.chosen = cell;
    this.onPick(cell);
    this.buttons[cell]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** The digit that a key stands for in this puzzle, or -1. */
  digitFor(key) {
    return this.data.symbols.findIndex((symbol) => symbol.toLowerCase() === key.toLowerCase());
  }

  text(x, y, height, kind, content) {
    return svg("text", { x, y: y + 0.36 * height, "font-size": height, class: kind }, content);
  }

  digit(x, y, height, { digit, kind, mark }) {
    const reach = 0.58 * height;
    const parts = [this.text(x, y, height, kind, this.data.symbols[digit])];
    if (kind === "fallen") parts.push(svg("path", { d: `M${x - 0.6 * reach} ${y + 0.7 * reach}l${1.2 * reach} ${-1.4 * reach}`, class: "stroke" }));
    if (mark === "spent") parts.unshift(svg("rect", { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach, class: "mark spent" }));
    else if (mark) parts.unshift(svg("circle", { cx: x, cy: y, r: 1.08 * reach, class: `mark ${mark}` }));
    return parts;
  }

  /** `contents(cell)` gives its `large` digits, its `small` ones, and whether it `isShaded`. */
  draw(contents) {
    const perRow = Math.ceil(Math.sqrt(this.data.symbols.length));
    // Among rules the small digits sit lower and closer, which leaves room for totals and dots.
    const [share, drop] = this.data.hasRules ? [0.66, 0.07 * this.side] : [0.88, 0];
    const pitch = (share * this.side) / Math.max(perRow, 3);
    const offset = (position) => (position - (perRow - 1) / 2) * pitch;
    const [digits, shading] = [new DocumentFragment(), new DocumentFragment()];
    const sentences = this.data.cells.map(([row, column], cell) => {
      const { large = [], small = [], isShaded } = contents(cell);
      const [x, y] = [column, row].map((line) => (line - 0.5) * this.side);
      if (isShaded) shading.append(svg("rect", { x: x - this.side / 2, y: y - this.side / 2, width: this.side, height: this.side, class: "shaded" }));
      const height = (this.side * (small.length ? 0.5 : 0.6)) / Math.max(1, 0.7 * large.length);
      const aside = small.length ? -0.14 * this.side : 0;
      large.forEach((each, k) => digits.append(...this.digit(x + aside + (k - (large.length - 1) / 2) * 0.95 * height, y + drop / 2, height, each)));
      for (const [k, each] of this.data.columns <= LARGEST_WITH_CANDIDATES ? small.entries() : []) {
        const [right, down] = large.length ? [0.3 * this.side, (k - 0.5) * 0.34 * this.side] : [each.digit % perRow, Math.floor(each.digit / perRow)].map(offset);
        digits.append(...this.digit(x + right, y + drop + down, 0.86 * pitch, each));
      }
      const spelt = (list) => list.filter(({ kind }) => kind !== "fallen").map(({ digit }) => this.data.symbols[digit]).join(" ");
      return `${this.name(cell)}: ${spelt(large) || (spelt(small) ? `may be ${spelt(small)}` : "empty")}`;
    });
    this.digits.replaceChildren(digits);
    this.shading.replaceChildren(shading);
    this.buttons?.forEach((button, cell) => button.setAttribute("aria-label", sentences[cell]));
  }
}

