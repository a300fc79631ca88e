// Puts questions to the library. Each has a worker to itself, so that neither the page nor another
// question waits for it, and it is stopped by ending that worker.

import { data } from "playground/data.js";
import { unpack } from "playground/packing.js";

/** @import { Failure, Outcome, Questions } from "playground/questions.d.ts" */

/** @typedef {{ doing: string, began: number, stop: () => void }} Job */

const MOST_IDLE_WORKERS = 3;

/** @type {Record<keyof Questions, string>} */
const DOING = {
  open: "Opening",
  choices: "Starting",
  read: "Reading",
  file: "Writing",
  compose: "Reading",
  check: "Solving",
  forced: "Finding candidates",
  diagnose: "Diagnosing",
  mistakes: "Checking",
  hint: "Finding a hint",
  outline: "Searching",
  trace: "Tracing",
  wrongGrid: "Seeking a wrong grid",
  constraints: "Listing clauses",
  audit: "Auditing",
  faultyFormula: "Writing",
  save: "Saving",
};

/** @type {Failure} */
const STOPPED = { message: "stopped, so this is not known", isStop: true };

const script = URL.createObjectURL(new Blob([data.worker], { type: "text/javascript" }));
const library = unpack(data.module).then((bytes) => WebAssembly.compile(bytes));
/** @type {Worker[]} */
const idle = [];

/** @type {Set<Job>} The questions that are being worked on, the oldest first. */
export const jobs = new Set();

/**
 * @template {keyof Questions} Name
 * @param {Name} name
 * @param {Questions[Name][0]} request
 * @param {{ signal?: AbortSignal, bytes?: Uint8Array }} options
 * @returns {Promise<Outcome<Questions[Name][1]>>}
 */
export function ask(name, request, { signal, bytes } = {}) {
  return new Promise((resolve) => {
    const worker = idle.pop() ?? new Worker(script);
    /** @type {(outcome: Outcome<Questions[Name][1]>, isSound?: boolean) => void} */
    const finish = (outcome, isSound = false) => {
      if (!jobs.delete(job)) return;
      if (isSound && idle.length < MOST_IDLE_WORKERS) idle.push(worker);
      else worker.terminate();
      resolve(outcome);
    };
    const fail = (/** @type {string} */ message) => finish({ failure: { message } });
    const stop = () => finish({ failure: STOPPED });
    const job = { doing: DOING[name], began: performance.now(), stop };
    jobs.add(job);
    signal?.addEventListener("abort", stop);
    worker.onmessage = ({ data: reply }) => finish(reply, !reply.isFatal);
    worker.onerror = ({ message }) => fail(`the solver could not start (${message})`);
    library.then(
      (module) => worker.postMessage({ module, request: { [name]: request }, bytes }),
      (error) => fail(`this browser cannot run the solver (${error})`),
    );
  });
}
