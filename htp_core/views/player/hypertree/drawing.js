// One frame of the tree. Only what is in view is drawn, so a step costs the same in a tree of any size.
import { classes, svg } from "../dom.js";
import { TYPE } from "./layout.js";
import { sketch } from "./sketch.js";

const JUNCTION_BEFORE = 20;
const SMALLEST_READABLE_SCALE = 0.25;
export const PICK_LABEL_WIDTH = 46;
export const SMALLEST_DETAILED_SCALE = 0.08;

/** The parts for a `Layer`. `yOf(node)` is where a node is in this frame; `marks` says what stands out. */
export function drawTree(model, step, tree, yOf, [top, bottom], scale, marks) {
  const inView = (from, to) => Math.max(from, to) >= top - 60 && Math.min(from, to) <= bottom + 60;
  if (scale < SMALLEST_DETAILED_SCALE) {
    const isFaded = (node) => model.isFaded(node, step);
    return sketch(tree, { yOf, isFaded, inView, columnStarts: model.columnStarts, pixel: 1 / scale, marks });
  }
  // The Tab key must find every node that can be picked.
  const isDrawn = (node) => inView(yOf(node) - node.height / 2, yOf(node) + node.height / 2) || marks.node(node).pickable;
  const [branches, nodes] = [[], []];
  for (const branch of tree.branches) {
    const { parent, children } = branch.edge;
    const ends = children.length ? [yOf(children[0]), yOf(children.at(-1))] : [branch.middle, branch.middle];
    const ys = children.filter(isDrawn).map(yOf);
    if (!ys.length && !inView(Math.min(ends[0], yOf(parent)), Math.max(ends[1], yOf(parent)))) continue;
    const route = branch.route?.(yOf) ?? (parent.stacks ? arrowOf(branch.edge, yOf) : routeOf(model, branch.edge, yOf(parent), ends, ys));
    branches.push({ ...branch, ...route, look: branchLook(branch, marks) });
  }
  for (const node of tree.rows.keys()) {
    if (isDrawn(node)) nodes.push({ node, y: yOf(node), pickable: marks.node(node).pickable, look: nodeLook(model, step, node, marks) });
  }
  const foldOf = (node) => model.edgesAt(node, step).length > 0 && { hidden: tree.isOpen(node) ? null : model.sizeBelow(node, step) };
  return [
    ...branches.map((branch) => branchPart(branch, marks.holders.get(branch.edge)?.join(" "))),
    ...nodes.map((placed) => nodePart(placed, scale >= SMALLEST_READABLE_SCALE, foldOf(placed.node))),
  ];
}

const branchLook = ({ edge, fade, alternative }, marks) => classes("branch", { faded: fade, alternative, grown: edge.grown, ...marks.edge(edge) });

function nodeLook(model, step, node, marks) {
  const waiting = node.kind === "divisible" && !model.edgesAt(node, step).length;
  return classes("node", node.kind, { faded: model.isFaded(node, step), waiting, ...marks.node(node) });
}

function textLines(lines, x, lineHeight, attributes = {}) {
  const y = (index) => (index - (lines.length - 1) / 2) * lineHeight;
  return svg("text", attributes, lines.map((line, index) => svg("tspan", { x, y: y(index) }, `${line} `)));
}

/** From a thought down to its one sequel. */
function arrowOf({ parent, children: [child] }, yOf) {
  const [from, to] = [yOf(parent) + parent.height / 2, yOf(child) - child.height / 2 - 2];
  return { stem: `M${parent.x + 26},${from}V${to}`, bracket: `M${parent.x + 21},${to - 6}l5,6l5,-6` };
}

/** A hyperedge: one line from the parent to a junction, and a bracket from there to all its children. */
function routeOf(model, edge, parentY, [first, last], ys) {
  const from = edge.parent.x + edge.parent.width;
  const to = model.columnStarts[edge.parent.column + 1];
  const [x, y] = [to - JUNCTION_BEFORE, (first + last) / 2];
  const bend = Math.max(from, x - 56);
  const stem = `M${from},${parentY}H${bend}C${bend + 22},${parentY} ${bend},${y} ${x - 26},${y}H${x}`;
  const bracket = `M${x},${first}V${last}${ys.map((at) => `M${x},${at}H${to}`).join("")}`;
  return { x, y, to, parentY, stem, bracket };
}

function branchPart(branch, holders) {
  const { edge, look, stem, bracket, tag, fade } = branch;
  return { key: JSON.stringify([edge.index, look, stem, bracket, holders, tag, fade]), make: () => drawBranch(branch, holders) };
}

function drawBranch({ edge, fade, alternative, tag, look, x, y, to, parentY, stem, bracket }, holders) {
  return svg(
    "g",
    { class: look, "data-edge": edge.index },
    svg("path", { class: "stem", d: stem }),
    svg("path", { class: "bracket", d: bracket }),
    !edge.parent.stacks && svg("circle", { cx: x, cy: y, r: alternative ? 11 : 4.5 }),
    alternative > 0 && svg("text", { class: "or", x, y }, "or"),
    alternative > 0 && svg("text", { class: "holders", x: x - 13, y: y + (y > parentY ? 13 : -13) }, holders),
    !edge.children.length && !tag && svg("text", { class: "nothing", x: to, y }, "nothing"),
    tag &&
      svg(
        "g",
        { class: "tag", transform: `translate(0 ${y + tag.below})` },
        svg("title", {}, fade.why),
        textLines(tag.lines, tag.x, TYPE.tag + 2),
      ),
  );
}

function nodePart({ node, y, look, pickable }, readable, fold) {
  const key = JSON.stringify([node.id, look, readable, fold]);
  return { key, make: () => drawNode(node, look, readable, fold, pickable), transform: `translate(${node.x} ${y})` };
}

function drawNode(node, look, readable, fold, pickable) {
  const { width, height } = node;
  return svg(
    "g",
    { class: look, "data-node": node.id, ...(pickable && { role: "button", tabindex: 0, "aria-label": `Pick ${node.label}` }) },
    svg("title", {}, node.label),
    svg("rect", { y: -height / 2, width, height, rx: node.kind === "leaf" ? 15 : 6 }),
    readable && textLines(node.lines, 10, TYPE.line),
    pickable ? pickLabel(width) : readable && fold && foldButton(width, fold.hidden),
  );
}

function pickLabel(x) {
  const width = PICK_LABEL_WIDTH - 4;
  return svg("g", { class: "pick", transform: `translate(${x + 4} 0)` }, svg("rect", { y: -12, width, height: 24, rx: 12 }), svg("text", { x: width / 2 }, "pick"));
}

function foldButton(x, hidden) {
  const label = hidden === null ? "–" : `+${hidden}`;
  const width = hidden === null ? 16 : 10 + 8 * label.length;
  return svg(
    "g",
    { class: classes("fold", { open: hidden === null }), "data-fold": true, transform: `translate(${x + 3} 0)` },
    svg("title", {}, hidden === null ? "Fold" : "Unfold"),
    svg("rect", { y: -10, width, height: 20, rx: 8 }),
    svg("text", { x: width / 2 }, label),
  );
}
