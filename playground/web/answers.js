// The answers that the page shows, each kept under its whole request.
//
// A view asks for all that it needs each time it is drawn, and gets what is known by then. So it can
// never show the answer for one input beside another. Work that it no longer asks for is stopped.

import { ask } from "playground/engine.js";

/** @import { Outcome, Questions } from "playground/questions.d.ts" */

/** @typedef {{ outcome?: Outcome<unknown>, controller: AbortController }} Entry */

/** So many answers that are not on screen are kept, which makes Undo quick. */
const MOST_SPARE = 40;
/** A longer text stands in a key as a number. */
const LONGEST_IN_KEY = 1000;

class Answers {
  onAnswer = () => {};
  /** @type {Map<string, Entry>} The one that was last asked for comes last. */
  #entries = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  /** @type {Map<string, number>} */
  #texts = new Map();

  /**
   * The outcome, or nothing until it comes.
   * @template {keyof Questions} Name
   * @param {Name} name
   * @param {Questions[Name][0]} request
   */
  get(name, request) {
    const key = JSON.stringify([name, request], (_, value) => this.#abridged(value));
    const entry = this.#entries.get(key) ?? this.#start(name, request);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    this.#wanted.add(key);
    return /** @type {Outcome<Questions[Name][1]> | undefined} */ (entry.outcome);
  }

  /** @param {unknown} value */
  #abridged(value) {
    if (typeof value !== "string" || value.length <= LONGEST_IN_KEY) return value;
    if (!this.#texts.has(value)) this.#texts.set(value, this.#texts.size);
    return this.#texts.get(value);
  }

  /**
   * @template {keyof Questions} Name
   * @param {Name} name
   * @param {Questions[Name][0]} request
   */
  #start(name, request) {
    /** @type {Entry} */
    const entry = { controller: new AbortController() };
    const { signal } = entry.controller;
    ask(name, request, { signal }).then((outcome) => {
      if (signal.aborted) return;
      entry.outcome = outcome;
      this.onAnswer();
    });
    return entry;
  }

  /**
   * Runs the code that draws the page, and then stops the work that it has not asked for.
   * @param {() => void} draw
   */
  serve(draw) {
    this.#wanted.clear();
    draw();
    for (const [key, { outcome, controller }] of this.#entries) {
      const isWorthKeeping = outcome && !outcome.failure?.isStop;
      const isSurplus = this.#entries.size > this.#wanted.size + MOST_SPARE;
      if (this.#wanted.has(key) || (isWorthKeeping && !isSurplus)) continue;
      controller.abort();
      this.#entries.delete(key);
    }
  }

  /** Takes up again what the user has stopped. */
  retry() {
    for (const [key, { outcome }] of this.#entries) {
      if (outcome?.failure?.isStop) this.#entries.delete(key);
    }
    this.onAnswer();
  }
}

export const answers = new Answers();
