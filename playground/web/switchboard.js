// The switches for an encoding's families of clauses, and what comes of using them.

import { holding } from "lesson/board.js";
import { byId, html, paragraph, refillFrom } from "lesson/dom.js";
import { capitalised, counted, numeral } from "lesson/words.js";
import { answers } from "playground/answers.js";
import { told } from "playground/failure.js";
import { store, withExperiment } from "playground/store.js";

/** @import { Board, Figure } from "lesson/board.js" */
/** @import { Story } from "lesson/story.js" */
/** @import { Family, Trace } from "lesson/types.d.ts" */
/** @import { Setup, WrongGrid } from "playground/questions.d.ts" */
/** @import { Experiment } from "playground/state.d.ts" */

const encodingPicker = byId("encoding", HTMLSelectElement);
const strategyPicker = byId("strategy", HTMLSelectElement);

/**
 * Other clauses make another search, so the moves go. Undo brings them back.
 * @param {Partial<Experiment>} change
 */
function restart(change) {
  store.commit(withExperiment({ ...change, moves: [], page: 0, spot: { frame: 0 } }));
}

export class Switchboard {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    encodingPicker.onchange = () => restart({ encoding: encodingPicker.value, without: [] });
    strategyPicker.onchange = () => restart({ strategy: strategyPicker.value });
    byId("step").after(byId("experiment"));
    byId("cards").after(byId("outcome"));
  }

  /**
   * @param {Trace} trace
   * @param {string[]} encodings
   * @param {boolean} isShown
   */
  show(trace, encodings, isShown) {
    byId("experiment").hidden = byId("outcome").hidden = !isShown;
    if (!isShown) return;
    const { encoding, strategy } = store.state.experiment;
    refillFrom(encodingPicker, [encodings], () =>
      encodings.map((name) => html("option", {}, name)),
    );
    encodingPicker.value = encoding;
    strategyPicker.value = strategy;
    const subjects = [...new Set(trace.families.map(({ subject }) => subject))];
    refillFrom(byId("switches"), [trace], () =>
      subjects.map((subject) => {
        const families = trace.families.filter((family) => family.subject === subject);
        const rows = families.map((family) => {
          const count = html("span", { class: "aside" }, numeral(family.isOn ? family.count : 0));
          return html("label", {}, switchFor(family.name, [family]), family.name, count);
        });
        if (rows.length === 1) return html("div", { class: "single" }, ...rows);
        const whole = html("label", {}, switchFor(subject, families), capitalised(subject));
        return html("div", { class: "subject" }, whole, ...rows);
      }),
    );
  }

  /**
   * Says how far propagation gets, and draws a wrong grid if the remaining clauses accept one.
   * @param {Setup} setup
   * @param {Story} story
   */
  showOutcome(setup, story) {
    const { trace } = story;
    const sought = setup.without.length ? answers.get("wrongGrid", setup) : undefined;
    refillFrom(byId("outcome"), [trace, sought], () => {
      const reach = `With ${counted(trace.clauses, "clause")}, propagation ${reachOf(trace)}.`;
      if (sought?.failure) return [paragraph(reach), ...told(sought.failure)];
      const rest = sought ? inWords(sought.value) : "";
      return [html("p", {}, `${reach} `, html("strong", {}, rest))];
    });
    const wrong = sought?.value;
    if (!wrong?.variables) return;

    const { vocabulary } = story;
    const { givens } = vocabulary.board;
    /** @type {Figure[][]} */
    const figures = givens.map(() => []);
    for (const variable of wrong.variables) {
      const cell = vocabulary.cell(variable);
      const digit = vocabulary.digit(variable);
      figures[cell].push({ digit, kind: givens[cell] === digit ? "given" : "placed" });
    }
    const contents = (/** @type {number} */ cell) => ({
      ...holding(figures[cell]),
      isShaded: wrong.cells.includes(cell),
    });
    this.board.draw(contents, { caption: `A wrong grid: ${wrong.why}.` });
  }
}

/**
 * One switch for some families. It shows a dash if only some of them are on.
 * @param {string} key
 * @param {Family[]} families
 */
function switchFor(key, families) {
  const names = families.map(({ name }) => name);
  const off = names.filter((name) => store.state.experiment.without.includes(name));
  const box = html("input", { type: "checkbox", "data-key": key });
  box.checked = off.length < names.length;
  box.indeterminate = off.length > 0 && box.checked;
  box.onchange = () => {
    const others = store.state.experiment.without.filter((name) => !names.includes(name));
    restart({ without: box.checked ? others : [...others, ...names] });
  };
  return box;
}

/** @param {Trace} trace */
function reachOf({ conflict, stalledAfter, openAtStall }) {
  if (conflict) return "reaches a contradiction";
  return stalledAfter === null ? "fills the grid" : `leaves ${counted(openAtStall, "cell")} open`;
}

/** @param {WrongGrid} sought */
function inWords(sought) {
  if (sought.variables) return `They accept the wrong grid on the board: ${sought.why}.`;
  if (sought.all)
    return "They still accept no wrong grid: here, what is off follows from the rest.";
  return `Their first ${sought.models} models are all solutions. A later one may be wrong.`;
}
