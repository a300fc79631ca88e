// The dialog that starts a puzzle: from a sample, a text, or an empty board of any shape.

import { button, byId, html, refillFrom } from "lesson/dom.js";
import { data } from "playground/data.js";
import { opening } from "playground/document.js";
import { ask } from "playground/engine.js";
import { told } from "playground/failure.js";
import { store } from "playground/store.js";
import { editText } from "playground/text-editor.js";

/** @import { Choices } from "playground/questions.d.ts" */

const dialog = byId("open", HTMLDialogElement);

export function showOpenDialog() {
  byId("new-problem").replaceChildren();
  dialog.showModal();
}

/** @param {Choices} choices */
export function offerLayouts({ layouts }) {
  refillFrom(byId("new-layout"), [layouts], () => [
    html("option", { value: "" }, "one grid"),
    ...layouts.map((name) => html("option", {}, name)),
  ]);
}

/**
 * Opens the whole file, with its edits made, as a text to type in.
 * @param {number} [line]
 */
export async function editPuzzleText(line) {
  const { document } = store.state;
  const { value: text = document.text } = await ask("file", { document });
  editText({
    title: document.name,
    text,
    line,
    keep: async (edited) => {
      const inPlace = opening({ name: document.name, text: edited }, document.index);
      const { value } = await ask("read", { document: inPlace.document });
      const isGone = value !== undefined && value.count <= document.index;
      store.commit(isGone ? opening({ name: document.name, text: edited }) : inPlace);
    },
  });
}

/** The rules file that the form describes. */
function emptyPuzzle() {
  const fields = new FormData(byId("new", HTMLFormElement));
  const lines = [...fields].filter(([, value]) => String(value).trim() !== "");
  return ["satdoku 3", ...lines.map(([keyword, value]) => `${keyword} ${value}`), ""].join("\n");
}

async function startEmpty() {
  const change = opening({ name: "new puzzle", text: emptyPuzzle() });
  const outcome = await ask("read", { document: change.document });
  const failure = outcome.failure ?? outcome.value.failure;
  if (failure) return byId("new-problem").replaceChildren(...told(failure));
  dialog.close();
  store.commit({ ...change, view: "solve" });
}

export function followOpenDialog() {
  byId("show-open").onclick = showOpenDialog;
  byId("new").onsubmit = (event) => {
    event.preventDefault();
    startEmpty();
  };
  byId("edit-text").onclick = () => {
    dialog.close();
    editPuzzleText();
  };
  byId("type-text").onclick = () => {
    dialog.close();
    const keep = (/** @type {string} */ text) =>
      store.commit(opening({ name: "typed text", text }));
    editText({ title: "Type or paste a puzzle, or a link", text: "", keep });
  };
  for (const [name, text] of Object.entries(data.samples)) {
    const open = () => {
      dialog.close();
      store.commit(opening({ name: `${name}.txt`, text }));
    };
    byId("samples").append(button(name, open, { class: "link", "data-key": name }));
  }
}
