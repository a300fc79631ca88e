// The report on one formula: its verdict, each finding, and what to try if it was not understood.

import { button, html, listItem, paragraph } from "lesson/dom.js";
import { numeral, sentence } from "lesson/words.js";
import { provisoOf } from "playground/document.js";
import { told } from "playground/failure.js";
import { store, withAuditing } from "playground/store.js";

/** @import { Child } from "lesson/dom.js" */
/** @import { Audit, Finding, Mark, Outcome } from "playground/questions.d.ts" */
/** @import { Auditing } from "playground/state.d.ts" */

/**
 * @typedef {object} Actions
 * @property {(change: Partial<Auditing>) => void} adjust
 * @property {(line: number) => void} goToLine
 */

/** @type {Record<Mark, string>} */
export const MARKS = {
  correct: "Correct",
  "too-weak": "Too weak",
  "too-strong": "Too strong",
  both: "Too weak and too strong",
  failed: "Failed",
  unknown: "Unknown",
  invalid: "Not understood",
};
/** @type {Partial<Record<Mark, string>>} */
const WITNESSES = {
  "too-weak": "The board shows a wrong grid that the formula accepts, its givens aside.",
  "too-strong": "The board shows a right grid that the formula rejects, its givens aside.",
};
const MOST_LINES = 6;

/**
 * @param {string} name
 * @param {string} target What it was compared with.
 * @param {Outcome<Audit> | undefined} outcome
 * @param {Actions} actions
 * @returns {Child[]}
 */
export function report(name, target, outcome, actions) {
  const audit = outcome?.value;
  const mark = audit ? MARKS[audit.verdict] + provisoOf(audit) : "No verdict";
  const heading = [
    html("h2", { id: "mark", "data-verdict": audit?.verdict }, outcome ? mark : "No verdict yet"),
    html("p", { id: "mark-of", class: "aside" }, `${name}, compared with ${target}`),
  ];
  if (!audit) return [...heading, ...(outcome?.failure ? told(outcome.failure) : [])];
  const notes = [...audit.warnings, ...(audit.stop ? [audit.stop] : [])].map(sentence);
  const findings = audit.findings.map((finding, index) => findingItem(finding, index, actions));
  return [
    ...heading,
    ...trouble(audit, actions),
    html("ul", { id: "findings" }, ...findings),
    html("ul", { class: "warnings" }, ...notes.map(listItem)),
    ...makeUp(audit),
  ];
}

/**
 * @param {number} line
 * @param {Actions} actions
 */
function lineLink(line, { goToLine }) {
  return button(`line ${line}`, () => goToLine(line), { class: "link", "data-line": line });
}

/**
 * Why the formula was not understood, and the ways on.
 * @param {Audit} audit
 * @param {Actions} actions
 */
function trouble({ error, errorLine, isUnrecognised, numberings }, actions) {
  if (!error) return [];
  const parts = told({ message: error });
  if (errorLine) parts.push(html("p", {}, "Go to ", lineLink(errorLine, actions)));
  if (isUnrecognised) {
    parts.push(
      paragraph(
        "If it encodes a variant, drop that puzzle's file here too, or name its rules under " +
          "“Rules and numbering”. The size and the numbering can be stated there as well.",
      ),
    );
  }
  const choices = numberings.map((numbering) =>
    button(`Take ${numbering}`, () => actions.adjust({ numbering })),
  );
  return [...parts, html("div", { class: "row" }, ...choices)];
}

/**
 * @param {Finding} finding
 * @param {number} index
 * @param {Actions} actions
 */
function findingItem({ kind, message, lines, cells, rule, witness }, index, actions) {
  const { auditing } = store.state;
  const isShown = index === auditing.finding;
  const links = lines.slice(0, MOST_LINES).map((line) => lineLink(line, actions));
  if (!isShown && (witness || cells.length)) {
    const show = () => store.look(withAuditing({ finding: index }));
    links.unshift(button("Show on the board", show, { class: "link", "data-finding": index }));
  }
  if (rule) {
    const allow = () => actions.adjust({ rules: `${auditing.rules}\n${rule}`.trim() });
    links.push(button(`It is meant to have “${rule}”`, allow, { "data-rule": rule }));
  }
  const shading = cells.length ? "The cells in question are shaded." : "";
  const caption = isShown ? `${witness ? WITNESSES[kind] : ""} ${shading}`.trim() : "";
  return html(
    "li",
    { "aria-current": isShown && caption !== "" },
    paragraph(message),
    html("p", { class: "aside" }, caption),
    html("div", { class: "links" }, ...links),
  );
}

/** @param {Audit} audit */
function makeUp({ board, numbering, profile }) {
  const parts = [];
  if (profile) {
    const { encoding, families } = profile;
    const items = families.map(({ name, count }) =>
      html("li", {}, html("b", {}, numeral(count)), ` ${name}`),
    );
    parts.push(
      html("h3", {}, encoding ? `It is the ${encoding} encoding` : "It is no textbook encoding"),
      html("ul", { class: "tally" }, ...items),
    );
  }
  if (board && numbering) {
    const words =
      `Read as a ${board.rows}x${board.columns} board, in which row r, column c and digit d are ` +
      `variable ${numbering}.`;
    parts.push(html("p", { class: "aside" }, words));
  }
  return parts;
}
