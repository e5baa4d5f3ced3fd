import { h, refill, svg } from "../dom.js";
import { TreeModel } from "../hypertree/model.js";
import { TreeView } from "../hypertree/tree.js";

/**
 * @typedef {import("payload").MapPane} Pane
 * @typedef {import("./indented.js").Node} Placed
 */

const SIGNS = { true: "M-4.5 0l3 3.5l6-7", false: "M-3.5-3.5l7 7M3.5-3.5l-7 7" };

/** The hypertree board's view, with a mark on each sub-task that is done or has failed. */
export class MarkedTree extends TreeView {
  /**
   * @param {Pane} pane
   * @param {import("payload").SubtaskTree} tree
   * @param {(node: Placed | null) => void} onSelect
   */
  constructor(pane, tree, onSelect) {
    super(new TreeModel({ ...tree, chains: [], divides: true, task: pane.task, steps: pane.steps }), onSelect);
    this.outcomes = tree.outcomes;
    /** @type {Map<number, boolean | null>} */
    this.done = new Map();
    this.badges = svg("g", { class: "outcomes" });
    this.canvas.append(this.badges);
    this.canvas.setAttribute("aria-label", "The sub-tasks. The Turns tab has them as text.");
    const signs = { "all of these": h("i", { class: "all" }), alternatives: h("i", { class: "or" }, "or") };
    const entries = Object.entries({ ...signs, ...this.ownSigns() });
    refill(
      this.tools.legend,
      entries.map(([text, sign]) => h("li", {}, sign, text)),
    );
  }

  /** @returns {Record<string, Element>} */
  ownSigns() {
    return { "taken as done": h("b", { class: "good" }, "✓"), failed: h("b", { class: "bad" }, "✕") };
  }

  /** @param {Placed} node */
  badgeX(node) {
    return node.x - 2;
  }

  /** @param {number} step */
  doneAt(step) {
    return new Map(this.outcomes.filter((each) => each.step <= step).map(({ node, done }) => [node, done]));
  }

  /** @param {number} step */
  marksAt(step) {
    const marks = super.marksAt(step);
    this.done = this.doneAt(step);
    const node = (/** @type {Placed} */ each) => ({
      ...marks.node(each),
      achieved: this.done.get(each.id) === true,
      missed: this.done.get(each.id) === false,
    });
    return { ...marks, node };
  }

  /** @param {Map<Placed, number>} rows */
  paint(rows) {
    super.paint(rows);
    const badge = (/** @type {[Placed, number]} */ [node, y]) => {
      const done = this.done.get(node.id) ?? null;
      const attributes = { class: done ? "good" : "bad", transform: `translate(${this.badgeX(node)} ${y})` };
      return done !== null && svg("g", attributes, svg("circle", { r: 9.5 }), svg("path", { d: SIGNS[`${done}`] }));
    };
    this.badges.setAttribute("transform", this.world.element.getAttribute("transform"));
    refill(this.badges, [...rows].map(badge));
  }
}
