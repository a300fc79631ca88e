// Joins the parts of the page. Whenever the state changes or an answer comes, it is drawn again.

import { Board } from "lesson/board.js";
import { byId, enable, isSpokenFor } from "lesson/dom.js";
import { followTheme } from "lesson/theme.js";
import { Address } from "playground/address.js";
import { answers } from "playground/answers.js";
import { AuditView } from "playground/audit.js";
import { followHeading, showHeading } from "playground/heading.js";
import { followIntake } from "playground/intake.js";
import { LearnView } from "playground/learn.js";
import { followOpenDialog, offerLayouts, showOpenDialog } from "playground/open.js";
import { PlayView } from "playground/play.js";
import { followProgress, showProgress } from "playground/progress.js";
import { Share } from "playground/share.js";
import { SolveView } from "playground/solve.js";
import { store } from "playground/store.js";

/** @import { Failure, Sheet } from "playground/questions.d.ts" */
/** @import { State, ViewName } from "playground/state.d.ts" */

const board = new Board();
const puzzleViews = {
  play: new PlayView(board),
  solve: new SolveView(board),
  learn: new LearnView(board),
};
const auditView = new AuditView(board);
const share = new Share(board);
const address = new Address();

/** @type {State} The state that was last drawn. */
let drawn = store.state;

function puzzleView() {
  const { view } = store.state;
  return view === "welcome" || view === "audit" ? undefined : puzzleViews[view];
}

/**
 * The open puzzle, or why there is none. It is nothing while the text is being read.
 * @returns {{ count?: number, sheet?: Sheet, failure?: Failure } | undefined}
 */
function readPuzzle() {
  const { document } = store.state;
  if (document.problem) return { failure: { message: document.problem } };
  const outcome = answers.get("read", { document });
  return outcome?.failure ? { failure: outcome.failure } : outcome?.value;
}

/** Lets go of all that belongs to another puzzle or another view than the present one. */
function forgetOthers() {
  const { view, document } = store.state;
  const isSamePuzzle =
    document.text === drawn.document.text && document.index === drawn.document.index;
  if (!isSamePuzzle) {
    for (const each of Object.values(puzzleViews)) each.sheet = undefined;
  }
  if (!isSamePuzzle || view !== drawn.view) {
    board.selection.cells = [];
    puzzleViews.learn.player.setPlaying(false);
  }
  drawn = store.state;
}

function draw() {
  const { view, auditing } = store.state;
  forgetOthers();
  document.body.dataset.view = view;
  for (const tab of byId("views").children) {
    tab.setAttribute("aria-current", String(tab.getAttribute("data-view") === view));
  }
  enable("undo", store.past.length > 0);
  enable("redo", store.future.length > 0);

  const choices = answers.get("choices", {});
  const read = choices?.failure ? { failure: choices.failure } : readPuzzle();
  address.write(read?.sheet?.text);
  byId("main").classList.toggle("late", !read || !choices);
  if (!read || !choices) return;
  const { sheet } = read;
  showHeading(read, view !== "audit" || auditing.isOfPuzzle);
  share.setSheet(sheet);
  for (const name of ["welcome", "audit", ...Object.keys(puzzleViews)]) {
    byId(name).hidden = name !== view || (!sheet && name in puzzleViews);
  }
  for (const each of Object.values(puzzleViews)) each.sheet = sheet;
  if (choices.value) offerLayouts(choices.value);

  if (view === "audit") auditView.show(sheet);
  else if (!sheet || !choices.value) board.setPuzzle(null);
  // The welcome stands beside the board as a player sees it.
  else (puzzleView() ?? puzzleViews.play).show(sheet, choices.value);
}

function redraw() {
  answers.serve(draw);
  showProgress();
}

/** @param {KeyboardEvent} event */
function press(event) {
  const key = event.key.toLowerCase();
  const isInText = event.target instanceof Element && event.target.matches("dialog *, textarea");
  const isInField = event.target instanceof HTMLInputElement && isSpokenFor(event);
  if ((event.ctrlKey || event.metaKey) && (key === "z" || key === "y") && !isInText && !isInField) {
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  } else {
    puzzleView()?.press(event);
  }
}

for (const link of document.querySelectorAll("button[data-view]")) {
  const view = /** @type {ViewName} */ (link.getAttribute("data-view"));
  link.addEventListener("click", () => store.look({ view, asked: null }));
}
byId("welcome-set").onclick = showOpenDialog;
byId("undo").onclick = () => store.undo();
byId("redo").onclick = () => store.redo();
board.selection.onChange = (clicked) => {
  // A click on the board of the welcome starts to play.
  const { cells } = board.selection;
  if (store.state.view === "welcome") store.look({ view: "play" });
  board.selection.cells = cells;
  board.selection.paint();
  puzzleView()?.onSelect(clicked);
};
followTheme();
followProgress();
followHeading();
followIntake();
followOpenDialog();
document.addEventListener("keydown", press);
answers.onAnswer = redraw;
store.listeners.push(redraw);
await address.follow();
