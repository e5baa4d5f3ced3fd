import { clamp, classes, h, prefersStill, refill, svg } from "../../dom.js";
import { registerDiagram } from "../diagrams.js";
import { onResize, scrollWithin } from "../in_view.js";
import { arrange } from "./layout.js";
import { reflectionMark, sheet, unbroken } from "./sheet.js";

/** @typedef {import("./layout.js").Place} Place */
/** @typedef {import("payload").SearchNode} SearchNode */
/** @typedef {{ top: number, bottom: number }} Span */

const MARGIN = 8;
const ROW_GAP = { least: 24, most: 46 };
const USUAL_NODE_HEIGHT = 50;
const SIGNS = { plain: "", good: "✓", bad: "✕" };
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
    const earlier = this.data.reflections.filter(({ since }) => since < this.now);
    refill(this.progress, this.moment.progress);
    refill(
      this.aside,
      sheet(this.moment, this.data.reflections.find(({ since }) => since === this.now)?.number),
      earlier.map((reflection) => this.reflection(reflection)),
      h("p", { class: "search-tree-key" }, this.data.key),
    );
    this.aside.scrollTop = 0;
    this.drawTree();
    if (animate && this.moment.flow === "up" && !prefersStill()) this.flowUp();
  }

  /** @param {import("payload").SearchReflection} reflection */
  reflection({ since, number, text }) {
    const failed = this.data.nodes.find(({ id }) => id === this.data.moments[since].node);
    const onclick = () => failed && this.inspect(failed);
    const attributes = { class: "search-tree-reflection", "data-key": `reflection ${number}`, onclick };
    return h("button", attributes, h("span", {}, reflectionMark(number), " ", text));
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
      const place = { node, parent, children: [], rank: 2, below: 0, folded: false, small: false, x: 0, width: 0 };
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

  drawTree() {
    const root = this.now >= 0 && this.view.clientWidth > 0 && this.places().get(0);
    if (!root) return;
    const { rows, width } = arrange(root, this.view.clientWidth - 2 * MARGIN);
    const boxes = new Map(rows.flat().map((place) => [place, this.box(place)]));
    const links = svg("svg", { "aria-hidden": "true" });
    refill(this.canvas, links, [...boxes.values()]);

    const heights = new Map([...boxes].map(([place, box]) => [place, box.offsetHeight]));
    /** @type {Map<Place | null, Span>} */
    const spans = new Map();
    const gap = clamp(this.view.clientHeight / this.levels - USUAL_NODE_HEIGHT, ROW_GAP.least, ROW_GAP.most);
    let top = 2 * MARGIN;
    for (const row of rows) {
      for (const place of row) spans.set(place, { top, bottom: top + (heights.get(place) ?? 0) });
      top += Math.max(...row.map((place) => heights.get(place) ?? 0)) + gap;
    }
    for (const [place, box] of boxes) box.style.top = `${spans.get(place)?.top}px`;
    Object.assign(this.canvas.style, { width: `${width + 2 * MARGIN}px`, height: `${top - gap + MARGIN}px` });
    const inOrder = [...boxes.keys()].sort((one, other) => other.rank - one.rank);
    refill(
      links,
      inOrder.map((place) => this.link(place, gap, spans.get(place.parent), spans.get(place))),
    );
    this.keepInView();
  }

  /** @param {SearchNode} node */
  lookOf(node) {
    return node.looks.findLast(({ since }) => since <= this.now) ?? node.looks[0];
  }

  /** @param {SearchNode} node */
  figuresOf(node) {
    const { visits, value } = this.lookOf(node);
    if (node.kind !== "kept") return value;
    return value ? `N ${visits} · ${this.data.value_name} ${value}` : `N ${visits}`;
  }

  /** @param {Place} place */
  box({ node, rank, small, folded, below, x, width }) {
    const { value, status, tone, untrue, reflection } = this.lookOf(node);
    const { lit, tags, flow } = this.moment;
    const words = [node.label, this.figuresOf(node), status, untrue].filter(Boolean).join(", ");
    const sign = `${SIGNS[tone]}${untrue ? "≠" : ""}`;
    const marked = reflection > 0 && reflectionMark(reflection);
    const content = small
      ? [
          h("span", {}, node.kind === "kept" ? value || (sign ? "" : `${node.label.slice(0, 3)}…`) : ""),
          h("em", {}, sign, marked),
        ]
      : [
          h("strong", {}, unbroken(node.label)),
          h("span", {}, this.figuresOf(node).replace(/([NQV]) /g, "$1\u00a0")),
          (status || marked) && h("em", {}, marked, ` ${SIGNS[tone]} ${status}`),
          untrue && h("em", { class: "bad" }, `≠ ${untrue}`),
        ];
    const attributes = {
      class: classes("search-tree-node", {
        "search-tree-small": small,
        "search-tree-path": rank === 0,
        "search-tree-answer": rank === 0 && flow === "answer",
        "search-tree-lit": lit.includes(node.id),
      }),
      "data-kind": node.kind,
      "data-tone": tone,
      "data-key": `node ${node.id}`,
      "aria-label": words,
      title: words,
      onclick: () => this.inspect(node),
    };
    const tag = tags[node.id] && h("i", { class: "search-tree-tag" }, tags[node.id]);
    const box = h("button", attributes, content, folded && h("small", {}, `▾ ${below}${small ? "" : " more"}`), tag);
    Object.assign(box.style, { left: `${MARGIN + x - width / 2}px`, width: `${width}px` });
    return box;
  }

  /**
   * @param {Place} place
   * @param {number} gap
   * @param {Span} [above]
   * @param {Span} [own]
   */
  link({ node, parent, rank, x }, gap, above, own) {
    if (!parent || !above || !own) return null;
    const [from, to, bend] = [MARGIN + parent.x, MARGIN + x, own.top - gap];
    const middle = own.top - gap / 2;
    const flow = rank === 0 && this.moment.flow;
    return [
      svg("path", {
        d: `M${from} ${above.bottom}V${bend}C${from} ${middle} ${to} ${middle} ${to} ${own.top}`,
        "data-kind": node.kind,
        "data-flow": flow,
      }),
      flow === "up" && svg("path", { class: "search-tree-arrow", d: `M${from} ${above.bottom}l7 10h-14z` }),
    ];
  }

  /** What is lit, and as much of the path above it as fits. */
  keepInView() {
    const lit = [...this.canvas.querySelectorAll(".search-tree-lit")];
    if (this.moment.flow !== "none") this.view.scrollTop = 0;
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
        h("p", {}, this.figuresOf(node)),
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
