// A hypertree with each node on a line of its own, under its parent. In columns, it would not fit beside a map.
import { TYPE, wrapped } from "../hypertree/layout.js";

/**
 * @typedef {object} Node
 * @property {number} id
 * @property {string} label
 * @property {string} kind
 * @property {Node} [parent]
 * @property {number} edge
 * @property {number} born
 * @property {Edge[]} out
 * @property {boolean} [isHeading] It stands for an alternative, and holds its parts.
 * @property {boolean} [isUnnamed]
 * @property {string[]} lines
 * @property {number} x
 * @property {number} width
 * @property {number} height
 * @property {number} [wrappedFor]
 * @typedef {{ index: number, parent: Node, children: Node[], born: number }} Edge
 * @typedef {(node: Node) => number} YOf
 * @typedef {{ node: Node, after: Node, below: number, pruned?: number, waiting?: number, isOut?: boolean }} Note
 * @typedef {{ lines: string[], x: number, height: number, below: number }} Tag
 * @typedef {object} Folds
 * @property {Set<Node>} open The nodes whose children show.
 * @property {Set<Node>} listed The headings that show, under a node that is open.
 * @property {Set<Node>} explained The headings that show why they were pruned.
 */

export const INDENT = 34;
export const TRUNK = 17;
const GAP = 4;
const FOLD_BUTTON = 40;
const ARROWHEAD = 10;
const NOTE_LINE = 20;
const MOST_LINES = 3;

/**
 * As `arrange` of the hypertree board, with `notes`: a line under each node that has alternatives which do not show.
 * @param {import("../hypertree/model.js").TreeModel} model
 * @param {number} step
 * @param {Folds} folds
 * @param {string} font
 * @param {number} width
 */
export function indented(model, step, { open, listed, explained }, font, width) {
  /** @type {Map<Node, number>} */
  const rows = new Map();
  /** @type {object[]} */
  const branches = [];
  /** @type {Note[]} */
  const notes = [];
  const now = model.pane.steps[step];
  const climbedTo = now.origin !== undefined && model.nodes.get(now.node);
  let [bottom, last] = [0, model.root];

  /** @type {(node: Node, x: number) => void} */
  const line = (node, x) => {
    size(node, x, font, width);
    rows.set(node, bottom + node.height / 2);
    [bottom, last] = [bottom + node.height + GAP, node];
  };

  /** @param {Omit<Note, "after" | "below">} said */
  const note = (said) => {
    notes.push({ ...said, after: last, below: bottom + NOTE_LINE / 2 - (rows.get(last) ?? 0) });
    bottom += NOTE_LINE + GAP;
  };

  /** @type {(heading: Node, under: Node) => void} */
  const parts = (heading, under) => {
    const [edge] = heading.out;
    const fade = model.fadeAt(edge, step);
    const route = (/** @type {YOf} */ yOf) => bracketOf(under, edge.children, yOf);
    if (edge.children.length) branches.push({ edge: { ...edge, parent: under }, fade, alternative: 0, route });
    for (const child of edge.children) place(child, under.x + INDENT);
  };

  /** @param {Node} heading */
  const alternative = (heading) => {
    const edge = model.edges[heading.edge];
    const fade = model.fadeAt(edge, step);
    line(heading, edge.parent.x + INDENT);
    const tag = fade && explained.has(heading) && reason(heading, fade.why, font, width);
    if (tag) bottom += tag.height;
    if (open.has(heading)) parts(heading, heading);
    return { edge, fade, tag, alternative: 1, route: (/** @type {YOf} */ yOf) => stemOf(edge.parent, heading, yOf) };
  };

  /** @type {(node: Node, x: number) => void} */
  const place = (node, x) => {
    line(node, x);
    const headings = open.has(node) ? headingsOf(model, node, step) : [];
    if (headings.length && isBare(model, headings[0], step)) return parts(headings[0], node);
    if (node === climbedTo) bottom += ARROWHEAD;
    const hidden = headings.filter((heading) => !listed.has(heading));
    const pruned = hidden.filter((heading) => model.isFaded(heading, step)).length;
    const waiting = hidden.length - pruned;
    if (pruned && !waiting) note({ node, pruned });
    const shown = headings.filter((heading) => listed.has(heading)).map(alternative);
    // All stems run down one trunk, and must pass beneath the junctions of the earlier ones.
    branches.push(...shown.reverse().sort((one, other) => Number(!one.fade) - Number(!other.fade)));
    if (waiting) note({ node, pruned, waiting });
    if (headings.length && hasRunOut(model, node, step)) note({ node, isOut: true });
  };

  place(model.root, 0);
  return { rows, branches, notes, width, height: bottom - GAP, isOpen: (/** @type {Node} */ node) => open.has(node) };
}

/** @type {(model: import("../hypertree/model.js").TreeModel, node: Node, step: number) => Node[]} */
export const headingsOf = (model, node, step) =>
  node.isHeading ? [] : model.edgesAt(node, step).map((/** @type {Edge} */ edge) => edge.children[0]);

/**
 * A node's one way, if it guesses nothing, needs no heading: its parts hang from the node itself.
 * @type {(model: import("../hypertree/model.js").TreeModel, heading: Node, step: number) => boolean}
 */
export const isBare = (model, heading, step) =>
  Boolean(heading.isUnnamed) &&
  model.edgesAt(heading.parent, step).length === 1 &&
  model.isFaded(heading, step) === model.isFaded(heading.parent, step);

/** @type {(model: import("../hypertree/model.js").TreeModel, node: Node, step: number) => boolean} */
export function hasRunOut(model, node, step) {
  const headings = headingsOf(model, node, step);
  return headings.length > 0 && !model.isFaded(node, step) && headings.every((each) => model.isFaded(each, step));
}

/** @type {(node: Node, x: number, font: string, width: number) => void} */
function size(node, x, font, width) {
  const room = Math.max(
    90,
    width - x - 20 - (node.kind === "leaf" || node.isHeading || !node.parent ? 0 : FOLD_BUTTON),
  );
  node.x = x;
  if (node.wrappedFor === room) return;
  const text = wrapped(node.label, `${node.isHeading ? "bold " : ""}${TYPE.size}px ${font}`, room, MOST_LINES);
  const height = text.lines.length * TYPE.line + (node.isHeading ? 2 : 8);
  Object.assign(node, { lines: text.lines, width: text.width + 20, height, wrappedFor: room });
}

/** @type {(heading: Node, why: string, font: string, width: number) => Tag} */
function reason(heading, why, font, width) {
  const x = heading.x + INDENT - 6;
  const { lines } = wrapped(why, `${TYPE.tag}px ${font}`, Math.max(90, width - x), 4);
  const height = lines.length * (TYPE.tag + 2) + GAP;
  return { lines, x, height, below: (heading.height + height) / 2 };
}

/** @type {(parent: Node, children: Node[], yOf: YOf) => object} */
function bracketOf(parent, children, yOf) {
  const [x, top] = [parent.x + TRUNK, yOf(parent) + parent.height / 2];
  const ticks = children.map((child) => `M${x},${yOf(child)}H${child.x}`).join("");
  const y = top + 6;
  return { x, y, stem: `M${x},${top}V${y}`, bracket: `M${x},${y}V${yOf(children[children.length - 1])}${ticks}` };
}

/** @type {(parent: Node, heading: Node, yOf: YOf) => object} */
function stemOf(parent, heading, yOf) {
  const [x, y] = [parent.x + TRUNK, yOf(heading)];
  return { x, y, stem: `M${x},${yOf(parent) + parent.height / 2}V${y}`, bracket: `M${x},${y}H${heading.x}` };
}
