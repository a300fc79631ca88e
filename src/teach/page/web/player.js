// Steps through a story. The page that it is on, its host, keeps the place and says what to show.

import { card, foremostDigit } from "lesson/card.js";
import { button, byId, enable, html, isSpokenFor, refillFrom } from "lesson/dom.js";
import { Glossary } from "lesson/glossary.js";
import { Graph } from "lesson/graph.js";
import { Picture } from "lesson/picture.js";
import { cellOf } from "lesson/selection.js";
import { Typing, digitOf } from "lesson/typing.js";
import { numeral } from "lesson/words.js";

/** @import { Board } from "lesson/board.js" */
/** @import { Child } from "lesson/dom.js" */
/** @import { Spot, Stage } from "lesson/frames.d.ts" */
/** @import { Point } from "lesson/selection.js" */
/** @import { Story } from "lesson/story.js" */
/** @import { Catalogue } from "lesson/types.d.ts" */

/**
 * @typedef {object} Host
 * @property {(spot: Spot) => void} go
 * @property {() => void} redraw Shows the same place again.
 * @property {(variable: number) => Catalogue | undefined} catalogue
 * @property {(direction: -1 | 1) => void} [stepOut] Steps past an end of the story.
 * @property {(variable: number) => Child[]} [actions] What can be done with a variable.
 */
/**
 * @typedef {object} Surroundings What there is beyond the story, if it is one page of a search.
 * @property {Stage[]} stages
 * @property {number} conflicts The highest conflict that can be gone to.
 * @property {boolean} [hasEarlier]
 * @property {boolean} [hasLater]
 */

/** How long each frame is shown while playing, in milliseconds. */
const FRAME_TIME = 1100;
const CONTROLS = "button, summary, [type=checkbox]";

export class Player {
  /** @type {Picture | null} */
  picture = null;
  /** The index of the frame that is shown. */
  at = 0;
  /** @type {Surroundings} */
  #around = { stages: [], conflicts: 0 };
  /** @type {number[]} The frames that stepping stops at. */
  #stops = [];
  /** @type {number | undefined} The digit that was picked in the selected cell. */
  #digit;
  /** @type {number | undefined} */
  #timer;
  #graph = new Graph();
  #glossary = new Glossary();
  #typing = new Typing();

