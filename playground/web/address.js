// Keeps the state in the page's address, so that reloading, Back and sharing work.
//
// The address has the state packed, as `#state=...`. A text that is too large for it is left out,
// and the state then says so in its place. The browser's history always has the whole state.
// `#view=...&text=...` is for addresses that people write themselves.

import { AddressBar } from "lesson/address-bar.js";
import { opening } from "playground/document.js";
import { pack, unpack } from "playground/packing.js";
import { FIRST_STATE, store } from "playground/store.js";

/** @import { Input, State, ViewName } from "playground/state.d.ts" */

/** Other programs cut a longer address short. The puzzle and the formulas may each take this much. */
const LONGEST_PACKED = 30_000;
/** A longer text is not even packed, which would only take time. */
const LONGEST_TO_PACK = 1_000_000;

/** @type {ViewName[]} */
const VIEWS = ["play", "solve", "learn", "audit"];

/** @param {unknown} part */
async function fits(part) {
  const text = JSON.stringify(part);
  return text.length <= LONGEST_TO_PACK && (await pack(text)).length <= LONGEST_PACKED;
}

/**
 * @param {Input} input
 * @param {string} thing
 * @returns {Input}
 */
function leftOut({ name }, thing) {
  const problem = `the ${thing} was too large for the address; ask its sender for the file`;
  return { name, text: "", problem };
}

/**
 * The address of a state, and a sentence for each part that it lacks.
 * @param {State} whole
 * @param {string | undefined} alone The puzzle that is on screen, as a text of its own.
 */
export async function addressOf(whole, alone) {
  const state = { ...whole };
  const lacks = [];
  if (!(await fits(state.document))) {
    const single = { ...whole.document, text: alone ?? "", index: 0, edits: {} };
    const hasRoom = alone !== undefined && (await fits(single));
    state.document = hasRoom ? single : { ...single, ...leftOut(single, "puzzle") };
    state.games = hasRoom ? { 0: whole.games[whole.document.index] } : {};
    lacks.push(
      hasRoom
        ? "The file is too large for an address, so the link has only the puzzle on screen."
        : "The puzzle is too large for an address, and the link will say so. Send the file.",
    );
  }
  if (!(await fits(state.auditing.formulas))) {
    const formulas = state.auditing.formulas.map((formula) => leftOut(formula, "formula"));
    state.auditing = { ...state.auditing, formulas };
    lacks.push("The formulas are too large for an address, and the link will say so.");
  }
  const address = new URL(`#state=${await pack(JSON.stringify(state))}`, location.href).href;
  return { address, lacks };
}

/** @returns {Promise<State>} */
async function stateOfAddress() {
  if (history.state) return history.state;
  const given = new URLSearchParams(location.hash.slice(1));
  const packed = given.get("state");
  if (packed !== null) {
    try {
      return { ...FIRST_STATE, ...JSON.parse(new TextDecoder().decode(await unpack(packed))) };
    } catch {
      const problem = "it is cut short or damaged; ask its sender for the whole link";
      return {
        ...FIRST_STATE,
        ...opening({ name: "the address", text: "", problem }),
        view: "play",
      };
    }
  }
  const text = given.get("text");
  const opened = text === null ? {} : opening({ name: "linked puzzle", text });
  const state = { ...FIRST_STATE, ...opened };
  return { ...state, view: VIEWS.find((view) => view === given.get("view")) ?? state.view };
}

export class Address {
  /** @type {State} The state of the history's present entry. */
  #entered = FIRST_STATE;
  #bar = new AddressBar();
  /** @type {string | undefined} */
  #alone;

  /** Takes the state from the address, now and whenever the user goes back or forward. */
  async follow() {
    this.#entered = await stateOfAddress();
    store.look(this.#entered);
    addEventListener("popstate", async () => {
      this.#bar.cancel();
      this.#entered = await stateOfAddress();
      store.commit(this.#entered);
    });
  }

  /**
   * Writes the present state. Another view or another text gets an entry of its own.
   * @param {string | undefined} alone As for `addressOf`.
   */
  write(alone) {
    const { state } = store;
    if (state === this.#entered && alone === this.#alone) return;
    const before = this.#entered;
    this.#entered = state;
    this.#alone = alone;
    if (state.view !== before.view || state.document.text !== before.document.text) {
      history.replaceState(before, "");
      // Until the new address is ready, it must not be the old one, nor one that opens a sample.
      history.pushState(state, "", "#state=");
    }
    this.#bar.keep(state, async () => {
      if (state.view === "welcome") return { address: "#", isWhole: false };
      const { address, lacks } = await addressOf(state, alone);
      return { address, isWhole: lacks.length === 0 };
    });
  }
}
