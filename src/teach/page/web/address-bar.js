// Keeps a page's state in its address, so that a reload comes back to it.
//
// The address lags behind, and a reload in that time finds the state in `history.state` instead.
// But a browser hands that on only if the address is still the one at which the reload began.
// So what is too large for the address is lost if a reload begins just as the address changes.

/** Browsers limit how often the address may change, so it waits for so many milliseconds. */
const PAUSE = 150;
/** A page hears of a reload some time after it has begun, but within so many milliseconds. */
const LATEST_NOTICE = 100;

/** @typedef {{ address: string, isWhole: boolean }} Written An address, which may lack a part. */

export class AddressBar {
  /** @type {unknown} */
  #state;
  /** @type {number | undefined} The timer of the change that is due. */
  #pause;
  /** @type {{ from: string, at: number } | undefined} The change to a whole address of the state. */
  #change;
  #isLeaving = false;

  constructor() {
    addEventListener("beforeunload", () => this.#leave());
  }

  /**
   * @param {unknown} state
   * @param {() => Written | Promise<Written>} write
   */
  keep(state, write) {
    this.cancel();
    // A new state shows that the user has stayed after all.
    this.#isLeaving &&= state === this.#state;
    this.#state = state;
    if (this.#isLeaving) return;
    document.body.dataset.address = "late";
    const pause = setTimeout(async () => {
      const { address, isWhole } = await write();
      if (pause !== this.#pause) return;
      this.#pause = undefined;
      if (isWhole) this.#change = { from: location.href, at: performance.now() };
      history.replaceState(state, "", address);
      document.body.dataset.address = "ready";
    }, PAUSE);
    this.#pause = pause;
  }

  /** Leaves the address as it is, until the next state is kept. */
  cancel() {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.#change = undefined;
  }

  #leave() {
    if (this.#pause !== undefined) {
      history.replaceState(this.#state, "");
    } else if (this.#change && performance.now() - this.#change.at < LATEST_NOTICE) {
      // If the reload began before this change, taking it back saves the history's state. If it
      // began afterwards, it is of the new address, which needs no such state.
      history.replaceState(this.#state, "", this.#change.from);
    }
    this.cancel();
    this.#isLeaving = true;
  }
}
