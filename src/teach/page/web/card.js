// The card of a candidate: its variable, why it stands or falls, and the clauses that hold it.

import { button, html } from "lesson/dom.js";
import { because } from "lesson/reasons.js";
import { dimacs } from "lesson/vocabulary.js";
import { counted } from "lesson/words.js";

/** @import { Child } from "lesson/dom.js" */
/** @import { Assigned } from "lesson/frames.d.ts" */
/** @import { Picture } from "lesson/picture.js" */
/** @import { Catalogue } from "lesson/types.d.ts" */

/** How many of the clauses that say the same are written out. */
const EXAMPLES = 2;
/** How many different sayings are listed. */
const MOST_SAYINGS = 30;

/**
 * The digit that a cell's card opens on: its true one, or else the first that is open.
 * @param {Picture} picture
 * @param {number} cell
 */
export function foremostDigit(picture, cell) {
  const standing = picture.figures(cell).filter(({ kind }) => kind !== "fallen");
  return (standing.find(({ kind }) => kind !== "open") ?? standing.at(0))?.digit ?? 0;
}

/**
 * @param {Picture} picture
 * @param {number} variable
 * @param {object} parts
 * @param {Child[]} parts.actions
 * @param {Catalogue | undefined} parts.catalogue
 * @param {(digit: number) => void} parts.pick
 * @param {() => void} parts.close
 * @returns {Child[]}
 */
export function card(picture, variable, { actions, catalogue, pick, close }) {
  const { vocabulary } = picture;
  const keys = picture.figures(vocabulary.cell(variable)).map(({ digit, kind }) => {
    const symbol = vocabulary.board.symbols[digit];
    const value = kind === "open" ? "open" : String(kind !== "fallen");
    return button(symbol, () => pick(digit), {
      class: kind,
      "data-key": digit,
      "aria-pressed": digit === vocabulary.digit(variable),
      "aria-label": `${symbol}: ${value}`,
    });
  });
  return [
    html("h2", { id: "variable" }, `${vocabulary.say(variable)} is variable ${variable}`),
    html("p", { id: "fate" }, fate(picture, variable)),
    html("div", { class: "row" }, ...actions),
    html("div", { class: "pad", role: "group", "aria-label": "Candidates" }, ...keys),
    html("ul", { id: "uses" }, ...(catalogue ? uses(catalogue, variable) : [])),
    button("×", close, { class: "quiet close", "aria-label": "Close", "data-key": "close" }),
  ];
}

/**
 * What a variable's value is in a frame, and why.
 * @param {Picture} picture
 * @param {number} variable
 */
function fate({ story, frame, assignment, vocabulary }, variable) {
  const value = (/** @type {Assigned} */ { lit }) => String(lit > 0);
  const step = assignment.get(variable);
  if (step?.how === "model") return `It is ${value(step)} in this model.`;
  if (step) {
    const scope = story.trace.search ? " at this point of the search" : " under the supposition";
    const reason = because(step, assignment, vocabulary);
    return `It is ${value(step)}${step.isTrial ? scope : ""}, because ${reason}.`;
  }
  const atEnd = story.assignment({ ...frame, steps: story.trace.steps.length });
  const later = frame.trail ? undefined : atEnd.get(variable);
  if (!later) return "It is open now.";
  const reason = because(later, atEnd, vocabulary);
  return `It is open now. Later it becomes ${value(later)}, because ${reason}.`;
}

/**
 * A list item for each thing that the variable's clauses say.
 * @param {Catalogue} catalogue
 * @param {number} variable
 */
function uses({ sayings, clauses, groups, isWhole }, variable) {
  const isOwn = (/** @type {number} */ lit) => Math.abs(lit) === variable;
  /** @type {Map<number, number[][]>} */
  const bySaying = new Map();
  const add = (/** @type {number} */ saying, /** @type {number[]} */ lits) => {
    if (!bySaying.has(saying)) bySaying.set(saying, []);
    bySaying.get(saying)?.push(lits);
  };
  for (const [saying, ...lits] of clauses) {
    if (lits.some(isOwn)) add(saying, lits);
  }
  for (const [saying, ...lits] of groups) {
    const own = lits.find(isOwn);
    if (own === undefined) continue;
    for (const other of lits.filter((lit) => lit !== own)) add(saying, [-own, -other]);
  }

  const inOrder = [...bySaying].sort(([a], [b]) => a - b);
  const items = inOrder.slice(0, MOST_SAYINGS).map(([saying, all]) => {
    const examples = all.slice(0, EXAMPLES).map(dimacs);
    if (all.length > EXAMPLES) examples.push("…");
    return html(
      "li",
      {},
      `${counted(all.length, "clause")}: ${sayings[saying].words}`,
      html("div", { class: "dimacs" }, examples.join(" / ")),
    );
  });
  if (!isWhole || bySaying.size > MOST_SAYINGS) {
    items.push(html("li", { class: "aside" }, "There are too many clauses to list them all."));
  }
  return items;
}
