// The tree from afar, where thousands of nodes are in view and many share a pixel. All that look alike are one path.
import { classes, svg } from "../dom.js";

/**
 * @typedef {{ x: number, width: number, height: number, column: number, kind: string }} PlacedNode
 * @typedef {{ edge: { parent: PlacedNode, children: PlacedNode[], grown: boolean }, fade?: object, middle: number }} Branch
 * @typedef {{ x: number, width: number, top: number, bottom: number }} Bar
 * @typedef {Record<string, unknown>} Marks
 * @typedef {object} Scene
 * @property {(node: PlacedNode) => number} yOf
 * @property {(node: PlacedNode) => boolean} isFaded
 * @property {(from: number, to: number) => boolean} inView
 * @property {number[]} columnStarts
 * @property {number} pixel The height of one, in the tree's units.
 * @property {{ node: (node: PlacedNode) => Marks, edge: (edge: Branch["edge"]) => Marks }} marks
 */

const PIXELS_BETWEEN_BRANCHES = 5;

/**
 * The parts for a `Layer`. Their size goes with the stage's height, and not with the number of nodes.
 * @param {{ rows: Map<PlacedNode, number>, branches: Branch[] }} tree
 * @param {Scene} scene
 */
export function sketch(tree, scene) {
  return [...branchPaths(tree.branches, scene), ...nodePaths(tree.rows.keys(), scene)].map(([look, d]) => ({
    key: look + d,
    make: () => svg("g", { class: `${look} sketched` }, svg("path", { d })),
  }));
}

/**
 * A branch is left out if it would run into the one above it.
 * @param {Branch[]} branches
 * @param {Scene} scene
 */
function branchPaths(branches, { yOf, inView, columnStarts, pixel, marks }) {
  /** @type {Map<string, string>} */
  const paths = new Map();
  /** @type {number[]} */
  const freeFrom = [];
  for (const { edge, fade } of branches) {
    const { parent, children } = edge;
    if (!children.length) continue;
    const [y, first, last] = [yOf(parent), yOf(children[0]), yOf(children[children.length - 1])].map(Math.round);
    const crowded = last < (freeFrom[parent.column] ?? -Infinity);
    if (crowded || !inView(Math.min(y, first), Math.max(y, last))) continue;
    freeFrom[parent.column] = last + PIXELS_BETWEEN_BRANCHES * pixel;
    const look = classes("branch", { faded: fade, grown: edge.grown, ...marks.edge(edge) });
    const x = columnStarts[children[0].column] - 20;
    const stem = `M${parent.x + parent.width},${y}H${x}`;
    paths.set(look, `${paths.get(look) ?? ""}${stem}M${x},${Math.min(y, first)}V${Math.max(y, last)}`);
  }
  return paths;
}

/**
 * Nodes that look alike and are less than a pixel apart become one bar. Those that stand out come last.
 * @param {Iterable<PlacedNode>} nodes From top to bottom within each column.
 * @param {Scene} scene
 */
function nodePaths(nodes, { yOf, isFaded, inView, pixel, marks }) {
  /** @type {Map<string, Bar[][]>} */
  const looks = new Map();
  /** @type {[string, string][]} */
  const standingOut = [];
  for (const node of nodes) {
    const y = yOf(node);
    if (!inView(y, y)) continue;
    const mark = marks.node(node);
    const bar = { x: node.x, width: node.width, top: y - node.height / 2, bottom: y + node.height / 2 };
    const special = mark.current || mark.selected || mark.pickable;
    if (special) standingOut.push([classes("node", node.kind, mark), trace(bar)]);
    const look = `${mark.found ? "found" : isFaded(node) ? "faded" : node.kind}${mark.dim ? " dim" : ""}`;
    const columns = looks.get(look) ?? [];
    looks.set(look, columns);
    columns[node.column] ??= [];
    const above = columns[node.column].at(-1);
    if (above && bar.top - above.bottom < pixel) {
      above.bottom = bar.bottom;
      above.width = Math.max(above.width, bar.width);
    } else columns[node.column].push(bar);
  }
  return [...[...looks].map(([look, columns]) => [`node ${look}`, columns.flat().map(trace).join("")]), ...standingOut];
}

/** @param {Bar} bar */
const trace = ({ x, width, top, bottom }) => `M${x},${Math.round(top)}h${width}V${Math.round(bottom)}h${-width}z`;
