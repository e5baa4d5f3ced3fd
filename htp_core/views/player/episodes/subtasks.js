// An episode's hypertree of sub-tasks, beside any floor. Where both do not fit, they take turns.
import { h, refill, svg } from "../dom.js";
import { TreeModel } from "../hypertree/model.js";
import { TreeView } from "../hypertree/tree.js";

/**
 * @typedef {import("payload").MapPane} Pane
 * @typedef {{ id: number, x: number }} Placed
 */

const SIGNS = { true: "M-4.5 0l3 3.5l6-7", false: "M-3.5-3.5l7 7M3.5-3.5l-7 7" };

/** The hypertree board's view, with a mark on each sub-task that is done or has failed. */
class MarkedTree extends TreeView {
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
    const entry = (/** @type {unknown} */ sign, /** @type {string} */ text) => h("li", {}, sign, text);
    refill(
      this.tools.legend,
      entry(h("i", { class: "all" }), "all of these"),
      entry(h("i", { class: "or" }, "or"), "alternatives"),
      entry(h("b", { class: "good" }, "✓"), "taken as done"),
      entry(h("b", { class: "bad" }, "✕"), "failed"),
    );
  }

  /** @param {number} step */
  marksAt(step) {
    const marks = super.marksAt(step);
    this.done = new Map(this.outcomes.filter((each) => each.step <= step).map(({ node, done }) => [node, done]));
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
      const attributes = { class: done ? "good" : "bad", transform: `translate(${node.x - 2} ${y})` };
      return done !== null && svg("g", attributes, svg("circle", { r: 9.5 }), svg("path", { d: SIGNS[`${done}`] }));
    };
    this.badges.setAttribute("transform", this.world.element.getAttribute("transform"));
    refill(this.badges, [...rows].map(badge));
  }
}

export class Subtasks {
  /**
   * @param {Pane} pane
   * @param {import("payload").SubtaskTree} tree
   * @param {HTMLElement} stage
   * @param {(step: number) => void} goTo
   */
  constructor(pane, tree, stage, goTo) {
    this.pane = pane;
    this.stage = stage;
    this.labels = new Map(tree.nodes.map((node) => [node.id, node.label]));
    this.view = new MarkedTree(pane, tree, (node) => {
      const first = pane.steps.findIndex((step) => node && step.node === node.id);
      if (first >= 0) goTo(first);
    });
    /** @type {boolean | null} Whether the viewer has asked for the tree or for the floor. */
    this.chosen = null;
    this.inHand = h("span");
    this.buttons = [false, true].map((isTree) => {
      const choose = () => {
        this.chosen = isTree;
        this.bringForward(isTree);
      };
      return h("button", { onclick: choose }, isTree ? "Tree" : pane.floor === "room" ? "Room" : "Map");
    });
    this.elements = [
      h("div", { class: "subtasks" }, this.view.element),
      h("div", { class: "subtask-bar" }, this.inHand, h("div", { class: "views" }, this.buttons)),
    ];
  }

  /**
   * @param {number} index
   * @param {boolean} animate
   */
  show(index, animate) {
    const { node, event, actions } = this.pane.steps[index];
    const label = this.labels.get(node ?? -1);
    refill(this.inHand, label && [h("span", { class: "soft" }, "Task: "), label]);
    this.bringForward(this.chosen ?? (["divided", "tried"].includes(event) || (event === "finished" && !actions)));
    this.view.show(index, animate);
  }

  /** @param {boolean} isTree */
  bringForward(isTree) {
    this.stage.classList.toggle("tree-first", isTree);
    for (const [number, button] of this.buttons.entries()) button.ariaPressed = String(Boolean(number) === isTree);
  }

  destroy() {
    this.view.destroy();
  }
}
