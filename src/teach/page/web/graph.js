// Draws a conflict's implication graph from the top down, so that it fits the width of its card.

import { byId, svg } from "lesson/dom.js";

/** @import { Frame } from "lesson/frames.d.ts" */
/** @import { GraphNode } from "lesson/types.d.ts" */

/**
 * @typedef {object} Box
 * @property {string} label
 * @property {GraphNode["role"] | "conflict"} role
 * @property {Set<Box>} sources
 * @property {number} height The length of the longest path from it to the conflict.
 * @property {number} x
 * @property {number} y
 */

const BOX_HEIGHT = 20;
const GAP_ACROSS = 8;
const GAP_DOWN = 20;
const LETTER_WIDTH = 6.2;
/** A longer label is cut short, and shown whole when the pointer rests on it. */
const LONGEST_LABEL = 24;
/** A row that would be wider goes on in another. */
const WIDEST_ROW = 520;
/** If more literals than this are of earlier levels, they share one box. */
const MOST_EARLIER = 6;
const ZOOM_STEP = 1.5;

export class Graph {
  /** @type {Frame["graph"]} */
  #shown;
  #zoom = 1;

  constructor() {
    byId("graph-in").onclick = () => this.#setZoom(this.#zoom * ZOOM_STEP);
    byId("graph-out").onclick = () => this.#setZoom(this.#zoom / ZOOM_STEP);
  }

  /** @param {number} zoom */
  #setZoom(zoom) {
    this.#zoom = Math.max(ZOOM_STEP ** -3, Math.min(ZOOM_STEP ** 3, zoom));
    byId("graph-card").style.setProperty("--zoom", String(this.#zoom));
  }

  /** @param {Frame["graph"]} graph */
  show(graph) {
    byId("graph-card").hidden = !graph?.nodes.length;
    if (!graph?.nodes.length || graph === this.#shown) return;
    this.#shown = graph;
    const boxes = boxesOf(graph.nodes, graph.lits);
    const letters = Math.min(LONGEST_LABEL, Math.max(...boxes.map(({ label }) => label.length)));
    const boxWidth = letters * LETTER_WIDTH + 10;
    const { width, depth } = arrange(boxes, boxWidth);
    const hasCut = boxes.some(({ role }) => role === "uip");

    const parts = new DocumentFragment();
    for (const box of boxes) {
      for (const source of box.sources) parts.append(edge(source, box, boxWidth, hasCut));
    }
    for (const box of boxes) parts.append(drawn(box, boxWidth));
    const picture = byId("graph", SVGSVGElement);
    picture.setAttribute("viewBox", `0 0 ${width} ${depth}`);
    picture.style.setProperty("--natural-width", `${width / 14}rem`);
    picture.replaceChildren(parts);
    byId("graph-key").textContent =
      "The implication graph. @ gives a literal's level, and grey is an earlier one." +
      (hasCut ? " Yellow is the first UIP, and the dashed red arrows cross the cut." : "");
  }
}

/**
 * The boxes, each after its sources. The last is the conflict.
 * @param {GraphNode[]} nodes
 * @param {number[]} falseLits
 */
function boxesOf(nodes, falseLits) {
  /** @type {Map<number, Box>} */
  const byLit = new Map();
  /** @type {(label: string, role: Box["role"], after: number[]) => Box} */
  const boxOf = (label, role, after) => {
    const sources = new Set(after.flatMap((lit) => byLit.get(lit) ?? []));
    return { label, role, sources, height: 0, x: 0, y: 0 };
  };
  const earlier = nodes.filter(({ role }) => role === "earlier").length;
  const shared = earlier > MOST_EARLIER ? boxOf(`${earlier} earlier ones`, "earlier", []) : null;
  for (const { literal, says, level, role, after } of nodes) {
    const isShared = shared && role === "earlier";
    byLit.set(literal, isShared ? shared : boxOf(`${says} @${level}`, role, after));
  }
  const causes = falseLits.map((lit) => -lit);
  return [...new Set(byLit.values()), boxOf("conflict", "conflict", causes)];
}

/**
 * Puts each box in the row just above the first that needs it, and returns the room that they take.
 * @param {Box[]} boxes
 * @param {number} boxWidth
 */
function arrange(boxes, boxWidth) {
  /** @type {Map<Box, Box[]>} */
  const targets = new Map(boxes.map((box) => [box, []]));
  /** @type {Box[][]} */
  const layers = [];
  for (const box of boxes.toReversed()) {
    (layers[box.height] ??= []).push(box);
    for (const source of box.sources) {
      source.height = Math.max(source.height, box.height + 1);
      targets.get(source)?.push(box);
    }
  }
  const pitch = boxWidth + GAP_ACROSS;
  const longest = Math.max(...layers.map((layer) => layer.length));
  const perRow = Math.min(longest, Math.floor(WIDEST_ROW / pitch));
  const width = perRow * pitch;
  /** @type {Box[][]} */
  const rows = [];
  for (const layer of layers) {
    // A box goes above the middle of those that it leads to, which keeps most edges from crossing.
    const middleOf = (/** @type {Box} */ box) => {
      const below = targets.get(box) ?? [];
      return below.reduce((sum, { x }) => sum + x, 0) / (below.length || 1);
    };
    layer.sort((a, b) => middleOf(a) - middleOf(b));
    for (let start = 0; start < layer.length; start += perRow) {
      const row = layer.slice(start, start + perRow);
      row.forEach((box, at) => (box.x = width / 2 + (at - (row.length - 1) / 2) * pitch));
      rows.push(row);
    }
  }
  rows.toReversed().forEach((row, at) => {
    for (const box of row) box.y = 2 + at * (BOX_HEIGHT + GAP_DOWN);
  });
  return { width, depth: rows.length * (BOX_HEIGHT + GAP_DOWN) - GAP_DOWN + 4 };
}

/**
 * @param {Box} from
 * @param {Box} to
 * @param {number} boxWidth
 * @param {boolean} hasCut
 */
function edge(from, to, boxWidth, hasCut) {
  const isBeyond = (/** @type {Box} */ { role }) => role === "consequence" || role === "conflict";
  const lean = Math.max(-0.4 * boxWidth, Math.min(0.4 * boxWidth, (from.x - to.x) / 5));
  return svg("path", {
    d: `M${from.x} ${from.y + BOX_HEIGHT}L${to.x + lean} ${to.y}`,
    class: hasCut && isBeyond(to) && !isBeyond(from) ? "edge cut" : "edge",
    "marker-end": "url(#arrowhead)",
  });
}

/**
 * @param {Box} box
 * @param {number} width
 */
function drawn({ label, role, x, y }, width) {
  // The end of a label has the number that tells it from its neighbours, and its level.
  const cut = `${label.slice(0, LONGEST_LABEL - 13)}…${label.slice(-12)}`;
  return svg(
    "g",
    {},
    svg("title", {}, label),
    svg("rect", { x: x - width / 2, y, width, height: BOX_HEIGHT, rx: 5, class: role }),
    svg("text", { x, y: y + 14 }, label.length > LONGEST_LABEL ? cut : label),
  );
}
