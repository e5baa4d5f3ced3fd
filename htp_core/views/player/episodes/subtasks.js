// An episode's hypertree of sub-tasks, beside any floor. Where both do not fit, they take turns.
import { h, refill } from "../dom.js";
import { GuessTree } from "./guesses.js";
import { MarkedTree } from "./marked.js";

/** @typedef {import("payload").MapPane} Pane */

const OF_THE_TREE = ["divided", "tried"];
const OF_GUESSES = ["divided", "planned", "switched", "pruned", "traced", "regrown"];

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
    const goToFirst = (/** @type {{ id: number } | null} */ node) => {
      const first = pane.steps.findIndex((step) => node && step.node === node.id);
      if (first >= 0) goTo(first);
    };
    this.view = tree.guesses ? new GuessTree(pane, tree, tree.guesses) : new MarkedTree(pane, tree, goToFirst);
    this.treeEvents = tree.guesses ? OF_GUESSES : OF_THE_TREE;
    stage.classList.toggle("guessing", Boolean(tree.guesses));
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
    const { node, leaf, event, actions, waiting } = this.pane.steps[index];
    const isLeaf = leaf != null && !waiting;
    const label = this.labels.get((isLeaf ? leaf : node) ?? Number.NaN);
    const task = isLeaf ? h("mark", { class: "doing" }, label) : [h("span", { class: "soft" }, "Task: "), label];
    refill(this.inHand, label && task);
    this.bringForward(this.chosen ?? (this.treeEvents.includes(event) || (event === "finished" && !actions)));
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
