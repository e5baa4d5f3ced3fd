import { h, iconButton, svg } from "../dom.js";
import { frame, listenToGestures, readableHeight, zoomed } from "./camera.js";
import { drawTree, SMALLEST_DETAILED_SCALE } from "./drawing.js";
import { Layer } from "./layer.js";
import { arrange, measure, unfold } from "./layout.js";
import { ancestorsOf } from "./model.js";

const GLIDE_MILLISECONDS = 350;
const NARROW_PIXELS = 700;

/** One run's tree on its stage, with a camera that follows the step until the user takes it over. */
export class TreeView {
  constructor(model, onSelect, state) {
    this.model = model;
    this.state = state ?? { camera: "follow", view: null, folds: new Map(), selected: null, chain: null };
    /** The nodes that the user is asked to pick from, by id. A pick goes to `onSelect`, as any click does. */
    this.pickable = {};
    this.found = [];
    this.world = new Layer();
    const label = "The tree. The Outline tab has it as text. Shift and the arrow keys pan.";
    this.canvas = svg("svg", { class: "tree", role: "img", tabindex: 0, "aria-label": label }, this.world.element);
    this.taskCard = h("section", { class: "task-card", tabindex: 0 }, h("h3", {}, "The task"), h("p", { class: "prose" }, model.pane.task));
    this.element = h("div", { class: "tree-view" }, this.canvas, this.taskCard, this.tools(), this.legend());
    listenToGestures(this.canvas, {
      pan: (x, y) => this.moveTo({ ...this.state.view, x: this.state.view.x + x, y: this.state.view.y + y }),
      zoom: (factor, point) => this.moveTo(zoomed(this.state.view, factor, point)),
      click: (target) => {
        const node = model.nodes.get(Number(target.closest("[data-node]")?.dataset.node));
        if (target.closest("[data-fold]")) this.toggleFold(node);
        else onSelect(node ?? null);
      },
    });
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.redraw(false);
    });
    this.observer.observe(this.element);
  }

  tools() {
    const zoom = (factor) => () => this.moveTo(zoomed(this.state.view, factor, [this.size.width / 2, this.size.height / 2]));
    const mode = (camera, label, title) => h("button", { title, "data-camera": camera, onclick: () => this.setCamera(camera) }, label);
    this.modes = [mode("follow", "Follow", "Keep the current step in view"), mode("whole", "Whole tree", "Unfold and fit everything")];
    this.count = h("output", { class: "soft" });
    const search = h("input", {
      type: "search",
      placeholder: "Find a node",
      "aria-label": "Find a node",
      oninput: () => this.search(search.value),
      onkeydown: (event) => event.key === "Enter" && this.nextFound(),
    });
    const buttons = [this.modes, iconButton("minus", "Zoom out", zoom(0.8)), iconButton("plus", "Zoom in", zoom(1.25))];
    return h("div", { class: "tools" }, search, this.count, h("span", { class: "grow" }), buttons);
  }

  legend() {
    const entries = this.model.pane.divides
      ? { divisible: "divisible", leaf: "leaf", step: "worked step", all: "all of these", or: "alternatives" }
      : { divisible: "thought", leaf: "last thought", or: "alternatives" };
    const entry = ([kind, text]) => h("li", {}, h("i", { class: kind }, kind === "or" && "or"), text);
    return h("ul", { class: "legend" }, Object.entries(entries).map(entry));
  }

  show(step, animate) {
    this.step = step;
    this.redraw(animate);
  }

  setCamera(camera) {
    this.state.camera = camera;
    this.state.folds.clear();
    this.redraw(true);
  }

  moveTo(view) {
    cancelAnimationFrame(this.gliding);
    // Taking over the camera leaves the tree folded as it was.
    this.state.unfolded = this.state.camera === "free" ? this.state.unfolded : this.state.camera === "whole";
    Object.assign(this.state, { camera: "free", view });
    this.paint(this.tree.rows);
  }

  toggleFold(node) {
    this.state.folds.set(node.id, !this.tree?.isOpen(node));
    this.redraw(true);
  }

  /** Bring a node into view, out of any fold. */
  reveal(node) {
    for (const above of ancestorsOf(node)) this.state.folds.delete(above.id);
    this.state.camera = "follow";
    this.sought = { node, step: this.step };
    this.redraw(true);
  }

  search(text) {
    const wanted = text.trim().toLowerCase();
    const matches = (node) => node.born <= this.step && node.label.toLowerCase().includes(wanted);
    this.found = wanted ? [...this.model.nodes.values()].filter(matches) : [];
    this.foundAt = -1;
    this.count.textContent = wanted && "none at this step";
    this.sought = null;
    if (this.found.length) this.nextFound();
    else this.redraw(false);
  }

  nextFound() {
    if (!this.found.length) return;
    this.foundAt = (this.foundAt + 1) % this.found.length;
    this.count.textContent = `${this.foundAt + 1} of ${this.found.length}`;
    this.reveal(this.found[this.foundAt]);
  }

  redraw(animate) {
    const { model, state, step } = this;
    this.size ??= this.element.getBoundingClientRect();
    if (!this.size.height || step === undefined) return;
    this.font ??= getComputedStyle(this.element).fontFamily;
    const narrow = this.size.width < NARROW_PIXELS;
    if (!model.columnStarts) measure(model, this.font, narrow);

    const sought = this.sought?.step === step && this.sought.node.born <= step;
    const offered = Object.keys(this.pickable ?? {}).map((id) => model.nodes.get(Number(id))).filter((node) => node?.born <= step);
    const focus = sought ? [this.sought.node] : [...model.focusAt(step), ...offered];
    const everything = state.camera === "whole" || (state.camera === "free" && state.unfolded);
    const open = unfold(model, step, focus, everything ? Infinity : readableHeight(this.size), state.folds);
    const before = { rows: this.shownRows, view: state.view };
    this.tree = arrange(model, step, open, this.font, narrow);
    this.marks = this.marksAt(step);
    const view = state.camera === "free" ? state.view : frame(this.size, this.tree, this.extentOf(focus), everything);

    // While the root stands alone, the task fills the room beside it.
    this.taskCard.hidden = this.tree.rows.size > 1 || state.camera === "free";
    if (!this.taskCard.hidden) view.x = 16;
    this.taskCard.style.left = `${model.root.width * view.scale + 32}px`;

    cancelAnimationFrame(this.gliding);
    if (animate && before.rows && view.scale >= SMALLEST_DETAILED_SCALE) return this.glide(before, view);
    state.view = view;
    this.paint(this.tree.rows);
  }

  extentOf(focus) {
    const { rows, branches, width } = this.tree;
    const shown = focus.filter((node) => rows.has(node));
    if (!shown.length) return { x: [0, 0], y: [rows.get(this.model.root), rows.get(this.model.root)] };
    const span = (values) => values.reduce(([from, to], value) => [Math.min(from, value), Math.max(to, value)], [Infinity, -Infinity]);
    // Room is left for what follows a node: its children, or the reason why it faded.
    const tagged = branches.some(({ tag, fade }) => tag && fade.since === this.step);
    return {
      x: span(shown.flatMap((node) => [node.x, Math.min(width, node.x + node.width + (tagged ? 340 : node.out.length && !node.stacks ? 220 : 0))])),
      y: span(shown.flatMap((node) => [rows.get(node) - node.height / 2, rows.get(node) + node.height / 2])),
    };
  }

  marksAt(step) {
    const { model, state } = this;
    const now = model.pane.steps[step];
    const fresh = new Set(now.edges);
    const chain = model.chains.get(state.chain ?? (now.waiting ? now.chain : null));
    const lit = chain && new Set(model.edgesOf(chain).map((edge) => edge.index));
    const decided = model.decidedAt >= 0 && step >= model.decidedAt;
    const found = new Set(this.found);
    const along = (index) => ({
      lit: lit ? lit.has(index) : decided && !model.edges[index].grown && !model.fadeAt(model.edges[index], step),
      dim: lit && !lit.has(index) && !model.edges[index].grown,
    });
    return {
      holders: model.holdersAt(step),
      edge: (edge) => ({ fresh: fresh.has(edge.index), ...along(edge.index) }),
      node: (node) => ({
        current: node.id === now.node,
        stuck: node.id === now.node && now.stuck,
        selected: node.id === state.selected,
        found: found.has(node),
        pickable: node.id in (this.pickable ?? {}),
        ...(node.edge === null ? {} : along(node.edge)),
      }),
    };
  }

  /** Nodes slide to their new rows, and new ones out of their parents, so that the eye can keep hold of them. */
  glide(before, view) {
    const start = new Map();
    const startOf = (node) => before.rows.get(node) ?? startOf(node.parent);
    for (const node of this.tree.rows.keys()) start.set(node, startOf(node));
    const began = performance.now();
    const frameAt = (time) => {
      const progress = 1 - (1 - Math.min(Math.max(time - began, 16) / GLIDE_MILLISECONDS, 1)) ** 3;
      const between = (from, to) => from + (to - from) * progress;
      this.state.view = Object.fromEntries(["x", "y", "scale"].map((key) => [key, between(before.view[key], view[key])]));
      this.paint(new Map([...this.tree.rows].map(([node, y]) => [node, between(start.get(node), y)])));
      if (progress < 1) this.gliding = requestAnimationFrame(frameAt);
    };
    frameAt(began);
  }

  paint(rows) {
    const { x, y, scale } = this.state.view;
    const span = [-y / scale, (this.size.height - y) / scale];
    this.shownRows = rows;
    // At its true proportions, a tree that is seen from afar would be a sliver. So it is stretched across the stage.
    const stretched = Math.min(1, (this.size.width - 32) / this.tree.width);
    const [left, across] = scale < SMALLEST_DETAILED_SCALE ? [16, stretched] : [x, scale];
    this.world.element.setAttribute("transform", `translate(${left} ${y}) scale(${across} ${scale})`);
    this.world.show(drawTree(this.model, this.step, this.tree, (node) => rows.get(node), span, scale, this.marks));
    for (const button of this.modes) button.setAttribute("aria-pressed", button.dataset.camera === this.state.camera);
  }

  destroy() {
    this.observer.disconnect();
    cancelAnimationFrame(this.gliding);
  }
}
