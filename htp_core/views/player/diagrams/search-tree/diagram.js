import { clamp, classes, h, prefersStill, refill, svg } from "../../dom.js";
import { registerDiagram } from "../diagrams.js";
import { onResize, scrollWithin } from "../in_view.js";
import { arrange, flatRows, lastOfPath } from "./layout.js";
import { figuresOf, lookOf, nodeBox } from "./node.js";
import { reflectionMark, sheet } from "./sheet.js";

/** @typedef {import("./layout.js").Place} Place */
/** @typedef {import("payload").SearchNode} SearchNode */
/** @typedef {{ bend: number, top: number, bottom: number }} Span `bend` is where the row above it ends. */

const MARGIN = 8;
const ROW_GAP = { least: 26, most: 46 };
const USUAL_NODE_HEIGHT = 50;
const FLAT = { height: 24, gap: 11 };
const FLOW_MILLISECONDS = 600;

/** RAP and LATS: the tree from the start downwards, and beside it the arithmetic of the step and the reflections. */
class SearchTree {
  now = -1;

  /**
   * @param {import("payload").SearchTreeData} data
   * @param {import("../diagrams.js").DiagramHost} host
   */
  constructor(data, host) {
    this.data = data;
    this.host = host;
    const depths = new Map();
    for (const { id, parent } of data.nodes) depths.set(id, (depths.get(parent) ?? 0) + 1);
    this.levels = Math.max(...new Set(depths.values()));
    this.progress = h("p", { class: "search-tree-progress" });
    this.canvas = h("div", { class: "search-tree-canvas" });
    this.view = h("div", { class: "search-tree-view", role: "group", "aria-label": "The search tree" }, this.canvas);
    this.aside = h("div", { class: "search-tree-aside", tabindex: 0 });
    this.element = h("div", { class: "search-tree" }, this.progress, this.view, this.aside);
    this.observer = onResize(this.element, () => this.drawTree());
  }

  get moment() {
    return this.data.moments[this.now];
  }

  /**
   * @param {number} told
   * @param {boolean} animate
   */
  show(told, animate) {
    this.now = told - 1;
    const earlier = this.data.reflections.filter(({ since }) => since < this.now).map((each) => this.reflection(each));
    refill(this.progress, this.moment.progress);
    refill(
      this.aside,
      earlier.slice(0, this.moment.reflections),
      sheet(this.moment, this.data.reflections.find(({ since }) => since === this.now)?.number),
      earlier.slice(this.moment.reflections),
      h("p", { class: "search-tree-key" }, this.data.key),
    );
    this.aside.scrollTop = 0;
    scrollWithin(this.aside, [...this.aside.querySelectorAll('tr[data-tone="good"]')].at(-1) ?? null);
    this.drawTree();
    if (animate && this.moment.flow === "up" && !prefersStill()) this.flowUp();
  }

  /** @param {import("payload").SearchReflection} reflection */
  reflection({ since, number, text, failure }) {
    const failed = this.data.nodes.find(({ id }) => id === this.data.moments[since].node);
    const used = number <= this.moment.reflections;
    return h(
      "button",
      {
        class: classes("search-tree-reflection", { "search-tree-used": used }),
        "data-key": `reflection ${number}`,
        onclick: () => failed && this.inspect(failed),
      },
      h("strong", {}, reflectionMark(number), " ", failure),
      h("span", {}, used && h("b", {}, "In this prompt: "), text),
    );
  }

  /** The nodes that stand at this moment, by id. */
  places() {
    const { now, moment } = this;
    /** @type {Map<number | null, Place>} */
    const places = new Map();
    for (const node of this.data.nodes) {
      const gone = now >= (node.until ?? Infinity) && now < (node.again ?? Infinity);
      const parent = places.get(node.parent) ?? null;
      if (node.looks[0].since > now || gone || (!parent && node.parent !== null)) continue;
      const unplaced = { rank: 2, below: 0, folded: false, small: false, flat: false, x: 0, width: 0 };
      const place = { node, parent, children: [], ...unplaced };
      parent?.children.push(place);
      places.set(node.id, place);
    }
    const path = new Set();
    for (let place = places.get(moment.node) ?? null; place; place = place.parent) path.add(place);
    for (const place of [...places.values()].reverse()) {
      if (place.parent) place.parent.below += place.below + 1;
      place.rank = path.has(place) || moment.lit.includes(place.node.id) ? 0 : path.has(place.parent) ? 1 : 2;
    }
    return places;
  }

