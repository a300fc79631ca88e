// The Learn view: the clauses of an encoding at work, and a search that the student steers.

import { byId, html, isSpokenFor, paragraph, refillFrom } from "lesson/dom.js";
import { Player } from "lesson/player.js";
import { SearchStory } from "lesson/search-story.js";
import { cellOf } from "lesson/selection.js";
import { Story } from "lesson/story.js";
import { answers } from "playground/answers.js";
import { told } from "playground/failure.js";
import { store, withExperiment } from "playground/store.js";
import { Switchboard } from "playground/switchboard.js";

/** @import { Board } from "lesson/board.js" */
/** @import { Spot, Stage } from "lesson/frames.d.ts" */
/** @import { Point } from "lesson/selection.js" */
/** @import { Outline, Trace } from "lesson/types.d.ts" */
/** @import { Choices, Move, Sheet } from "playground/questions.d.ts" */

/** The second click of a double click comes within so many milliseconds. */
const DOUBLE_CLICK = 500;

export class LearnView {
  /** @type {Sheet | undefined} */
  sheet;
  /** @type {{ outline: Outline, page: number, canMove: boolean } | undefined} What is on screen. */
  #shown;
  /** @type {{ trace: Trace, outline: Outline, story: Story } | undefined} */
  #told;
  #lastDecided = -Infinity;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.switchboard = new Switchboard(board);
    this.player = new Player(board, {
      go: (spot) => this.#go(spot),
      redraw: () => store.look({}),
      stepOut: (direction) => this.#stepOut(direction),
      actions: (variable) => this.#actions(variable),
      catalogue: (variable) => answers.get("constraints", { setup: setup(), variable })?.value,
    });
    // A decision moves the buttons, so the second click of a double click would hit some other one.
    const swallowEcho = (/** @type {MouseEvent} */ event) => {
      const isEcho = event.detail > 1 && event.timeStamp - this.#lastDecided < DOUBLE_CLICK;
      if (!isEcho) return;
      event.stopPropagation();
      event.preventDefault();
    };
    byId("learn").addEventListener("mousedown", swallowEcho, { capture: true });
    byId("learn").addEventListener("click", swallowEcho, { capture: true });
  }

  /** @param {Point} [clicked] */
  onSelect(clicked) {
    this.player.onSelect(clicked);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { variable } = this.player;
    const isDeciding = event.key === "Enter" && cellOf(event) !== null && !isSpokenFor(event);
    if (isDeciding && variable !== undefined && this.#canDecide(variable)) {
      event.preventDefault();
      this.#decide(event.shiftKey ? -variable : variable);
    }
    this.player.press(event);
  }

  /** @param {Spot} spot */
  #go(spot) {
    if (!this.#shown) return;
    const { outline, page, canMove } = this.#shown;
    const isBeyond = typeof spot === "object" && "conflict" in spot;
    if (canMove && spot === "end" && outline.end.models < 2) this.#move("toEnd");
    else if (canMove && isBeyond && spot.conflict > outline.end.conflicts) this.#move("toConflict");
    else store.look(withExperiment({ spot, page }));
  }

  /** @param {-1 | 1} direction */
  #stepOut(direction) {
    if (!this.#shown) return;
    const page = this.#shown.page + direction;
    if (page === this.#shown.outline.pages.length) this.#move("step");
    else store.look(withExperiment({ page, spot: direction < 0 ? "pageEnd" : { frame: 0 } }));
  }

  /** @param {Move} move */
  #move(move) {
    // Until the search has been played, there is nothing to make another move from.
    this.#shown = undefined;
    const moves = [...store.state.experiment.moves, move];
    store.commit(withExperiment({ moves, spot: move === "toEnd" ? "end" : "move" }));
  }

  /** @param {number} lit */
  #decide(lit) {
    this.#lastDecided = performance.now();
    this.#move(lit);
    const { selection } = this.board;
    selection.focus(selection.cells[0]);
    selection.set([]);
  }

  /**
   * Whether the frame on screen shows the search as it now stands, with this variable open.
   * @param {number} variable
   */
  #canDecide(variable) {
    const { picture } = this.player;
    if (!picture || !this.#shown?.canMove || picture.assignment.has(variable)) return false;
    const { frame, story } = picture;
    const present = story.frames[story.frames.length - 1];
    const isAsNow = frame.trail === present.trail && frame.steps === present.steps;
    return Boolean(present.isPresent) && isAsNow && !frame.model;
  }

  /** @param {number} variable */
  #actions(variable) {
    /** @type {(label: string, key: string, onclick: () => void) => HTMLElement} */
    const action = (label, key, onclick) =>
      html("button", { type: "button", "data-key": key, onclick }, label);
    if (this.#canDecide(variable)) {
      return [
        action("Decide true", "true", () => this.#decide(variable)),
        action("Decide false", "false", () => this.#decide(-variable)),
      ];
    }
    const { picture } = this.player;
    const isPast = this.#shown?.canMove && !picture?.frame.isPresent;
    if (!isPast || picture?.assignment.has(variable)) return [];
    const catchUp = () => store.look(withExperiment({ spot: "end" }));
    return [action("Go to where you can decide", "true", catchUp)];
  }

  /**
   * @param {Sheet} sheet
   * @param {Choices} choices
   */
  show(sheet, choices) {
    const { strategy, moves } = store.state.experiment;
    const search = { setup: setup(), strategy, moves };
    const outlined = answers.get("outline", search);
    const outline = outlined?.value;
    const place = outline && placeIn(outline);
    const traced = place && answers.get("trace", { search, page: place.page });
    const failure = outlined?.failure ?? traced?.failure;
    refillFrom(byId("learn-problem"), [failure], () => {
      if (!failure) return [];
      return [...told(failure), paragraph(moves.length ? "Undo takes back the last move." : "")];
    });
    byId("learn-player").hidden = Boolean(failure);
    byId("learn-player").classList.toggle("late", !traced);
    this.#shown = undefined;
    if (failure || this.board.data !== sheet.board) this.#drawGivens(sheet);
    if (!outline || !place || !traced?.value) return;

    const { page, spot } = place;
    const story = this.#storyOf(sheet, traced.value, outline, page);
    const canMove = !outline.isRefuted && !story.trace.conflict;
    this.#shown = { outline, page, canMove };
    const at = spot === "move" ? landing(story, outline) : story.find(spot);
    const { stage } = story.frames[at];
    const hasVerdict = !canMove || outline.end.models > 1;
    /** @type {Stage[]} */
    const stages = ["Clauses", "Propagation"];
    if (!story.trace.conflict) stages.push("Search");
    if (hasVerdict) stages.push("Verdict");

    this.switchboard.show(story.trace, choices.encodings, stage === "Clauses");
    this.player.show(
      story,
      { frame: at },
      {
        stages,
        conflicts: outline.end.conflicts + Number(canMove),
        hasEarlier: page > 0,
        hasLater: canMove || page < outline.pages.length - 1,
      },
    );
    if (stage === "Clauses") this.switchboard.showOutcome(setup(), story);
  }

  /** @param {Sheet} sheet */
  #drawGivens({ board }) {
    this.board.setPuzzle(board);
    this.board.draw((cell) => {
      const digit = board.givens[cell];
      return digit === null ? {} : { large: [{ digit, kind: "given" }] };
    });
  }

  /**
   * @param {Sheet} sheet
   * @param {Trace} trace
   * @param {Outline} outline
   * @param {number} page
   */
  #storyOf(sheet, trace, outline, page) {
    if (this.#told?.trace === trace && this.#told.outline === outline) return this.#told.story;
    const story = new Story(sheet.board, trace);
    if (page === 0) story.tellPropagation();
    const search = trace.search && new SearchStory(story, trace.search, outline.pages[page]);
    if (page === outline.pages.length - 1) search?.tellPresent(outline);
    this.#told = { trace, outline, story };
    return story;
  }
}

