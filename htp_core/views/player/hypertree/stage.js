import { classes, h, refill } from "../dom.js";
import { Comparison } from "./comparison.js";
import { TowersPicture } from "./towers.js";
import { TripPicture } from "./trip.js";

/** @typedef {import("payload").DrawnChain} Chain */
/** @typedef {import("./differences.js").TreeNode & { parent?: TreeNode }} TreeNode */

/**
 * What is used here of a `TreeModel`.
 * @typedef {object} Model
 * @property {import("payload").HypertreePane} pane
 * @property {TreeNode} root
 * @property {Map<unknown, TreeNode>} nodes
 * @property {Map<unknown, Chain>} chains
 * @property {(step: number) => number} decidedAt
 * @property {(step: number) => Chain[]} chainsAt
 * @property {(chain: Chain) => import("./differences.js").TreeEdge[]} edgesOf
 */

/**
 * What a task's picture shows. `labels` are those of the step's node and its parent.
 * @typedef {{ chain: Chain | null, ended: boolean, labels: string[] }} Moment
 */

const LEAST_WIDTH = { beside: 900, below: 560 };
const LEAST_TREE_HEIGHT = 290;
const BAR_HEIGHT = 40;
const MOST_CHIPS = 12;

/** @param {import("payload").HypertreePane["taskPicture"]} task */
function pictureOf(task, scale = 1) {
  if (!task) return null;
  return task.kind === "trip" ? new TripPicture(task) : new TowersPicture(task, scale);
}

/** The stage of a plan that has no tree, before it is written: the task alone, as a picture or else in words. */
export class TaskStage {
  view = "tree";

  /** @param {import("payload").HypertreePane} pane */
  constructor({ task, taskPicture }) {
    this.picture = pictureOf(taskPicture, 1.8);
    this.element = this.picture
      ? h("div", { class: "task-picture task-alone" }, this.picture.element)
      : h("p", { class: "picture prose written", tabindex: 0 }, task);
  }

  watch() {}

  show() {
    this.picture?.show({ chain: null, ended: false, labels: [] });
  }

  destroy() {
    this.picture?.destroy();
  }
}

/**
 * A run's stage until its plan is written: the tree or its hyperchains side by side, and the task's picture.
 * That stands beside the tree or below it. Where neither fits, it is a strip, and a view to switch to.
 */
export class SearchStage {
  /**
   * @param {Model} model
   * @param {{ element: HTMLElement, state: { chain: number | null }, show(step: number, animate: boolean): void }} tree
   * @param {{ light(id: number): void, onSwitch(): void }} actions
   * @param {string} [view] "tree", "task" or "chains".
   */
  constructor(model, tree, { light, onSwitch }, view = "tree") {
    const { pane } = model;
    this.model = model;
    this.tree = tree;
    this.light = light;
    this.onSwitch = onSwitch;
    this.step = 0;
    this.layout = "beside";
    /** Each hyperchain's first child, which takes over its name. */
    this.heirs = new Map(pane.chains.toReversed().map((chain) => [chain.parent, chain]));
    this.branches = this.heirs.size < pane.chains.length;

    const picture = pictureOf(pane.taskPicture);
    const summary = (/** @type {Chain} */ chain) => picture?.glance(this.momentOf(chain));
    this.picture = picture;
    this.comparison = new Comparison(model, light, picture instanceof TripPicture && pane.divides ? summary : null);

    const names = {
      tree: "Tree",
      task: picture && "Task",
      chains: this.branches && (pane.divides ? "Hyperchains" : "Paths"),
    };
    const choose = (/** @type {string} */ name) => () => this.switchTo(name);
    const offered = Object.entries(names).filter(([, title]) => title);
    this.view = offered.some(([name]) => name === view) ? view : "tree";
    this.buttons = offered.map(([name, title]) => h("button", { "data-view": name, onclick: choose(name) }, title));
    this.chips = h("div", { class: "chain-chips", role: "group", "aria-label": "The hyperchain that is drawn" });
    this.strip = h("div", { class: "task-strip", onclick: choose("task") });
    this.bar = h(
      "div",
      { class: "view-bar" },
      h("div", { class: "views", role: "group", "aria-label": "View" }, this.buttons),
      this.chips,
    );
    this.task = h("div", { class: "task-picture" }, picture?.element);
    const main = h("div", { class: "search-main" }, tree.element, this.comparison.element);
    const style = `--band: ${picture?.bandHeight ?? 0}px`;
    this.element = h("div", { class: "search-stage", style }, main, this.task, this.strip, this.bar);
    this.observer = new ResizeObserver(([{ contentRect }]) => this.fit(contentRect));
  }

