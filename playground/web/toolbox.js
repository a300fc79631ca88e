// What a setter adds clues with. The library lists the tools, and writes each one's line, so nothing
// here knows any rule.

import { byId, html, isSpokenFor, refillFrom } from "lesson/dom.js";
import { cellOf } from "lesson/selection.js";
import { editing, givenOf, unusedLineKey } from "playground/document.js";
import { ask } from "playground/engine.js";
import { Keyboard, showPad } from "playground/entry.js";
import { told } from "playground/failure.js";
import { store } from "playground/store.js";

/** @import { Board } from "lesson/board.js" */
/** @import { Edits, Failure, Sheet, Tool } from "playground/questions.d.ts" */

const picker = byId("tool", HTMLSelectElement);
const parameterField = byId("parameter", HTMLInputElement);

export class Toolbox {
  /** @type {Sheet | undefined} */
  sheet;
  /** @type {Tool[]} */
  #tools = [];
  /** Additions wait for one another, so that none is lost when they come quickly. */
  #queue = Promise.resolve();
  /** Whether the last digit stayed in its cell, because another key might have lengthened it. */
  #isWaiting = false;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.keyboard = new Keyboard(board);
    picker.onchange = () => {
      parameterField.value = "";
      this.#complain();
      store.look({});
    };
    byId("toolbox").onsubmit = (event) => {
      event.preventDefault();
      this.#add();
    };
  }

  /** The chosen tool. Without one, digits are given. */
  get #tool() {
    return this.#tools.find(({ keyword }) => keyword === picker.value);
  }

  /**
   * @param {Sheet} sheet
   * @param {Tool[]} tools
   */
  show(sheet, tools) {
    this.#tools = tools;
    refillFrom(picker, [tools], () => options(tools));
    const tool = this.#tool;
    this.board.selection.mode = tool?.pointing ? "collect" : "many";
    byId("given-tools").hidden = Boolean(tool);
    byId("moving-on").hidden = Boolean(tool);
    byId("add").hidden = !tool;
    byId("about-tool").textContent = tool ? `${tool.meaning} ${tool.pointing ?? ""}` : "";
    parameterField.hidden = !tool?.parameter;
    if (tool?.parameter) {
      const { name, example, isNeeded } = tool.parameter;
      parameterField.placeholder = name.replace(/^the /, "");
      parameterField.setAttribute("aria-label", name);
      const verb = isNeeded ? "Give" : "You can give";
      byId("about-tool").append(` ${verb} ${name}, such as `, html("code", {}, example), ".");
    }
    showPad(byId("given-pad"), sheet.board.symbols, (digit) => {
      this.#give(digit);
      if (digit !== null) this.#moveOn();
    });
  }

  onSelect() {
    this.keyboard.reset();
    this.#isWaiting = false;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (isSpokenFor(event) || event.ctrlKey || event.metaKey) return;
    const tool = this.#tool;
    const isOnBoard = cellOf(event) !== null;
    if (event.key === "Escape") return this.board.selection.set([]);
    if (tool && isOnBoard && event.key === "Enter") {
      event.preventDefault();
      return this.#add();
    }
    // What is typed on the board goes into the rule's number.
    if (tool?.parameter) {
      if (isOnBoard && /^\S$/.test(event.key)) parameterField.focus();
      return;
    }
    if (!tool && isOnBoard && event.key === " ") {
      event.preventDefault();
      this.board.selection.adopt(event);
      return this.#moveOn();
    }
    const key = tool ? null : this.keyboard.claim(event);
    if (key !== null) this.#type(key);
  }

  /** @param {string} key */
  #type(key) {
    let typed = this.keyboard.read(key);
    // If the digit before was waiting in vain, it keeps its cell, and this key is for the next.
    const isForNext =
      typeof typed === "object" ? typed.follows : typed === "blank" && this.#isWaiting;
    if (isForNext && this.#moveOn()) typed = this.keyboard.read(key);
    if (typed === "erase") return this.#give(null);
    this.#give(typed === "blank" ? null : typed.digit);
    this.#isWaiting = typed !== "blank" && typed.mayGoOn;
    if (!this.#isWaiting) this.#moveOn();
  }

  /** @param {number | null} digit */
  #give(digit) {
    const { sheet } = this;
    if (!sheet) return;
    /** @type {Edits["givens"]} */
    const givens = {};
    for (const cell of this.board.selection.cells) {
      const given = givenOf(sheet, cell);
      const isAsWished = given ? given.isOn && given.digit === digit : digit === null;
      if (!isAsWished) givens[cell] = digit === null ? null : { digit, isOn: true };
    }
    const isLost = this.board.selection.cells.length === 0;
    this.#complain(isLost ? { message: "select a cell first" } : undefined);
    if (Object.keys(givens).length) store.commit(editing({ givens }));
  }

  /** Goes to the next cell, so that a row can be typed in one go. Returns whether it did. */
  #moveOn() {
    const { selection, data } = this.board;
    const [cell, ...others] = selection.cells;
    const isWished = byId("move-on", HTMLInputElement).checked;
    if (!isWished || !data || cell === undefined || others.length) return false;
    if (cell + 1 === data.cells.length) return false;
    selection.goTo(cell + 1);
    return true;
  }

  #add() {
    const { sheet, board } = this;
    const tool = this.#tool;
    if (!sheet || !tool) return;
    const { cells } = board.selection;
    const parameter = parameterField.value;
    const request = { keyword: tool.keyword, parameter, cells };
    // The next clue can be drawn at once. If this one is refused, its cells come back.
    parameterField.value = "";
    if (cells.length) board.selection.focus(cells[cells.length - 1]);
    board.selection.set([]);
    this.#queue = this.#queue.then(async () => {
      const { value, failure } = await ask("compose", {
        ...request,
        document: store.state.document,
      });
      /** @type {Edits["lines"]} */
      const lines = {};
      for (const key of value?.replaced ?? []) lines[key] = null;
      value?.added.forEach((text, at) => (lines[unusedLineKey(sheet) + at] = { text, isOn: true }));
      const refusal = failure ?? (await this.attempt({ lines }));
      this.#complain(refusal);
      if (!refusal || board.selection.cells.length) return;
      parameterField.value = parameter;
      board.selection.set(cells);
    });
  }

  /**
   * Makes an edit, unless it would leave a puzzle that cannot be read. Returns why not.
   * @param {Partial<Edits>} edits
   */
  async attempt(edits) {
    const { document } = editing(edits);
    const outcome = await ask("read", { document });
    const failure = outcome.failure ?? outcome.value.failure;
    const { text, index } = store.state.document;
    if (!failure && text === document.text && index === document.index)
      store.commit(editing(edits));
    return failure;
  }

  /** @param {Failure} [failure] */
  #complain(failure) {
    byId("tool-problem").replaceChildren(...(failure ? told({ message: failure.message }) : []));
    if (failure) byId("tool-problem").scrollIntoView({ block: "nearest" });
  }
}

/** @param {Tool[]} tools */
function options(tools) {
  const groups = [...new Set(tools.map(({ group }) => group))].map((label) => {
    const own = tools.filter(({ group }) => group === label);
    return html("optgroup", { label }, ...own.map(({ keyword }) => html("option", {}, keyword)));
  });
  return [html("option", { value: "" }, "given digits"), ...groups];
}
