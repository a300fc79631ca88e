// Shows what long work is going on, and stops it at the user's wish.

import { byId } from "lesson/dom.js";
import { jobs } from "playground/engine.js";

/** Work that takes longer than this many milliseconds shows its progress. */
const PATIENCE = 400;
const TICK = 100;

export function showProgress() {
  const [oldest] = jobs;
  const elapsed = oldest ? performance.now() - oldest.began : 0;
  byId("progress").hidden = elapsed < PATIENCE;
  byId("doing").textContent = oldest ? `${oldest.doing}: ${Math.floor(elapsed / 1000)} s` : "";
  document.body.dataset.working = String(jobs.size > 0);
}

export function followProgress() {
  const stopAll = () => jobs.forEach((job) => job.stop());
  byId("stop").onclick = stopAll;
  document.addEventListener("keydown", (event) => {
    const isClosingDialog = document.querySelector("dialog[open]") !== null;
    if (event.key !== "Escape" || byId("progress").hidden || isClosingDialog) return;
    event.preventDefault();
    stopAll();
  });
  setInterval(showProgress, TICK);
}
