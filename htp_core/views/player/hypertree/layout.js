// A node keeps its column and its order through the whole run. Rows close up over what is folded or not yet made.
import { ancestorsOf } from "./model.js";

export const TYPE = { size: 17, line: 20, tag: 15.5 };
const PADDING = { x: 10, y: 5 };
const WIDE = { divisible: 190, leaf: 220, step: 400, thought: 400, lines: 4 };
const NARROW = { ...WIDE, step: 290, thought: 290 };
/** On a phone, a node and its children stand side by side. */
const COMPACT = { divisible: 140, leaf: 170, step: 220, thought: 290, lines: 5 };
const COLUMN_GAP = { plain: 50, alternatives: 80 };
const SIBLING_GAP = 5;
const ALTERNATIVE_GAP = 13;
const NAME_ROOM = 5; // above and below a node's alternatives, for the names of their hyperchains
const STACK_GAP = 18;
const TAG = { width: 290, line: 18 };

const ruler = document.createElement("canvas").getContext("2d");

/** Break text into at most `most` lines no wider than `width`, in the ruler's font. */
function wrap(text, width, most) {
  const fits = (line) => ruler.measureText(line).width <= width;
  if (fits(text)) return [text];
  const lines = [];
  for (const word of text.slice(0, 80 * most).match(/\S{1,24}/gu) ?? []) {
    if (lines.length && fits(`${lines.at(-1)} ${word}`)) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines.length > most ? [...lines.slice(0, most - 1), `${lines[most - 1]}…`] : lines;
}

const widthOf = (lines) => Math.ceil(Math.max(0, ...lines.map((line) => ruler.measureText(line).width)));

/** A text's lines in a font such as "17px serif", and the width that they take. */
export function wrapped(text, font, width, most) {
  ruler.font = font;
  const lines = wrap(text, width, most);
  return { lines, width: widthOf(lines) };
}

/** Give each node its lines of text, its size and its `x`. A thought with just one sequel has it below, not beside. */
export function measure(model, font, narrow, compact = false) {
  const { divides } = model.pane;
  const most = compact ? COMPACT : narrow ? NARROW : WIDE;
  ruler.font = `${TYPE.size}px ${font}`;
  const columns = [];
  for (const node of model.nodes.values()) {
    node.lines = wrap(node.label, divides ? most[node.kind] : most.thought, most.lines);
    node.width = widthOf(node.lines) + 2 * PADDING.x;
    node.height = node.lines.length * TYPE.line + 2 * PADDING.y;
    const gap = node.out.length > 1 ? COLUMN_GAP.alternatives : COLUMN_GAP.plain;
    node.stacks = !divides && node.out.length === 1 && !node.out[0].grown && node.out[0].children.length === 1;
    node.column = node.parent ? node.parent.column + !node.parent.stacks : 0;
    if (node.out.length && !node.stacks) columns[node.column] = Math.max(columns[node.column] ?? 0, node.width + gap);
  }
  const starts = [0];
  for (const width of columns) starts.push(starts.at(-1) + width);
  for (const node of model.nodes.values()) node.x = starts[node.column];
  model.columnStarts = starts;
}

/**
 * The nodes whose children show, to be asked with `has`. First the way to the focus; then, while there is room, the rest:
 * live before faded, and recent before old. The user's own choices overrule both.
 */
export function unfold(model, step, focus, room, choices) {
  if (room === Infinity) return { has: (node) => choices.get(node.id) !== false };
  const open = new Set([model.root]);
  for (const node of focus) for (const above of ancestorsOf(node)) open.add(above);
  for (const [id, wanted] of choices) if (wanted) open.add(model.nodes.get(id));

  const below = (node) => model.edgesAt(node, step);
  const extraHeight = (node) => {
    const edges = below(node);
    if (node.stacks) return edges.length && edges[0].children[0].height + STACK_GAP;
    const rows = edges.reduce((sum, edge) => sum + edge.children.reduce((all, child) => all + child.height + SIBLING_GAP, 0), 0);
    const gaps = edges.length > 1 ? (edges.length - 1) * (ALTERNATIVE_GAP - SIBLING_GAP) + 2 * NAME_ROOM : 0;
    return Math.max(0, rows + gaps - node.height - SIBLING_GAP);
  };
  let used = model.root.height;
  const waiting = [];
  const reveal = (node) => {
    if (choices.get(node.id) === false) return open.delete(node);
    used += extraHeight(node);
    for (const child of below(node).flatMap((edge) => edge.children)) {
      if (open.has(child)) reveal(child);
      else if (below(child).length) waiting.push(child);
    }
  };
  reveal(model.root);

  // At the decision, the work on the outline is about to start from its top.
  const recency = (node) => below(node).at(-1).born * (model.pane.steps[step].line === "decide" ? -1 : 1);
  const priority = (node) => (model.isFaded(node, step) ? -1e9 : 0) - node.depth * 1e6 + recency(node);
  while (waiting.length) {
    for (const node of waiting.splice(0).sort((one, other) => priority(other) - priority(one))) {
      if (extraHeight(node) > 0 && used + extraHeight(node) > room) continue;
      open.add(node);
      reveal(node);
    }
  }
  return open;
}

/** Where everything stands at a step: `rows` has each node's y, and `branches` the hyperedges that show. */
export function arrange(model, step, open, font, narrow) {
  ruler.font = `${TYPE.tag}px ${font}`;
  const rows = new Map();
  const branches = [];
  let right = 0;

  const isOpen = (node) => model.edgesAt(node, step).length > 0 && open.has(node);

  function placeBranch(edge, top, alternative) {
    let bottom = top;
    for (const child of edge.children) bottom = place(child, bottom) + SIBLING_GAP;
    bottom = edge.children.length ? bottom - SIBLING_GAP : top + TYPE.line;
    const fade = model.fadeAt(edge, step);
    const branch = { edge, fade, alternative, middle: (top + bottom) / 2 };
    if (edge.children.length) branch.middle = (rows.get(edge.children[0]) + rows.get(edge.children.at(-1))) / 2;
    // The reason is given at the alternative where the fading starts.
    const above = edge.parent.edge !== null && model.fadeAt(model.edges[edge.parent.edge], step);
    if (fade && alternative && !(above && above.since <= fade.since)) {
      const x = model.columnStarts[edge.parent.column + 1];
      const beside = edge.children.every((child) => child.stacks || !isOpen(child));
      // In a narrow pane the caption has the reason, and a click on the node brings it back.
      const text = `✕ ${fade.fate}${fade.why && !narrow ? `: ${fade.why}` : ""}`;
      const lines = wrap(text, TAG.width * (beside ? 1 : 2), beside ? 2 : 1);
      const after = Math.max(60, ...edge.children.map((child) => child.width + (child.out.length ? 44 : 12)));
      branch.tag = { lines, x: beside ? x + after : x, below: beside ? 0 : bottom + TAG.line / 2 + 2 - branch.middle };
      branch.tag.right = branch.tag.x + widthOf(lines);
      right = Math.max(right, branch.tag.right);
      if (!beside) bottom += TAG.line;
    }
    branches.push(branch);
    return { bottom, middle: branch.middle };
  }

  function place(node, top) {
    right = Math.max(right, node.x + node.width + (node.out.length ? 44 : 0));
    if (!isOpen(node)) {
      rows.set(node, top + node.height / 2);
      return top + node.height;
    }
    const edges = model.edgesAt(node, step);
    if (node.stacks) {
      rows.set(node, top + node.height / 2);
      branches.push({ edge: edges[0], fade: model.fadeAt(edges[0], step) });
      return place(edges[0].children[0], top + node.height + STACK_GAP);
    }
    const alternatives = edges.filter((edge) => !edge.grown);
    // A node that is taller than its children gets the room that it needs.
    const least = edges.length === 1 ? edges[0].children.reduce((sum, child) => sum + child.height, 0) : Infinity;
    const margin = alternatives.length > 1 ? NAME_ROOM : 0;
    let bottom = top + margin + Math.max(0, (node.height - least) / 2) - ALTERNATIVE_GAP;
    const middles = edges.map((edge) => {
      const alternative = alternatives.length > 1 ? alternatives.indexOf(edge) + 1 : 0;
      const placed = placeBranch(edge, bottom + ALTERNATIVE_GAP, alternative);
      bottom = placed.bottom;
      return placed.middle;
    });
    const y = Math.max((middles[0] + middles.at(-1)) / 2, top + node.height / 2);
    rows.set(node, y);
    return Math.max(bottom + margin, y + node.height / 2);
  }

  const height = place(model.root, 0);
  return { rows, branches, width: right, height, isOpen };
}