function setup() {
  const { document, experiment } = store.state;
  return { document, encoding: experiment.encoding, without: experiment.without };
}

/**
 * The page of the search that has the student's place, and the spot on it.
 * @param {Outline} outline
 * @returns {{ page: number, spot: Spot | "move" }}
 */
function placeIn({ pages, beforeLastMove, end }) {
  const { spot, page } = store.state.experiment;
  const last = pages.length - 1;
  const ofConflict = (/** @type {number} */ conflict) => ({
    page: pages.findLastIndex(({ conflicts }) => conflicts < conflict),
    spot: { conflict },
  });
  if (spot === "stall") return { page: 0, spot };
  if (spot === "end") return { page: last, spot };
  if (spot === "pageEnd") return { page: Math.min(page, last), spot: "end" };
  if (spot === "move") {
    const hasConflict = end.conflicts > beforeLastMove.conflicts;
    return hasConflict ? ofConflict(beforeLastMove.conflicts + 1) : { page: last, spot };
  }
  if ("conflict" in spot) return ofConflict(spot.conflict);
  if ("stage" in spot) return { page: spot.stage === "Verdict" ? last : 0, spot };
  return { page: Math.min(page, last), spot };
}

/**
 * The frame that a move without a conflict opens on: the model that it found, or else the present.
 * @param {Story} story
 * @param {Outline} outline
 */
function landing({ frames }, { beforeLastMove, end }) {
  const hasModel = end.models > beforeLastMove.models;
  return hasModel ? frames.findLastIndex(({ isModel }) => isModel) : frames.length - 1;
}
