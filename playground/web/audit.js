// The Audit view: whether somebody's formulas are correct encodings, with the grid that shows a fault.

import { holding } from "lesson/board.js";
import { button, byId, html, refillFrom } from "lesson/dom.js";
import { answers } from "playground/answers.js";
import { MARKS, report } from "playground/audit-report.js";
import { nameOf } from "playground/document.js";
import { ask } from "playground/engine.js";
import { store, withAuditing } from "playground/store.js";
import { editText } from "playground/text-editor.js";

/** @import { Board, Figure } from "lesson/board.js" */
/** @import { BoardData } from "lesson/types.d.ts" */
/** @import { Audit, Finding, Outcome, Sheet } from "playground/questions.d.ts" */
/** @import { Auditing, Input } from "playground/state.d.ts" */

const targetPicker = byId("target", HTMLSelectElement);
const FIELDS = {
  rules: byId("audit-rules", HTMLTextAreaElement),
  numbering: byId("audit-numbering", HTMLInputElement),
  boxes: byId("audit-boxes", HTMLInputElement),
};

/** @param {Partial<Auditing>} change */
const adjust = (change) => store.commit(withAuditing({ finding: 0, ...change }));

/** @param {Input} formula */
const take = (formula) => adjust({ formulas: [formula], chosen: 0 });

/** @param {number} [line] */
function editFormula(line) {
  const { formulas, chosen } = store.state.auditing;
  const { name, text } = formulas[chosen];
  const keep = (/** @type {string} */ edited) =>
    adjust({ formulas: formulas.with(chosen, { name, text: edited }) });
  editText({ title: name, text, line, keep });
}

export class AuditView {
  /** @type {Auditing | undefined} The settings that the fields were last filled from. */
  #filled;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    targetPicker.onchange = () => adjust({ isOfPuzzle: targetPicker.value === "puzzle" });
    for (const [setting, field] of Object.entries(FIELDS)) {
      field.onchange = () => adjust({ [setting]: field.value });
    }
    byId("edit-formula").onclick = () => {
      if (store.state.auditing.formulas.length) return editFormula();
      const keep = (/** @type {string} */ text) => take({ name: "typed text", text });
      editText({ title: "Type or paste a formula", text: "", keep });
    };
    byId("example").onclick = async () => {
      const { value: text } = await ask("faultyFormula", {});
      if (text) adjust({ formulas: [{ name: "example.cnf", text }], chosen: 0, isOfPuzzle: false });
    };
  }

  /** @param {Sheet | undefined} sheet The open puzzle, if it can be read. */
  show(sheet) {
    const { auditing } = store.state;
    const { formulas, chosen, isOfPuzzle } = auditing;
    this.#showSettings(auditing, sheet);
    const outcomes = isOfPuzzle && !sheet ? [] : auditAll(auditing);
    const outcome = outcomes.at(chosen);

    byId("about-audit").hidden = formulas.length > 0;
    byId("edit-formula").textContent = formulas.length ? "See or edit the text" : "Type or paste";
    byId("formulas").hidden = formulas.length < 2;
    refillFrom(byId("formulas"), [formulas, chosen, ...outcomes], () =>
      formulas.map((formula, index) => row(formula, index, outcomes[index])),
    );
    byId("report").hidden = formulas.length === 0;
    refillFrom(byId("report"), [auditing, outcome, sheet], () => {
      if (formulas.length === 0) return [];
      const actions = { adjust, goToLine: editFormula };
      return report(formulas[chosen].name, targetOf(auditing, sheet), outcome, actions);
    });

    const audit = outcome?.value;
    const board = audit?.board ?? (isOfPuzzle ? sheet?.board : null) ?? null;
    this.#draw(board, audit?.board ? audit.findings.at(auditing.finding) : undefined);
  }

  /**
   * @param {Auditing} auditing
   * @param {Sheet | undefined} sheet
   */
  #showSettings(auditing, sheet) {
    targetPicker.value = auditing.isOfPuzzle ? "puzzle" : "rules";
    byId("target-puzzle").textContent = `the open puzzle, ${nameOf(sheet)}`;
    byId("of-rules").hidden = auditing.isOfPuzzle;
    if (auditing === this.#filled) return;
    this.#filled = auditing;
    FIELDS.rules.value = auditing.rules;
    FIELDS.numbering.value = auditing.numbering;
    FIELDS.boxes.value = auditing.boxes;
  }

  /**
   * @param {BoardData | null} data
   * @param {Finding | undefined} finding
   */
  #draw(data, finding) {
    this.board.selection.mode = "one";
    this.board.setPuzzle(data);
    if (!data) return;
    this.board.draw((cell) => {
      const given = data.givens[cell];
      // A witness need not keep the file's givens, so none is drawn as one.
      /** @type {Figure[] | undefined} */
      const witness = finding?.witness?.[cell].map((digit) => ({ digit, kind: "placed" }));
      const figures = witness ?? (given === null ? [] : [{ digit: given, kind: "given" }]);
      return { ...holding(figures), isShaded: finding?.cells.includes(cell) };
    });
  }
}

/**
 * The outcome for each formula. The chosen one is audited at once, and the others one by one.
 * @param {Auditing} auditing
 */
function auditAll({ formulas, chosen, isOfPuzzle, rules, numbering, boxes }) {
  const document = isOfPuzzle ? store.state.document : null;
  let isHeldUp = false;
  return formulas.map(({ text, problem }, index) => {
    if (problem) return { failure: { message: problem } };
    if (isHeldUp && index !== chosen) return undefined;
    const outcome = answers.get("audit", { formula: text, document, rules, numbering, boxes });
    isHeldUp ||= !outcome || outcome.failure?.isStop === true;
    return outcome;
  });
}

/**
 * What the formulas are compared with, in words.
 * @param {Auditing} auditing
 * @param {Sheet | undefined} sheet
 */
function targetOf({ isOfPuzzle, rules }, sheet) {
  const further = rules.split("\n").filter((line) => line.trim() !== "");
  if (isOfPuzzle) {
    const variants = [sheet?.variants ?? [], further].flat().join("; ");
    return `the rules and givens of ${nameOf(sheet)}${variants && `, with ${variants}`}`;
  }
  return further.length ? `Sudoku with ${further.join("; ")}` : "the plain rules of Sudoku";
}

/**
 * @param {Input} formula
 * @param {number} index
 * @param {Outcome<Audit> | undefined} outcome
 */
function row({ name }, index, outcome) {
  const verdict = outcome?.value?.verdict ?? (outcome?.failure?.isStop ? "unknown" : "invalid");
  const choose = () => store.look(withAuditing({ chosen: index, finding: 0 }));
  const choice = button(html("span", {}, name), choose, {
    "data-key": index,
    "data-verdict": outcome ? verdict : undefined,
    "aria-pressed": index === store.state.auditing.chosen,
  });
  const proviso = outcome?.value?.isPartial ? " by the rules applied" : "";
  choice.append(html("strong", {}, outcome ? MARKS[verdict] + proviso : "…"));
  return html("li", {}, choice);
}
