// One frame of the tree. Only what is in view is drawn, so a step costs the same in a tree of any size.
import { classes, svg } from "../dom.js";
import { TYPE } from "./layout.js";

const JUNCTION_BEFORE = 20;
const SMALLEST_READABLE_SCALE = 0.25;

/** `yOf(node)` is where a node is in this frame; `marks` says what stands out. */
export function drawTree(model, step, tree, yOf, [top, bottom], scale, marks) {
  const inView = (from, to) => Math.max(from, to) >= top - 60 && Math.min(from, to) <= bottom + 60;
  const parts = [];
  for (const branch of tree.branches) {
    const { parent, children } = branch.edge;
    const ends = children.length ? [yOf(children[0]), yOf(children.at(-1))] : [branch.middle, branch.middle];
    if (!inView(Math.min(ends[0], yOf(parent)), Math.max(ends[1], yOf(parent)))) continue;
    const ys = children.map(yOf).filter((y) => inView(y, y));
    if (parent.stacks) parts.push(drawArrow(branch, yOf, marks));
    else parts.push(drawBranch(model, branch, yOf(parent), ends, ys, marks));
  }
  for (const node of tree.rows.keys()) {
    const y = yOf(node);
    if (inView(y, y)) parts.push(drawNode(model, step, node, y, tree.isOpen(node), scale, marks));
  }
  return parts;
}

function textLines(lines, x, lineHeight, attributes = {}) {
  const y = (index) => (index - (lines.length - 1) / 2) * lineHeight;
  return svg("text", attributes, lines.map((line, index) => svg("tspan", { x, y: y(index) }, `${line} `)));
}

/** From a thought down to the next. */
function drawArrow({ edge, fade }, yOf, marks) {
  const { parent, children: [child] } = edge;
  const [from, to] = [yOf(parent) + parent.height / 2, yOf(child) - child.height / 2 - 2];
  const look = classes("branch", { faded: fade, ...marks.edge(edge) });
  return svg("g", { class: look, "data-edge": edge.index }, svg("path", { d: `M${parent.x + 26},${from}V${to}m-5,-6l5,6l5,-6` }));
}

/** A hyperedge: one line from the parent to a junction, and a bracket from there to all its children. */
function drawBranch(model, { edge, fade, alternative, tag }, parentY, [first, last], ys, marks) {
  const from = edge.parent.x + edge.parent.width;
  const to = model.columnStarts[edge.parent.column + 1];
  const [x, y] = [to - JUNCTION_BEFORE, (first + last) / 2];
  const bend = Math.max(from, x - 56);
  const look = { faded: fade, alternative, grown: edge.grown, ...marks.edge(edge) };
  return svg(
    "g",
    { class: classes("branch", look), "data-edge": edge.index },
    svg("path", { class: "stem", d: `M${from},${parentY}H${bend}C${bend + 22},${parentY} ${bend},${y} ${x - 26},${y}H${x}` }),
    svg("path", { class: "bracket", d: `M${x},${first}V${last}${ys.map((at) => `M${x},${at}H${to}`).join("")}` }),
    svg("circle", { cx: x, cy: y, r: alternative ? 11 : 4.5 }),
    alternative > 0 && svg("text", { class: "or", x, y }, "or"),
    alternative > 0 && svg("text", { class: "holders", x: x - 13, y: y + (y > parentY ? 13 : -13) }, marks.holders.get(edge)?.join(" ")),
    !edge.children.length && svg("text", { class: "nothing", x: to, y }, "nothing"),
    tag &&
      svg(
        "g",
        { class: "tag", transform: `translate(0 ${y + tag.below})` },
        svg("title", {}, fade.why),
        textLines(tag.lines, tag.x, TYPE.tag + 2),
      ),
  );
}

function drawNode(model, step, node, y, open, scale, marks) {
  const divided = model.edgesAt(node, step).length > 0;
  const look = { faded: model.isFaded(node, step), waiting: node.kind === "divisible" && !divided, ...marks.node(node) };
  const { width, height } = node;
  const readable = scale >= SMALLEST_READABLE_SCALE;
  return svg(
    "g",
    { class: classes("node", node.kind, look), transform: `translate(${node.x} ${y})`, "data-node": node.id },
    svg("title", {}, node.label),
    svg("rect", { y: -height / 2, width, height, rx: node.kind === "leaf" ? 15 : 6 }),
    readable && textLines(node.lines, 10, TYPE.line),
    readable && divided && foldButton(width, open ? null : model.sizeBelow(node, step)),
  );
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