  /** The tree is measured as it is, and drawn again with some flat rows if its path is too long for the view. */
  drawTree() {
    const root = this.now >= 0 && this.view.clientWidth > 0 && this.places().get(0);
    if (!root) return;
    const room = this.view.clientHeight - 3 * MARGIN;
    const gap = clamp(room / this.levels - USUAL_NODE_HEIGHT, ROW_GAP.least, ROW_GAP.most);
    const { rows, heights } = this.drawRows(root, gap, new Set());
    const path = heights.slice(0, lastOfPath(rows) + 1);
    const excess = path.reduce((total, height) => total + height + gap, -gap) - room;
    const savings = path.map((height) => height + gap - FLAT.height - FLAT.gap);
    if (excess > 0) this.drawRows(root, gap, flatRows(rows, savings, excess));
    this.keepInView();
  }

  /**
   * @param {Place} root
   * @param {number} gap Above a row that is not flat.
   * @param {Set<number>} flat
   */
  drawRows(root, gap, flat) {
    const { rows, width } = arrange(root, this.view.clientWidth - 2 * MARGIN, flat);
    const boxes = new Map(rows.flat().map((place) => [place, this.box(place)]));
    const links = svg("svg", { "aria-hidden": "true" });
    refill(this.canvas, links, [...boxes.values()]);

    const own = new Map([...boxes].map(([place, box]) => [place, box.offsetHeight]));
    const heights = rows.map((row) => Math.max(...row.map((place) => own.get(place) ?? 0)));
    /** @type {Map<Place | null, Span>} */
    const spans = new Map();
    let bottom = 0;
    rows.forEach((row, depth) => {
      const top = bottom + (flat.has(depth) ? FLAT.gap : depth ? gap : 2 * MARGIN);
      for (const place of row) spans.set(place, { bend: bottom, top, bottom: top + (own.get(place) ?? 0) });
      bottom = top + heights[depth];
    });
    for (const [place, box] of boxes) box.style.top = `${spans.get(place)?.top}px`;
    Object.assign(this.canvas.style, { width: `${width + 2 * MARGIN}px`, height: `${bottom + MARGIN}px` });
    const inOrder = [...boxes.keys()].sort((one, other) => other.rank - one.rank);
    refill(
      links,
      inOrder.map((place) => this.link(place, spans.get(place.parent), spans.get(place))),
    );
    return { rows, heights };
  }

  /** @param {Place} place */
  box(place) {
    const box = nodeBox(place, this.data, this.now, () => this.inspect(place.node));
    Object.assign(box.style, { left: `${MARGIN + place.x - place.width / 2}px`, width: `${place.width}px` });
    return box;
  }

  /**
   * @param {Place} place
   * @param {Span} [above]
   * @param {Span} [own]
   */
  link({ node, parent, rank, x }, above, own) {
    if (!parent || !above || !own) return null;
    const [from, to, bend] = [MARGIN + parent.x, MARGIN + x, own.bend];
    const middle = (bend + own.top) / 2;
    const flow = rank === 0 && this.moment.flow;
    return [
      svg("path", {
        d: `M${from} ${above.bottom}V${bend}C${from} ${middle} ${to} ${middle} ${to} ${own.top}`,
        "data-kind": node.kind,
        "data-flow": flow,
      }),
      flow === "up" && svg("path", { class: "search-tree-arrow", d: `M${from} ${above.bottom}l6 9h-12z` }),
    ];
  }

  /** What is lit, and as much of the path above it as fits. */
  keepInView() {
    const lit = [...this.canvas.querySelectorAll(".search-tree-lit")];
    this.view.scrollTop = 0;
    for (const box of lit.reverse()) {
      scrollWithin(this.view, box.querySelector(".search-tree-tag"));
      scrollWithin(this.view, box);
      const [outer, inner] = [this.view, box].map((element) => element.getBoundingClientRect());
      this.view.scrollLeft += Math.min(
        Math.max(inner.right + MARGIN - outer.right, 0),
        inner.left - MARGIN - outer.left,
      );
    }
  }

  /** The values appear one after another, from the end of the path up to the start. */
  flowUp() {
    const tags = [...this.canvas.querySelectorAll(".search-tree-tag")].reverse();
    tags.forEach((tag, order) => {
      const timing = { duration: 250, delay: (order * FLOW_MILLISECONDS) / tags.length };
      tag.animate([{ opacity: 0, translate: "0 36px" }, {}], { ...timing, fill: "backwards" });
    });
  }

  /** @param {SearchNode} node */
  inspect(node) {
    const moments = this.data.moments.slice(0, this.now + 1).filter(({ about }) => about.includes(node.id));
    this.host.inspect({
      title: node.label,
      content: [
        node.kind !== "past rollout" && node.step !== node.label && h("p", {}, node.step),
        h("p", {}, figuresOf(node, lookOf(node, this.now), this.data.value_name)),
        moments.map((moment) => sheet(moment)),
        h("p", { class: "soft" }, this.data.key),
      ],
      questions: moments.map(({ question }) => question),
    });
  }

  destroy() {
    this.observer.disconnect();
  }
}

registerDiagram("search-tree", SearchTree);
