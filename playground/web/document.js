// The changes to the document, each with all that it makes out of date.

import { FIRST_STATE, store, withExperiment } from "playground/store.js";

/** @import { Edits, Sheet } from "playground/questions.d.ts" */
/** @import { Input, State } from "playground/state.d.ts" */

/** A search is of one puzzle, and starts afresh with any other. */
function withoutSearch() {
  const { moves, spot, page } = FIRST_STATE.experiment;
  return withExperiment({ moves, spot, page });
}

/**
 * @param {Input} input
 * @returns {Pick<State, "document"> & Partial<State>}
 */
export function opening(input, index = 0) {
  const { view } = store.state;
  return {
    view: view === "welcome" ? "play" : view,
    document: { ...input, index, isVouched: false, edits: {} },
    games: {},
    asked: null,
    experiment: { ...withoutSearch().experiment, without: [] },
  };
}

/**
 * Goes to another puzzle of the file. Each keeps its edits and its game.
 * @param {number} index
 * @returns {Partial<State>}
 */
export function turningTo(index) {
  return { document: { ...store.state.document, index }, asked: null, ...withoutSearch() };
}

/**
 * @param {boolean} isVouched
 * @returns {Partial<State>}
 */
export function vouching(isVouched) {
  return { document: { ...store.state.document, isVouched } };
}

/**
 * @param {Partial<Edits>} more
 * @returns {Pick<State, "document"> & Partial<State>}
 */
export function editing(more) {
  const { document, games } = store.state;
  const { index } = document;
  const edits = {
    givens: { ...document.edits[index]?.givens, ...more.givens },
    lines: { ...document.edits[index]?.lines, ...more.lines },
  };
  const game = games[index];
  return {
    document: { ...document, edits: { ...document.edits, [index]: edits } },
    // A player's digits stay, but what hints have concluded may no longer hold.
    games: { ...games, [index]: game && { ...game, conclusions: [] } },
    asked: null,
    ...withoutSearch(),
  };
}

/**
 * A cell's given. Unlike the sheet, this knows of the edits that are still being read.
 * @param {Sheet} sheet
 * @param {number} cell
 */
export function givenOf(sheet, cell) {
  const { edits, index } = store.state.document;
  const edited = edits[index]?.givens[cell];
  return edited === undefined ? (sheet.clues.givens[cell] ?? null) : edited;
}

/**
 * A number that no line has had.
 * @param {Sheet} sheet
 */
export function unusedLineKey(sheet) {
  const { edits, index } = store.state.document;
  const used = Object.keys(edits[index]?.lines ?? {}).map((key) => Number(key) + 1);
  return Math.max(sheet.clues.linesRead, ...used);
}

/**
 * What a result calls the puzzle that it is of.
 * @param {Sheet} [sheet]
 */
export function nameOf(sheet) {
  const { name, index } = store.state.document;
  const title = sheet?.title ?? (index > 0 ? `${name}, puzzle ${index + 1}` : name);
  return sheet?.isEdited ? `${title} (edited)` : title;
}

/**
 * What follows each verdict on a puzzle that was read in part.
 * @param {{ isPartial: boolean }} subject
 */
export const provisoOf = ({ isPartial }) => (isPartial ? " by the rules applied" : "");