  /**
   * @param {Board} board
   * @param {Host} host
   */
  constructor(board, host) {
    this.board = board;
    this.host = host;
    byId("back").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    byId("earlier-conflict").onclick = () => this.#toConflict(-1);
    byId("later-conflict").onclick = () => this.#toConflict(1);
    byId("to-end").onclick = () => host.go("end");
    byId("autoplay").onclick = () => this.setPlaying(this.#timer === undefined);
    byId("every").onchange = byId("all-candidates").onchange = () => host.redraw();
    const scrub = byId("scrub", HTMLInputElement);
    scrub.oninput = () => host.go({ frame: this.#stops[scrub.valueAsNumber] });
  }

  /** The variable whose card is open. */
  get variable() {
    const cell = this.board.selection.cells.at(0);
    if (cell === undefined || !this.picture) return undefined;
    return this.picture.vocabulary.variable(cell, this.#digit ?? foremostDigit(this.picture, cell));
  }

  /**
   * @param {Story} story
   * @param {Spot} spot
   * @param {Surroundings} around
   */
  show(story, spot, around) {
    const { frames } = story;
    const at = story.find(spot);
    const isNext = at !== this.at || frames[at].headline !== this.picture?.frame.headline;
    if (frames[at] !== this.picture?.frame) {
      this.picture = new Picture(story, frames[at]);
      this.picture.tell();
    }
    this.at = at;
    this.#around = around;
    // The frame in view stays a stop, so that hiding the eliminations does not lose the place.
    const stopsAtAll = byId("every", HTMLInputElement).checked;
    this.#stops = [...frames.keys()].filter(
      (own) => own === at || stopsAtAll || !frames[own].isMinor,
    );

    this.board.selection.mode = "one";
    this.board.setPuzzle(story.vocabulary.board);
    this.picture.drawOn(this.board, byId("all-candidates", HTMLInputElement).checked);
    this.#graph.show(frames[at].graph);
    this.#showControls(this.picture);
    this.#showCard(this.picture);
    const cards = [...byId("cards").querySelectorAll(".card:not([hidden], #card)")];
    this.#glossary.explain(cards, isNext);
    if (isNext) this.#bringForward("step");
    if (frames[at].isPresent || !this.#canStep(1)) this.setPlaying(false);
  }

  /** @param {Picture} picture */
  #showControls({ story, frame }) {
    const { stages } = this.#around;
    refillFrom(byId("stages"), [stages.join(), frame.stage], () =>
      stages.map((stage) =>
        button(stage, () => this.host.go({ stage }), {
          "data-key": stage,
          "aria-current": stage === frame.stage,
        }),
      ),
    );
    const position = this.#stops.indexOf(this.at);
    const last = this.#stops.length - 1;
    Object.assign(byId("scrub"), { max: last, value: position });
    byId("position").textContent = `${position} / ${last}`;
    byId("conflicts").hidden = !story.trace.search;
    enable("back", this.#canStep(-1));
    enable("next", this.#canStep(1));
    enable("to-end", this.#canStep(1));
    enable("earlier-conflict", this.#conflict(-1) !== null);
    enable("later-conflict", this.#conflict(1) !== null);

    const families = frame.stage === "Clauses" && !this.host.actions ? story.trace.families : [];
    refillFrom(byId("families"), families, () =>
      families.map(({ name, count }) => html("li", {}, html("b", {}, numeral(count)), ` ${name}`)),
    );
  }

  /** @param {Picture} picture */
  #showCard(picture) {
    const { variable } = this;
    byId("card").hidden = variable === undefined;
    if (variable === undefined) return;
    const catalogue = this.host.catalogue(variable);
    refillFrom(byId("card"), [picture, variable, catalogue], () =>
      card(picture, variable, {
        actions: this.host.actions?.(variable) ?? [],
        catalogue,
        pick: (digit) => this.#pick(digit),
        close: () => this.#closeCard(),
      }),
    );
  }

  /**
   * Puts the answer to the latest action at the top of the panel, where it can be seen.
   * @param {"step" | "card"} part
   */
  #bringForward(part) {
    byId("cards").dataset.first = part;
    byId("cards").scrollTop = 0;
  }

  /**
   * Opens the card of the selected cell, on the digit that was clicked.
   * @param {Point} [clicked]
   */
  onSelect(clicked) {
    const cell = this.board.selection.cells.at(0);
    this.#typing.reset();
    this.#pick(clicked && cell !== undefined ? this.board.digitNear(cell, clicked) : undefined);
  }

  /** @param {number | undefined} digit */
  #pick(digit) {
    this.#digit = digit;
    this.host.redraw();
    this.#bringForward("card");
  }

  #closeCard() {
    const cell = this.board.selection.cells.at(0);
    if (cell !== undefined) this.board.selection.focus(cell);
    this.board.selection.set([]);
  }

  /** @param {-1 | 1} direction */
  #canStep(direction) {
    const hasMore = direction < 0 ? this.#around.hasEarlier : this.#around.hasLater;
    return hasMore || this.#stops.indexOf(this.at) + direction in this.#stops;
  }

  /** @param {-1 | 1} direction */
  #step(direction) {
    const frame = this.#stops[this.#stops.indexOf(this.at) + direction];
    if (frame !== undefined) this.host.go({ frame });
    else if (this.#canStep(direction)) this.host.stepOut?.(direction);
  }

  /**
   * The number of the conflict before or after this frame, if there is one to go to.
   * @param {-1 | 1} direction
   */
  #conflict(direction) {
    const frames = this.picture?.story.frames.slice(0, this.at + 1) ?? [];
    const met = frames.findLast(({ conflicts }) => conflicts !== undefined)?.conflicts ?? 0;
    const number = direction < 0 && !frames.at(-1)?.isConflict ? met : met + direction;
    return number >= 1 && number <= this.#around.conflicts ? number : null;
  }

  /** @param {-1 | 1} direction */
  #toConflict(direction) {
    const conflict = this.#conflict(direction);
    if (conflict !== null) this.host.go({ conflict });
  }

  #toNextStage() {
    const { stages } = this.#around;
    const stage = stages.at(stages.findIndex((own) => own === this.picture?.frame.stage) + 1);
    if (stage) this.host.go({ stage });
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    clearInterval(this.#timer);
    if (isPlaying && !this.#canStep(1)) this.host.go({ stage: "Clauses" });
    this.#timer = isPlaying ? setInterval(() => this.#step(1), FRAME_TIME) : undefined;
    byId("autoplay").textContent = isPlaying ? "Pause" : "Play";
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!this.picture || isSpokenFor(event) || event.ctrlKey || event.metaKey) return;
    const action = this.#digitKey(event, this.picture) ?? this.#shortcut(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /**
   * A digit picks its candidate, for as long as a cell is selected or has the keyboard.
   * @param {KeyboardEvent} event
   * @param {Picture} picture
   */
  #digitKey(event, { vocabulary }) {
    const { selection } = this.board;
    if (cellOf(event) === null && selection.cells.length === 0) return null;
    if (digitOf(event.key, vocabulary.board.symbols) >= 0) selection.adopt(event);
    const typed = this.#typing.take(event.key, vocabulary.board.symbols);
    return typed && (() => this.#pick(typed.digit));
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const togglePlaying = () => this.setPlaying(this.#timer === undefined);
    // The space bar presses a control that has the keyboard.
    const isOnControl = event.target instanceof Element && event.target.matches(CONTROLS);
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      arrowleft: () => this.#step(-1),
      arrowright: () => this.#step(1),
      home: () => this.host.go({ stage: "Clauses" }),
      end: () => this.host.go("end"),
      escape: () => this.#closeCard(),
      s: () => this.#toNextStage(),
      c: () => this.#toConflict(event.shiftKey ? -1 : 1),
      p: togglePlaying,
      " ": isOnControl ? undefined : togglePlaying,
    };
    return actions[event.key.toLowerCase()];
  }
}
