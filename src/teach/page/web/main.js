// The lesson page: a player, and a recording for each encoding. The address keeps the place.

import { AddressBar } from "lesson/address-bar.js";
import { Board } from "lesson/board.js";
import { byId, html, isSpokenFor, pageData } from "lesson/dom.js";
import { Player } from "lesson/player.js";
import { SearchStory } from "lesson/search-story.js";
import { Story } from "lesson/story.js";
import { followTheme } from "lesson/theme.js";

/** @import { Spot } from "lesson/frames.d.ts" */
/** @import { BoardData, Recording, Trace } from "lesson/types.d.ts" */

/** @type {{ board: BoardData, start: string, recordings: Recording[] }} */
const data = pageData();
const board = new Board();
const player = new Player(board, {
  go,
  redraw: () => go({ frame: player.at }),
  catalogue: () => recording.catalogue,
});

const addressBar = new AddressBar();
const address = new URLSearchParams(history.state ?? location.hash.slice(1));
let recording =
  recordingOf(address.get("encoding")) ?? recordingOf(data.start) ?? data.recordings[0];
let story = storyOf(recording);

/** @param {string | null} encoding */
function recordingOf(encoding) {
  return data.recordings.find(({ trace }) => trace.encoding === encoding);
}

/** @param {Recording} recording */
function storyOf({ trace, loop }) {
  const told = new Story(data.board, trace);
  told.tellPropagation();
  if (trace.search) {
    new SearchStory(told, trace.search).tellCut();
  } else {
    told.tellProbing();
    told.tellRounds(loop);
  }
  told.tellVerdictOf(loop);
  return told;
}

/** @param {Spot} spot */
function go(spot) {
  player.show(story, spot, {
    stages: [...new Set(story.frames.map(({ stage }) => stage))],
    conflicts: story.frames.filter(({ isConflict }) => isConflict).length,
  });
  const { encoding } = recording.trace;
  for (const choice of byId("encodings").children) {
    choice.setAttribute("aria-pressed", String(choice.getAttribute("data-key") === encoding));
  }
  keepInAddress(new URLSearchParams({ encoding, frame: String(player.at) }));
}

/** @param {URLSearchParams} place */
function keepInAddress(place) {
  // In a notebook's frame, the page has no address of its own.
  if (location.protocol === "about:") return;
  addressBar.keep(String(place), () => ({ address: `#${place}`, isWhole: true }));
}

/**
 * Once the lesson has begun, another encoding opens where its propagation ends.
 * @param {Recording} chosen
 */
function switchTo(chosen) {
  if (chosen === recording) return;
  recording = chosen;
  story = storyOf(chosen);
  player.setPlaying(false);
  go(player.at > 0 ? "stall" : { frame: 0 });
}

/** @param {Trace} trace */
function reachOf({ stalledAfter, openAtStall, conflict }) {
  if (stalledAfter !== null) return `${openAtStall} open`;
  return conflict ? "refutes" : "fills all";
}

for (const each of data.recordings) {
  const { encoding } = each.trace;
  const attributes = { type: "button", "data-key": encoding, onclick: () => switchTo(each) };
  const reach = html("small", {}, reachOf(each.trace));
  byId("encodings").append(html("button", attributes, encoding, reach));
}
byId("no-search").hidden = recording.trace.search !== null;
byId("search-keys").hidden = recording.trace.search === null;
byId("encoding-keys").textContent = `1 to ${data.recordings.length}`;
byId("about-player").append(byId("about-lesson"));

board.selection.onChange = (clicked) => player.onSelect(clicked);
document.addEventListener("keydown", (event) => {
  player.press(event);
  const chosen = data.recordings[Number(event.key) - 1];
  if (chosen && !isSpokenFor(event) && !event.ctrlKey && !event.metaKey) switchTo(chosen);
});
// A control that was clicked would otherwise keep the space bar for itself.
document.addEventListener("click", ({ detail, target }) => {
  const isControl = target instanceof Element && target.closest("footer, nav, #encodings, label");
  if (detail > 0 && isControl) setTimeout(() => byId("cards").focus({ preventScroll: true }));
});
followTheme();
go({ frame: Number.parseInt(address.get("frame") ?? "") || 0 });
