// What shows of a hypertree of guesses: the way to what the step is about, and then as much of the rest as fits.
import { ancestorsOf } from "../hypertree/model.js";
import { headingsOf, isBare } from "./indented.js";

/**
 * @typedef {import("./indented.js").Node} Node
 * @typedef {import("./indented.js").Folds} Folds
 * @typedef {object} Situation
 * @property {import("../hypertree/model.js").TreeModel} model
 * @property {number} step
 * @property {Node[]} focus
 * @property {Node[]} fresh The headings that the step adds or prunes.
 * @property {Node | null} selected
 * @property {Map<number, boolean>} choices The viewer's own folds.
 * @property {(heading: Node) => boolean} isTaken
 * @property {(node: Node) => boolean} isDone
 */

const MOST_LISTED = { atFirst: 4, ever: 12 };
/** What the step itself changes may overfill the stage this much, and is then drawn smaller. */
const SQUEEZE = 1.2;
const MOST_WISHES = 80;

/**
 * @param {Situation} situation
 * @returns {Folds}
 */
export function unfolded({ model, choices, selected }) {
  const all = [...model.nodes.values()];
  const open = new Set(all.filter((node) => choices.get(node.id) !== false));
  return { open, listed: new Set(all), explained: new Set(selected ? [selected] : []) };
}

/**
 * @param {Situation} situation
 * @param {(folds: Folds) => number} fullness The share of the stage's height that they would take.
 * @param {Folds | null} kept If it is given, it stays as it is, and only what is under the step's node is added.
 * @returns {Folds}
 */
export function folded(situation, fullness, kept) {
  const { model, step, focus, fresh, selected, choices, isTaken, isDone } = situation;
  const isFaded = (/** @type {Node} */ node) => model.isFaded(node, step);
  const all = [...model.nodes.values()].filter((node) => node.born <= step);
  const struck = fresh.filter(isFaded);
  const next = fresh.filter((heading) => heading.parent === focus[0] && isTaken(heading));
  const way = [...focus, ...next, ...(selected ? [selected] : [])].flatMap((node) => [node, ...ancestorsOf(node)]);
  const keptOpen = [...(kept?.open ?? [])].filter((node) => !(isFaded(node) && node.parent === focus[0]));
  const open = new Set([model.root, ...way, ...keptOpen, ...all.filter((node) => choices.get(node.id))]);
  for (const node of all) if (choices.get(node.id) === false) open.delete(node);
  const listed = new Set([
    ...way,
    ...(kept?.listed ?? []),
    ...struck.filter((heading) => heading.parent === focus[0]).slice(0, 1),
    ...(selected ? headingsOf(model, selected, step) : []),
    ...all.filter((node) => node.isHeading && isTaken(node)),
  ]);
  const folds = { open, listed, explained: new Set(selected ? [selected] : []) };

  /** @type {(heading: Node) => boolean} */
  const showsParts = (heading) => isBare(model, heading, step) || (open.has(heading) && listed.has(heading));
  /** @type {(node: Node) => boolean} */
  const isReached = ({ parent }) =>
    !parent || ((parent.isHeading ? showsParts(parent) : open.has(parent)) && isReached(parent));
  /** @type {(node: Node) => boolean} */
  const mayChange = (node) => choices.get(node.id) !== false && (!kept || node.born === step) && isReached(node);
  let wishes = MOST_WISHES;
  /** @type {(nodes: Node[], set: Set<Node>, most?: number) => void} */
  const wish = (nodes, set, most = 1) => {
    for (const node of nodes) {
      if (set.has(node) || !mayChange(node) || wishes-- <= 0) continue;
      const before = fullness(folds);
      set.add(node);
      if (fullness(folds) > Math.max(most, before + 0.01)) set.delete(node);
    }
  };
  const since = (/** @type {Node} */ heading) => model.fadeAt(model.edges[heading.edge], step).since;
  /** The next to wait and the last to be pruned come first, and the nodes take turns. */
  const list = (/** @type {Node[]} */ nodes, most = MOST_LISTED.atFirst) => {
    const queues = nodes.flatMap((node) => {
      const headings = headingsOf(model, node, step).filter((heading) => !isTaken(heading));
      const pruned = headings.filter(isFaded).sort((one, other) => since(other) - since(one));
      return [headings.filter((heading) => !isFaded(heading)), pruned];
    });
    for (let rank = 0; rank < most; rank++) for (const queue of queues) wish(queue.slice(rank, rank + 1), listed);
  };

  const taken = all.filter((node) => node.out.length && !isFaded(node) && (!node.isHeading || isTaken(node)));
  const ahead = taken.filter((node) => !isDone(node));
  const subtasks = ahead.filter((node) => !node.isHeading);
  const changed = [
    ...struck.slice(0, MOST_LISTED.ever),
    ...fresh.filter((each) => each.parent === focus[0]).slice(0, 3),
  ];
  const holders = subtasks.filter((node) => struck.some((heading) => heading.parent === node));
  wish(holders, open, SQUEEZE);
  wish(changed, listed, SQUEEZE);
  list(way, 1);
  wish(subtasks, open);
  if (struck.length === 1) wish(struck, folds.explained);
  list(way);
  for (const nodes of [ahead, taken]) {
    wish(nodes, open);
    list(nodes);
  }
  list(taken, MOST_LISTED.ever);
  return folds;
}
