// Says what went wrong.

import { button, html, paragraph } from "lesson/dom.js";
import { sentence } from "lesson/words.js";
import { answers } from "playground/answers.js";

/** @import { Failure } from "playground/questions.d.ts" */

/**
 * The message, with the place in the text if there is one.
 * @param {Failure} failure
 * @returns {HTMLElement[]}
 */
export function told({ message, place, advice, isStop }) {
  /** @type {HTMLElement[]} */
  const parts = [html("p", { class: "fault" }, sentence(message))];
  if (place) {
    const characters = [...place.excerpt];
    const before = characters.slice(0, place.offset).join("");
    const after = characters.slice(place.offset + 1).join("");
    parts.push(html("pre", {}, before, html("mark", {}, characters[place.offset] ?? " "), after));
  }
  if (advice) parts.push(paragraph(advice));
  if (isStop) parts.push(button("Try again", () => answers.retry(), { class: "again" }));
  return parts;
}
