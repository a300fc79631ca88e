// The list of a puzzle's clues, in which each can be shown, switched off, rewritten or removed.

import { cellName } from "lesson/board.js";
import { button, byId, html, refillFrom } from "lesson/dom.js";
import { counted } from "lesson/words.js";
import { editing } from "playground/document.js";
import { told } from "playground/failure.js";
import { store } from "playground/store.js";

/** @import { Board } from "lesson/board.js" */
/** @import { Given, Line, Sheet } from "playground/questions.d.ts" */
/** @import { Toolbox } from "playground/toolbox.js" */

export class ClueList {
  /**
   * @param {Board} board
   * @param {Toolbox} toolbox
   */
  constructor(board, toolbox) {
    this.board = board;
    this.toolbox = toolbox;
  }

  /** @param {Sheet} sheet */
  show(sheet) {
    const lines = Object.entries(sheet.clues.lines);
    const givens = Object.entries(sheet.clues.givens);
    byId("no-lines").hidden = lines.length > 0;
    byId("givens").hidden = givens.length === 0;
    byId("givens-count").textContent = counted(givens.length, "given");
    // The newest stands first, where a setter who has just added it can see it.
    refillFrom(byId("lines"), [sheet], () =>
      lines.toReversed().map(([key, line]) => this.#lineRow(Number(key), line)),
    );
    refillFrom(byId("given-list"), [sheet], () =>
      givens.flatMap(([cell, given]) =>
        given ? [this.#givenRow(sheet, Number(cell), given)] : [],
      ),
    );
  }

  /**
   * @param {number} key
   * @param {Line & { cells: number[] }} line
   */
  #lineRow(key, { text, isOn, cells }) {
    const problem = html("div", { class: "problem", role: "alert" });
    /** @param {Line | null} changed */
    const change = async (changed) => {
      const failure = await this.toolbox.attempt({ lines: { [key]: changed } });
      problem.replaceChildren(...(failure ? told({ message: failure.message }) : []));
      if (failure) box.checked = isOn;
    };
    /** @type {HTMLInputElement} */
    const field = html("input", {
      value: text,
      spellcheck: false,
      "aria-label": "The clue",
      "data-key": `text-${key}`,
      onfocus: () => this.board.selection.set(cells),
      onchange: () => change(field.value.trim() ? { text: field.value.trim(), isOn } : null),
    });
    field.onkeydown = ({ key: pressed }) => {
      if (pressed !== "Escape") return;
      field.value = text;
      problem.replaceChildren();
    };
    const box = switchFor(text, isOn, `line-${key}`, () => change({ text, isOn: !isOn }));
    const remove = removerOf(text, () => change(null));
    return html("li", { class: isOn ? "" : "off" }, box, field, remove, problem);
  }

  /**
   * @param {Sheet} sheet
   * @param {number} cell
   * @param {Given} given
   */
  #givenRow({ board }, cell, { digit, isOn }) {
    const text = `${cellName(board, cell)}=${board.symbols[digit]}`;
    /** @param {Given | null} changed */
    const change = (changed) => store.commit(editing({ givens: { [cell]: changed } }));
    const box = switchFor(text, isOn, `given-${cell}`, () => change({ digit, isOn: !isOn }));
    const remove = removerOf(text, () => change(null));
    return html("li", { class: isOn ? "" : "off" }, html("label", {}, box, text), remove);
  }
}

/**
 * @param {string} text
 * @param {boolean} isOn
 * @param {string} key
 * @param {() => void} onchange
 */
function switchFor(text, isOn, key, onchange) {
  const box = html("input", { type: "checkbox", "aria-label": text, "data-key": key, onchange });
  box.checked = isOn;
  return box;
}

/**
 * @param {string} text
 * @param {() => void} remove
 */
function removerOf(text, remove) {
  return button("×", remove, { class: "quiet", "aria-label": `Remove ${text}` });
}
