// A dialog for the text of a puzzle or a formula. However it is closed, what was typed is kept.

import { byId } from "lesson/dom.js";

const dialog = byId("editor", HTMLDialogElement);
const area = byId("text", HTMLTextAreaElement);
const lineField = byId("line", HTMLInputElement);

/** How many lines stay in view above the one that is gone to. */
const LINES_ABOVE = 3;

/**
 * @param {object} job
 * @param {string} job.title
 * @param {string} job.text
 * @param {number} [job.line] The line to go to, from 1.
 * @param {(text: string) => void} job.keep Called if the text was changed.
 */
export function editText({ title, text, line, keep }) {
  byId("editor-title").textContent = title;
  area.value = text;
  // A text area changes the line ends, which is no edit.
  const unchanged = area.value;
  dialog.onclose = () => {
    if (area.value !== unchanged) keep(area.value);
  };
  dialog.showModal();
  area.focus();
  lineField.value = line ? String(line) : "";
  if (line) goToLine(line);
  else select(0, 0, 1);
}

/** @param {number} number */
function goToLine(number) {
  const lines = area.value.split("\n");
  const index = Math.min(Math.max(number, 1), lines.length) - 1;
  const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
  lineField.value = String(index + 1);
  area.focus();
  select(start, start + lines[index].length, index + 1);
}

/**
 * @param {number} start
 * @param {number} end
 * @param {number} line
 */
function select(start, end, line) {
  area.setSelectionRange(start, end);
  const lineHeight = Number.parseFloat(getComputedStyle(area).lineHeight);
  area.scrollTo(0, (line - 1 - LINES_ABOVE) * lineHeight);
}

lineField.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  goToLine(Math.trunc(lineField.valueAsNumber) || 1);
};
