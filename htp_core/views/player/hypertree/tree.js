import { h, prefersStill, svg } from "../dom.js";
import { distanceTo, frame, holds, onStage, readableHeight, tethered, zoomed } from "./camera.js";
import { drawTree, PICK_LABEL_WIDTH, SMALLEST_DETAILED_SCALE } from "./drawing.js";
import { listenToGestures } from "./gestures.js";
import { Layer } from "./layer.js";
import { arrange, measure, unfold } from "./layout.js";
import { ancestorsOf } from "./model.js";
import { Tools } from "./tools.js";

const GLIDE_MILLISECONDS = 350;
const NARROW_PIXELS = 700;
const FINGER_REACH_PIXELS = 20;
const NODE_MARGIN = 4;

/** One run's tree on its stage, with a camera that follows the step until the user takes it over. */
export class TreeView {
  constructor(model, onSelect, state) {
    this.model = model;
    this.state = state ?? { camera: "follow", view: null, folds: new Map(), selected: null, chain: null, query: "" };
    /** The nodes that the user is asked to pick from, by id. A pick goes to `onSelect`, as any click does. */
    this.pickable = {};
    this.offered = [];
    this.found = [];
    this.world = new Layer();
    const label = "The tree. The Outline tab has it as text. Shift and the arrow keys pan.";
    this.canvas = svg("svg", { class: "tree", role: "img", tabindex: 0, "aria-label": label }, this.world.element);
    this.taskCard = h("section", { class: "task-card", tabindex: 0 }, h("h3", {}, "The task"), h("p", { class: "prose" }, model.pane.task));
    this.tools = new Tools(model.pane.divides, this.state.query, {
      setCamera: (camera) => this.setCamera(camera),
      zoom: (factor) => this.moveTo(zoomed(this.state.view, factor, [this.size.width / 2, this.size.height / 2])),
      search: (text) => this.search(text),
      nextFound: () => this.nextFound(),
      nextPickable: () => this.nextPickable(),
    });
    this.element = h("div", { class: "tree-view" }, this.canvas, this.taskCard, this.tools.elements);
    const nodeAt = (target) => model.nodes.get(Number(target.closest("[data-node]")?.dataset.node));
    listenToGestures(this.canvas, {
      pan: (x, y) => this.moveTo({ ...this.state.view, x: this.state.view.x + x, y: this.state.view.y + y }),
      zoom: (factor, point) => this.moveTo(zoomed(this.state.view, factor, point)),
      click: (target, finger) => {
        if (target.closest("[data-fold]")) this.toggleFold(nodeAt(target));
        else onSelect(nodeAt(target) ?? (finger && this.nodeNear(finger)) ?? null);
      },
    });
    this.element.addEventListener("focusin", ({ target }) => {
      if (target.matches(":focus-visible") && this.unseen().includes(nodeAt(target))) this.reveal(nodeAt(target));
    });
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.resize(contentRect);
      this.redraw(false);
    });
    this.observer.observe(this.element);
  }

  show(step, animate) {
    const { model, state } = this;
    const moved = step !== this.step;
    if (moved && this.step !== undefined) {
      this.sought = null;
      if (state.camera !== "free") this.unfoldTo(model.focusAt(step).slice(0, 1));
    }
    this.step = step;
    if (moved) this.match();
    this.redraw(animate);
  }

  resize(size) {
    this.size = size;
    if (!size.height) return;
    this.room = this.tools.fit(this.element, size);
    this.font = getComputedStyle(this.element).fontFamily;
    this.narrow = size.width < NARROW_PIXELS;
    const measuredFor = [this.font, this.narrow, this.tools.compact].join();
    if (measuredFor === this.measuredFor) return;
    this.measuredFor = measuredFor;
    measure(this.model, this.font, this.narrow, this.tools.compact);
    this.world.show([]);
  }

  setCamera(camera) {
    this.state.camera = camera;
    this.state.folds.clear();
    this.sought = null;
    this.redraw(true);
  }

  moveTo(view) {
    cancelAnimationFrame(this.gliding);
    // Taking over the camera leaves the tree folded as it was.
    this.state.unfolded = this.state.camera === "free" ? this.state.unfolded : this.state.camera === "whole";
    Object.assign(this.state, { camera: "free", view: tethered(view, this.room, this.tree) });
    this.taskCard.hidden = true;
    this.paint(this.tree.rows);
  }

  toggleFold(node) {
    this.state.folds.set(node.id, !this.tree?.isOpen(node));
    this.redraw(true);
  }

  unfoldTo(nodes) {
    for (const node of nodes) for (const above of ancestorsOf(node)) if (!this.state.folds.get(above.id)) this.state.folds.delete(above.id);
  }

  /** Bring a node into view, out of any fold, until the next step. */
  reveal(node) {
    this.unfoldTo([node]);
    this.state.camera = "follow";
    this.sought = node;
    this.redraw(true);
  }

  search(text) {
    this.state.query = text;
    this.sought = null;
    this.match();
    if (this.found.length) this.nextFound();
    else this.redraw(false);
  }

  /** Find the nodes that match the search at this step. */
  match() {
    const wanted = this.state.query.trim().toLowerCase();
    const matches = (node) => node.born <= this.step && node.label.toLowerCase().includes(wanted);
    this.found = wanted ? [...this.model.nodes.values()].filter(matches) : [];
    this.tools.count.textContent = wanted && (this.found.length ? `${this.found.length} found` : "none at this step");
  }

  nextFound() {
    if (!this.found.length) return;
    const at = (this.found.indexOf(this.sought) + 1) % this.found.length;
    this.tools.count.textContent = `${at + 1} of ${this.found.length}`;
    this.reveal(this.found[at]);
  }

  /** The nodes that can be picked but are out of view. */
  unseen() {
    const seen = (node) => this.tree.rows.has(node) && holds(this.room, onStage(this.boxOf(node), this.state.view));
    return this.offered.filter((node) => !seen(node));
  }

  nextPickable() {
    const unseen = this.unseen();
    const lastSeen = this.offered.findLastIndex((node) => !unseen.includes(node));
    this.reveal(this.offered[lastSeen + 1] ?? unseen[0]);
  }

  /** A node is smaller than a fingertip, so a tap that just misses one counts. */
  nodeNear(point) {
    const { view } = this.state;
    if (view.scale < SMALLEST_DETAILED_SCALE) return null;
    const away = (node) => distanceTo(onStage(this.boxOf(node), view), point);
    const near = [...this.tree.rows.keys()].filter((node) => away(node) <= FINGER_REACH_PIXELS);
    return near.sort((one, other) => away(one) - away(other))[0];
  }

  /** A new choice takes the camera back, since its nodes must be seen. */
  takeOffer() {
    const { model, state, step } = this;
    const nodes = Object.keys(this.pickable ?? {}).map((id) => model.nodes.get(Number(id)));
    const offered = nodes.filter((node) => node?.born <= step);
    if (offered.length === this.offered.length && offered.every((node) => this.offered.includes(node))) return;
    this.offered = offered;
    this.canvas.setAttribute("role", offered.length ? "group" : "img");
    this.unfoldTo(offered);
    if (offered.length && state.camera === "free") state.camera = "follow";
  }

  redraw(animate) {
    const { model, state, step } = this;
    if (!this.size) this.resize(this.element.getBoundingClientRect());
    if (!this.size.height || step === undefined) return;
    this.takeOffer();

    const sought = this.sought?.born <= step ? [this.sought] : [];
    const amended = model.nodes.get(state.amended);
    const about = amended ? [amended, ...amended.out.flatMap((edge) => (model.fadeAt(edge, step) ? [] : edge.children))] : model.focusAt(step);
    const everything = state.camera === "whole" || (state.camera === "free" && state.unfolded);
    const before = { rows: this.shownRows, view: state.view };
    this.tree = this.arranged([...sought, ...about, ...this.offered], everything);
    const { rows } = this.tree;
    this.offered.sort((one, other) => rows.get(one) - rows.get(other));
    this.marks = this.marksAt(step);
    const onward = this.offered.slice(Math.max(this.offered.indexOf(this.sought), 0));
    const boxes = this.boxesOf([...sought, ...about.slice(0, 1), ...onward, ...about.slice(1)]);
    const view = state.camera === "free" ? state.view : this.framed(boxes, everything);

    // While the root stands alone, the task fills the room beside it.
    this.taskCard.hidden = model.edgesAt(model.root, step).length > 0 || state.camera === "free";
    if (!this.taskCard.hidden) view.x = this.room.left + NODE_MARGIN;
    this.taskCard.style.left = `${this.boxOf(model.root).right * view.scale + 2 * this.room.left + NODE_MARGIN}px`;

    cancelAnimationFrame(this.gliding);
    if (animate && !prefersStill() && before.rows && view.scale >= SMALLEST_DETAILED_SCALE) return this.glide(before, view);
    state.view = view;
    this.paint(rows);
  }

  arranged(focus, everything) {
    const { model, step } = this;
    const open = unfold(model, step, focus, everything ? Infinity : readableHeight(this.room), this.state.folds);
    return arrange(model, step, open, this.font, this.narrow);
  }

  framed(boxes, everything) {
    return frame(this.room, this.tree, boxes, everything);
  }

  boxOf(node) {
    const [y, half] = [this.tree.rows.get(node), node.height / 2 + NODE_MARGIN];
    const after = NODE_MARGIN + (this.offered.includes(node) ? PICK_LABEL_WIDTH : 0);
    return { left: node.x - NODE_MARGIN, right: node.x + node.width + after, top: y - half, bottom: y + half };
  }

  /** What the camera should show, the most needed first: these nodes, then the reasons why branches have just faded. */
  boxesOf(nodes) {
    const { rows, branches } = this.tree;
    const shown = nodes.filter((node) => rows.has(node));
    const reasons = branches.filter(({ tag, fade }) => tag && fade.since === this.step);
    const boxOfReason = ({ tag, middle }) => ({ left: tag.x, right: tag.right, top: middle + tag.below - 18, bottom: middle + tag.below + 18 });
    return [...(shown.length ? shown : [this.model.root]).map((node) => this.boxOf(node)), ...reasons.map(boxOfReason)];
  }

  marksAt(step) {
    const { model, state } = this;
    const now = model.pane.steps[step];
    const fresh = new Set(now.edges);
    const chain = model.chains.get(state.chain ?? (now.waiting ? now.chain : null));
    const held = chain && new Set(model.edgesOf(chain).map((edge) => edge.index));
    const decidedAt = model.decidedAt(step);
    const [found, offered] = [new Set(this.found), new Set(this.offered)];
    const lit = (index) => (held ? held.has(index) : model.edges[index].born <= decidedAt && !model.edges[index].grown && !model.fadeAt(model.edges[index], step));
    const dim = (index) => held && !held.has(index) && !model.edges[index].grown;
    return {
      holders: model.holdersAt(step),
      edge: ({ index }) => ({ fresh: fresh.has(index), lit: lit(index), dim: dim(index) }),
      node: (node) => ({
        current: node.id === (state.amended ?? now.node),
        stuck: node.id === now.node && now.stuck,
        reopened: now.reopened?.includes(node.id),
        selected: node.id === state.selected,
        found: found.has(node),
        pickable: offered.has(node),
        lit: node.edge !== null && lit(node.edge),
        dim: node.edge !== null && dim(node.edge) && !offered.has(node),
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
    const stretched = Math.min(1, (this.room.right - this.room.left) / this.tree.width);
    const [left, across] = scale < SMALLEST_DETAILED_SCALE ? [this.room.left, stretched] : [x, scale];
    this.world.element.setAttribute("transform", `translate(${left} ${y}) scale(${across} ${scale})`);
    this.world.show(drawTree(this.model, this.step, this.tree, (node) => rows.get(node), span, scale, this.marks));
    this.tools.show(this.state.camera, this.unseen().length);
  }

  destroy() {
    this.observer.disconnect();
    cancelAnimationFrame(this.gliding);
  }
}
