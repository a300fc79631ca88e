// What stands above every view of a puzzle: its name, its neighbours in the file, and what of it
// could not be read or applied.

import { button, byId, enable, html, listItem, refillFrom } from "lesson/dom.js";
import { counted, numeral } from "lesson/words.js";
import { nameOf, turningTo, vouching } from "playground/document.js";
import { told } from "playground/failure.js";
import { editPuzzleText } from "playground/open.js";
import { store } from "playground/store.js";

/** @import { Failure, Sheet } from "playground/questions.d.ts" */

const numberField = byId("index", HTMLInputElement);
const vouchBox = byId("vouch", HTMLInputElement);
/** How many puzzles the file has. */
let count = 0;

/** @param {number} index */
function turnTo(index) {
  if (Number.isInteger(index) && index >= 0 && index < count) return store.look(turningTo(index));
  numberField.value = String(store.state.document.index + 1);
  byId("count").textContent = `of ${numeral(count)}: choose from 1 to ${numeral(count)}`;
}

export function followHeading() {
  numberField.onchange = () => turnTo(numberField.valueAsNumber - 1);
  byId("earlier-puzzle").onclick = () => turnTo(Math.max(0, store.state.document.index - 1));
  byId("later-puzzle").onclick = () => turnTo(Math.min(count - 1, store.state.document.index + 1));
  vouchBox.onchange = () => store.commit(vouching(vouchBox.checked));
}

/**
 * @param {{ count?: number, sheet?: Sheet, failure?: Failure }} read
 * @param {boolean} isInUse Whether the view is about the puzzle.
 */
export function showHeading(read, isInUse) {
  const { sheet, failure } = read;
  const { index, isVouched } = store.state.document;
  const name = nameOf(sheet);
  byId("title").textContent = sheet?.author ? `${name}, by ${sheet.author}` : name;
  document.title = store.state.view === "welcome" ? "satdoku" : `${name} – satdoku`;

  count = read.count ?? 0;
  byId("which").hidden = !isInUse || (count < 2 && index === 0);
  refillFrom(byId("count"), [count, index], () => {
    numberField.value = String(index + 1);
    return [`of ${numeral(count)}`];
  });
  enable("earlier-puzzle", index > 0);
  enable("later-puzzle", index < count - 1);

  const parts = sheet?.unapplied ?? [];
  byId("unapplied").hidden = !isInUse || parts.length === 0;
  byId("unapplied-summary").textContent =
    `Not applied: ${counted(parts.length, "part")} of this puzzle`;
  refillFrom(byId("unapplied-parts"), parts, () => parts.map(listItem));
  vouchBox.checked = isVouched;

  byId("problem").hidden = !isInUse || !failure;
  refillFrom(byId("problem"), [failure, name], () => (failure ? problem(failure, name) : []));
}

/**
 * @param {Failure} failure
 * @param {string} name
 */
function problem(failure, name) {
  const actions = [];
  if (store.state.document.text !== "" && !failure.isStop) {
    const edit = () => editPuzzleText(failure.place?.line);
    actions.push(button("Edit the text", edit, { id: "mend", class: "main" }));
  }
  if (failure.canVouch) {
    actions.push(button("Go on without it", () => store.commit(vouching(true)), { id: "go-on" }));
  }
  const heading = html("h2", {}, `Cannot read ${name}`);
  return [heading, ...told(failure), html("div", { class: "row" }, ...actions)];
}
