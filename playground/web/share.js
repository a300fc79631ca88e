// The dialog that hands on what is on screen: as a link to this page, or as a file.

import { byId, html, paragraph } from "lesson/dom.js";
import { sentence } from "lesson/words.js";
import { addressOf } from "playground/address.js";
import { ask } from "playground/engine.js";
import { store } from "playground/store.js";

/** @import { Board, Figure } from "lesson/board.js" */
/** @import { Emphasis, Saving, Scene, Sheet } from "playground/questions.d.ts" */

/** @type {Emphasis[]} */
const EMPHASES = ["placed", "removed", "true", "false"];

/**
 * What the board shows, for the library to draw again.
 * @param {Board} board
 * @returns {Scene}
 */
function sceneOf({ shown: { cells, arrows, caption } }) {
  /** @type {Scene} */
  const scene = { digits: [], marks: [], shaded: [], emphasised: [], arrows, caption };
  const stands = (/** @type {Figure} */ { kind }) => kind !== "fallen" && kind !== "off";
  cells.forEach(({ large = [], small = [], isShaded }, cell) => {
    const figures = [...large, ...small].filter(stands);
    const isFilled = figures.length === 1 && large.includes(figures[0]);
    scene.digits.push(isFilled ? figures[0].digit : null);
    scene.marks.push(isFilled ? [] : figures.map(({ digit }) => digit));
    if (isShaded) scene.shaded.push(cell);
    for (const { digit, mark } of figures) {
      const emphasis = EMPHASES.find((own) => own === mark);
      if (emphasis) scene.emphasised.push([[cell, digit], emphasis]);
    }
  });
  return scene;
}

export class Share {
  /** @type {Sheet | undefined} */
  #sheet;

  /** @param {Board} board */
  constructor(board) {
    const search = () => (store.state.view === "learn" ? store.state.experiment.strategy : null);
    const encoding = () => store.state.experiment.encoding;
    byId("show-share").onclick = () => this.#show();
    byId("copy-link").onclick = () => this.#copyLink();
    byId("save-file").onclick = () => this.#save({ kind: "file" }, ".txt");
    byId("save-link").onclick = () => this.#save({ kind: "link" }, null);
    byId("save-picture").onclick = () => {
      this.#save({ kind: "picture", scene: sceneOf(board) }, ".svg");
    };
    byId("save-dimacs").onclick = () =>
      this.#save({ kind: "dimacs", encoding: encoding() }, ".cnf");
    byId("save-lesson").onclick = () => {
      this.#save({ kind: "lesson", encoding: encoding(), strategy: search() }, ".html");
    };
  }

  /** @param {Sheet | undefined} sheet */
  setSheet(sheet) {
    this.#sheet = sheet;
    // In an audit, the board shows a formula's grid and not the puzzle.
    byId("save-picture").hidden = store.state.view === "audit";
  }

  async #show() {
    byId("link", HTMLInputElement).value = "";
    byId("copy-link").textContent = "Copy link";
    byId("saved").replaceChildren();
    const { encoding, without } = store.state.experiment;
    const whole = without.length ? ", with all its clauses" : "";
    byId("dimacs-encoding").textContent = `the ${encoding} encoding${whole}`;
    const { address, lacks } = await addressOf(store.state, this.#sheet?.text);
    byId("link", HTMLInputElement).value = address;
    byId("link-lacks").replaceChildren(...lacks.map(paragraph));
    byId("link-is-local").hidden = location.protocol !== "file:";
    byId("share", HTMLDialogElement).showModal();
  }

  async #copyLink() {
    const field = byId("link", HTMLInputElement);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      byId("copy-link").textContent = "Copied";
    } catch {
      // A page that was served without HTTPS may not use the clipboard.
      byId("copy-link").textContent = "Press Ctrl+C";
    }
  }

  /**
   * Each saving has a line of its own, and goes on whatever the user does next.
   * @param {Saving} saving
   * @param {string | null} extension A link has none, since it is opened and not downloaded.
   */
  async #save(saving, extension) {
    const { document } = store.state;
    const title = (saving.kind === "file" ? null : this.#sheet?.title) ?? document.name;
    const stem = title.replace(/(\.\w+)+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
    const name = `${stem.slice(0, 60) || "puzzle"}${extension ?? ""}`;
    const item = html("li", {}, `Writing ${name}…`);
    byId("saved").prepend(item);
    item.scrollIntoView({ block: "nearest" });

    const { value, failure } = await ask("save", { document, ...saving });
    if (failure) {
      item.replaceChildren(html("p", { class: "fault" }, sentence(failure.message)));
    } else if (extension === null) {
      const attributes = { href: value.text, target: "_blank", rel: "noreferrer" };
      item.replaceChildren(html("a", attributes, "Play this puzzle in SudokuPad"));
    } else {
      const href = URL.createObjectURL(new Blob([value.text]));
      const link = html("a", { href, download: name }, name);
      item.replaceChildren("Saved ", link);
      link.click();
    }
    item.append(...(value?.warnings ?? []).map((warning) => paragraph(sentence(warning))));
    item.scrollIntoView({ block: "nearest" });
  }
}
