// The view for setting and solving: the verdict and the true candidates follow each change.

import { byId, listItem, paragraph, refillFrom } from "lesson/dom.js";
import { counted, sentence } from "lesson/words.js";
import { answers } from "playground/answers.js";
import { ClueList } from "playground/clue-list.js";
import { nameOf, provisoOf } from "playground/document.js";
import { told } from "playground/failure.js";
import { store } from "playground/store.js";
import { Toolbox } from "playground/toolbox.js";

/** @import { Board, Contents, Figure } from "lesson/board.js" */
/** @import { Choices, Failure, Questions, Sheet } from "playground/questions.d.ts" */

/** @typedef {Questions["check"][1]} Checked */
/**
 * What the board adds to the givens, and a sentence about it.
 * @typedef {{ digits?: number[][], shaded?: number[], words?: string, failure?: Failure }} Layer
 */

const VERDICTS = { unique: "Unique", multiple: "Several solutions", none: "No solution" };
const QUESTIONS = { unique: "Are all clues needed?", multiple: "What would make it unique?" };

export class SolveView {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.toolbox = new Toolbox(board);
    this.clueList = new ClueList(board, this.toolbox);
    const layer = byId("layer", HTMLSelectElement);
    layer.onchange = () => store.look({ layer: layer.value });
    byId("diagnose").onclick = () => store.look({ asked: "diagnosis" });
  }

  /** @param {Sheet | undefined} sheet */
  set sheet(sheet) {
    this.toolbox.sheet = sheet;
  }

  onSelect() {
    this.toolbox.onSelect();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.toolbox.press(event);
  }

  /**
   * @param {Sheet} sheet
   * @param {Choices} choices
   */
  show(sheet, choices) {
    const { document, asked } = store.state;
    const check = answers.get("check", { document });
    const verdict = check?.value?.verdict;
    const needsDiagnosis = verdict === "none" || (verdict && asked === "diagnosis");
    const diagnosis = needsDiagnosis ? answers.get("diagnose", { document }) : undefined;
    const conflict = diagnosis?.value?.conflict ?? [];
    const layer = layerOf(sheet, check?.value);
    if (conflict.length) {
      layer.shaded = conflict;
      layer.words = "The shaded cells have clues that conflict.";
    }

    byId("verdict").textContent = verdict ? VERDICTS[verdict] + provisoOf(sheet) : "No verdict yet";
    byId("result").dataset.verdict = verdict ?? "";
    byId("verdict-of").textContent = nameOf(sheet);
    const failure = check?.failure ?? layer.failure;
    refillFrom(byId("summary"), [failure, layer.words], () =>
      failure ? told(failure) : [paragraph(layer.words ?? "")],
    );
    byId("layer", HTMLSelectElement).value = store.state.layer;
    byId("diagnose").hidden = !verdict || Boolean(needsDiagnosis);
    if (verdict && verdict !== "none") byId("diagnose").textContent = QUESTIONS[verdict];
    refillFrom(byId("diagnosis"), [diagnosis], () =>
      diagnosis?.failure
        ? told(diagnosis.failure)
        : (diagnosis?.value.sentences.map(paragraph) ?? []),
    );
    if (diagnosis && asked === "diagnosis") this.#revealDiagnosis(diagnosis);
    refillFrom(byId("warnings"), sheet.warnings, () => sheet.warnings.map(sentence).map(listItem));

    this.board.setPuzzle(sheet.board);
    this.toolbox.show(sheet, choices.tools);
    this.clueList.show(sheet);
    this.board.draw((cell) => contentsOf(cell, sheet, layer), { caption: layer.words });
  }

  /** @type {unknown} */
  #revealed;

  /** @param {unknown} diagnosis */
  #revealDiagnosis(diagnosis) {
    if (diagnosis !== this.#revealed) byId("diagnosis").scrollIntoView({ block: "nearest" });
    this.#revealed = diagnosis;
  }
}

/**
 * @param {Sheet} sheet
 * @param {Checked | undefined} checked
 * @returns {Layer}
 */
function layerOf(sheet, checked) {
  const { document, layer } = store.state;
  if (layer === "clues") return {};
  if (layer === "first" || layer === "second") return ofSolutions(checked?.solutions ?? [], layer);
  if (layer === "exact" && checked?.verdict !== "multiple") {
    return ofSolutions(checked?.solutions ?? [], "first");
  }
  const forced = answers.get("forced", { document, level: layer });
  if (!forced || forced.failure) return { failure: forced?.failure };
  const digits = forced.value;
  if (!digits) return { words: "This level of inference reaches a contradiction." };
  const empty = digits.filter((_, cell) => sheet.board.givens[cell] === null);
  const open = empty.filter((own) => own.length > 1).length;
  if (layer === "exact") {
    const words = `${counted(open, "cell")} can vary. Each small digit is in some solution.`;
    return { digits, words };
  }
  const filled = `${empty.length - open} of ${counted(empty.length, "empty cell")}`;
  const singles = digits.map((own) => (own.length === 1 ? own : []));
  return { digits: singles, words: `This level of inference fills ${filled}.` };
}

/**
 * @param {Checked["solutions"]} solutions
 * @param {"first" | "second"} which
 * @returns {Layer}
 */
function ofSolutions([first, second], which) {
  if (!first) return {};
  const shown = which === "second" && second ? second : first;
  const digits = shown.map((digit) => (digit === null ? [] : [digit]));
  if (!second) return { digits, words: "This is the only solution." };
  const shaded = [...first.keys()].filter((cell) => first[cell] !== second[cell]);
  return { digits, shaded, words: `Two solutions differ in the ${shaded.length} shaded cells.` };
}

/**
 * @param {number} cell
 * @param {Sheet} sheet
 * @param {Layer} layer
 * @returns {Contents}
 */
function contentsOf(cell, sheet, { digits, shaded }) {
  const isShaded = shaded?.includes(cell);
  const given = sheet.clues.givens[cell];
  if (given?.isOn) return { large: [{ digit: given.digit, kind: "given" }], isShaded };
  const found = digits?.[cell] ?? [];
  if (found.length === 1) return { large: [{ digit: found[0], kind: "placed" }], isShaded };
  /** @type {Figure[]} */
  const small = (found.length ? found : sheet.marks[cell]).map((digit) => ({
    digit,
    kind: "open",
  }));
  if (given && small.length === 0)
    return { large: [{ digit: given.digit, kind: "off" }], isShaded };
  return { small, isShaded };
}
