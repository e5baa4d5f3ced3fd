// The side panel's pseudocode of an agent that holds its guesses in a hypertree.
import { h } from "../dom.js";

/** @type {[events: string[], text: string, indented?: boolean][]} */
const LINES = [
  [["first call"], "Ask: divide the goal, with guesses as alternatives"],
  [[], "Until the goal is reached:"],
  [["planned", "switched"], "Take the first alternative left at each node (no call)", true],
  [["acted", "failed"], "Carry out the leaves", true],
  [["pruned"], "Seen to be wrong: prune", true],
  [["traced"], "Rejected: go up, and prune", true],
  [["later call"], "A node has no alternative: ask about that node alone", true],
];

/** @param {{ pane: import("payload").MapPane, index: number }} subject */
export function methodNotes({ pane, index }) {
  if (!pane.tree?.guesses) return h("p", { class: "soft" }, pane.about || "This run holds no hypertree of guesses.");
  const { event, waiting } = pane.steps[index];
  const asks = waiting
    ? pane.questions.at(-1)?.tries.every(({ problem }) => problem)
    : ["divided", "regrown"].includes(event);
  const hasGrown = pane.tree.edges.some(({ born }) => born < index);
  const now = asks ? `${hasGrown ? "later" : "first"} call` : event;
  const line = (/** @type {(typeof LINES)[number]} */ [events, text, indented]) =>
    h("li", { class: indented && "indented", "aria-current": events.includes(now) && "step" }, text);
  return [h("h3", {}, "Beyond both papers"), h("ol", { class: "method spaced" }, LINES.map(line))];
}