  /** @param {string} view */
  switchTo(view) {
    if (view === this.view) return;
    this.view = view;
    this.show(this.step, false);
    this.onSwitch();
  }

  /** @param {HTMLElement} stage The element that this one has been put in. */
  watch(stage) {
    this.layout = this.layoutFor(stage.getBoundingClientRect());
    this.observer.observe(stage);
  }

  /** @param {{ width: number, height: number }} size */
  layoutFor({ width, height }) {
    if (!this.picture) return "alone";
    const below = width >= LEAST_WIDTH.below && height - BAR_HEIGHT - this.picture.bandHeight >= LEAST_TREE_HEIGHT;
    if (width >= LEAST_WIDTH.beside && height >= 330 && !(below && height > width * 0.8)) return "beside";
    return below ? "below" : "strip";
  }

  /** @param {{ width: number, height: number }} size */
  fit(size) {
    if (!size.width || this.layoutFor(size) === this.layout) return;
    this.layout = this.layoutFor(size);
    // A change of size from within the observer's own call would be reported as an error.
    requestAnimationFrame(() => this.element.hidden || this.show(this.step, false));
  }

  /**
   * @param {number} step
   * @param {boolean} animate
   */
  show(step, animate) {
    const { layout, picture, model } = this;
    const view = this.view === "task" && layout !== "strip" ? "tree" : this.view;
    // While the root stands alone, the task's picture has the room that the tree does not need yet.
    const opening = layout === "strip" && view === "tree" && !(model.pane.edges[0]?.born <= step);
    this.step = step;
    this.element.className = classes("search-stage", layout, `showing-${view}`, { opening });
    this.tree.element.hidden = view !== "tree";
    this.comparison.element.hidden = view !== "chains";
    this.task.hidden = !picture || (layout === "strip" && view !== "task" && !opening);
    this.strip.hidden = layout !== "strip" || view !== "tree" || opening || !model.pane.divides;
    this.bar.hidden = !this.branches && layout !== "strip";
    for (const button of this.buttons) button.setAttribute("aria-pressed", String(button.dataset.view === view));
    if (view === "tree") this.tree.show(step, animate);
    if (!picture && view !== "chains") return;

    const live = model.chainsAt(step);
    const followed = this.followed(live);
    const chains = followed && !live.includes(followed) ? [...live, followed] : live;
    const moment = this.momentOf(model.pane.divides ? followed : null);
    if (view === "chains") this.comparison.show(step, chains, followed, layout === "strip");
    if (!this.task.hidden) picture?.show(moment);
    if (!this.strip.hidden) refill(this.strip, picture?.glance(moment));
    const chips = picture && moment.chain ? chains.filter((chain, at) => at < MOST_CHIPS || chain === followed) : [];
    refill(
      this.chips,
      chips.map((chain) => this.chip(chain, chain === followed)),
    );
  }

  /**
   * The hyperchain that the user has lit, or else the one that the step is about: after a pruning, the one that it drops.
   * @param {Chain[]} live
   */
  followed(live) {
    const { model, step } = this;
    const now = model.pane.steps[step];
    const pruned = live.find((chain) => chain.fate === "pruned" && chain.ended === step);
    /** @type {Chain | undefined} */
    let chain = model.chains.get(this.tree.state.chain ?? now.chain) ?? pruned ?? live[0];
    while (chain?.fate === "expanded" && this.hasEnded(chain)) chain = this.heirs.get(chain.id);
    return chain ?? null;
  }

  /** @param {Chain} chain */
  hasEnded(chain) {
    return chain.ended !== null && chain.ended <= this.step;
  }

  /**
   * @param {Chain | null} chain
   * @returns {Moment}
   */
  momentOf(chain) {
    const node = chain ? this.model.nodes.get(this.model.pane.steps[this.step].node) : undefined;
    const labels = [node, node?.parent].flatMap((each) => each?.label ?? []);
    return { chain, ended: chain !== null && this.hasEnded(chain), labels };
  }

  /**
   * @param {Chain} chain
   * @param {boolean} followed
   */
  chip(chain, followed) {
    const dropped = this.hasEnded(chain);
    const title = `Hyperchain ${chain.name}${dropped ? ` (${chain.fate})` : ""}`;
    const attributes = {
      title,
      "aria-label": title,
      "aria-pressed": String(followed),
      "data-key": `chip ${chain.name}`,
    };
    return h("button", { ...attributes, class: dropped && "dropped", onclick: () => this.light(chain.id) }, chain.name);
  }

  destroy() {
    this.observer.disconnect();
    this.picture?.destroy();
  }
}
