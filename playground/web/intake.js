// Takes in puzzles and formulas that are opened, dropped or pasted.

import { byId } from "lesson/dom.js";
import { listed } from "lesson/words.js";
import { opening } from "playground/document.js";
import { ask } from "playground/engine.js";
import { store, withAuditing } from "playground/store.js";

/** @import { Input, State } from "playground/state.d.ts" */

/** A larger file is refused without being read. */
const LARGEST_FILE = 16_000_000;

/** Only the latest intake counts, though an earlier one may take longer. */
let latest = 0;

/**
 * @param {File} file
 * @returns {Promise<{ input: Input, kind: "puzzle" | "formula" | "unclear" }>}
 */
async function read(file) {
  const { name } = file;
  const refused = (/** @type {string} */ problem) => {
    return { input: { name, text: "", problem }, kind: /** @type {const} */ ("unclear") };
  };
  if (file.size > LARGEST_FILE) return refused("it is too large for this page");
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) return refused("it is a folder, or could not be read");
  const { value, failure } = await ask("open", {}, { bytes: new Uint8Array(buffer) });
  return value ? { input: { name, text: value.text }, kind: value.kind } : refused(failure.message);
}

/**
 * Formulas go to the audit. A puzzle that comes with them is the one that they should state.
 * @param {File[]} files
 */
async function take(files) {
  if (files.length === 0) return;
  const own = ++latest;
  const all = [];
  for (const file of files) all.push(await read(file));
  if (own !== latest) return;

  const isAudit = store.state.view === "audit" || all.some(({ kind }) => kind === "formula");
  const puzzles = all.filter(({ kind }) => !isAudit || kind === "puzzle").map(({ input }) => input);
  const formulas = all.map(({ input }) => input).filter((input) => !puzzles.includes(input));
  /** @type {Partial<State>} */
  let change = {};
  if (puzzles.length === 1) change = opening(puzzles[0]);
  if (puzzles.length > 1) {
    const name = listed(puzzles.map((input) => input.name));
    change = opening({ name, text: "", problem: "open one file of puzzles at a time" });
  }
  if (isAudit) {
    const ofFormulas = formulas.length ? { formulas, chosen: 0 } : {};
    const ofPuzzle = puzzles.length ? { isOfPuzzle: true } : {};
    const auditing = withAuditing({ ...ofFormulas, ...ofPuzzle, finding: 0 });
    change = { ...change, ...auditing, view: "audit" };
  }
  byId("open", HTMLDialogElement).close();
  store.commit(change);
}

/** @param {DataTransfer | null} transfer */
function takeTransfer(transfer) {
  const text = transfer?.getData("text");
  // A spreadsheet copies a picture of its cells along with their text.
  take(text ? [new File([text], "pasted text")] : [...(transfer?.files ?? [])]);
}

export function followIntake() {
  const picker = byId("file", HTMLInputElement);
  for (const opener of document.querySelectorAll(".open-file")) {
    opener.addEventListener("click", () => picker.click());
  }
  picker.onchange = () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  };
  const isInField = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.matches("textarea, input:not([type=checkbox])");
  document.onpaste = (event) => {
    if (!isInField(event)) takeTransfer(event.clipboardData);
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 && isInField(event)) return;
    event.preventDefault();
    if (files.length) take(files);
    else takeTransfer(event.dataTransfer);
  };
}
