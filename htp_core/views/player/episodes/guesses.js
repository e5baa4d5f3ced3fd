// The hypertree of an agent that holds its guesses as alternatives, with the way that a rejection takes up it.
import { clamp, h, svg } from "../dom.js";
import { Layer } from "../hypertree/layer.js";
import { ancestorsOf } from "../hypertree/model.js";
import { folded, unfolded } from "./folding.js";
import { hasRunOut, headingsOf, INDENT, indented, TRUNK } from "./indented.js";
import { MarkedTree } from "./marked.js";

/**
 * @typedef {import("./indented.js").Node} Node
 * @typedef {import("./indented.js").Folds} Folds
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box
 */

const SCALE = { compact: 0.88, plain: 1, wide: 1.15 };
const WIDTHS = { compact: 400, wide: 560 };
const MARGIN = 6;
const ROOM_TO_REGROW = 40;
const CLIMB_SECONDS = 0.9;

export class GuessTree extends MarkedTree {
  /**
   * @param {import("payload").MapPane} pane
   * @param {import("payload").SubtaskTree} tree
   * @param {import("payload").DrawnGuesses} guesses
   */
  constructor(pane, tree, guesses) {
    super(pane, tree, (node) => this.select(node?.id));
    this.pursuits = guesses.pursuits;
    for (const id of guesses.headings) this.model.nodes.get(id).isHeading = true;
    for (const id of guesses.unnamed) this.model.nodes.get(id).isUnnamed = true;
    this.scale = SCALE.plain;
    this.area = { left: 0, top: 0, right: 0, bottom: 0 };
    /** @type {Pick<ReturnType<typeof indented>, "rows" | "notes" | "height">} */
    this.lines = { rows: new Map(), notes: [], height: 0 };
    this.overlay = new Layer();
    this.badges.before(this.overlay.element);
  }

  ownSigns() {
    return {
      "acted on": h("i", { class: "pursued" }),
      "current leaf": h("i", { class: "doing" }),
      done: h("b", { class: "good" }, "✓"),
      pruned: h("b", { class: "bad" }, "✕"),
    };
  }

  /**
   * A click unfolds a node until the next step, and shows why it was pruned.
   * @param {number | undefined} id
   */
  select(id) {
    const node = this.model.nodes.get(id);
    this.sought = node && node !== this.sought ? node : null;
    this.redraw(true);
  }

  /**
   * @param {number} step
   * @param {boolean} animate
   */
  show(step, animate) {
    this.canvas.classList.toggle("moving", animate);
    super.show(step, animate);
  }

  /** @param {{ width: number, height: number }} size */
  resize(size) {
    super.resize(size);
    if (!size.height) return;
    this.area = Object.assign(this.room ?? this.area, { top: MARGIN });
    this.scale = size.width < WIDTHS.compact ? SCALE.compact : size.width < WIDTHS.wide ? SCALE.plain : SCALE.wide;
    for (const node of this.model.nodes.values()) node.wrappedFor = undefined;
  }

  /**
   * What a step is about, the most needed first, and the alternatives that it adds or prunes.
   * @param {number} step
   * @returns {{ focus: Node[], fresh: Node[] }}
   */
  about(step) {
    const { model } = this;
    const { node, leaf, origin, edges = [], waiting } = model.pane.steps[step];
    const focus = (waiting ? [node] : [node, origin, leaf]).flatMap((id) => model.nodes.get(id) ?? []);
    const fresh = edges.flatMap((/** @type {number} */ edge) => model.edges[edge].children);
    return { focus, fresh: fresh.filter((/** @type {Node} */ each) => each.isHeading) };
  }

  /** @param {number} step */
  pursuedAt(step) {
    const { model } = this;
    const edges = this.pursuits.findLast((each) => each.step <= step)?.edges ?? [];
    return new Set(edges.filter((edge) => !model.fadeAt(model.edges[edge], step)));
  }

  /**
   * @param {number} step
   * @returns {import("./folding.js").Situation}
   */
  situationAt(step) {
    const { model } = this;
    const [pursued, done] = [this.pursuedAt(step), this.doneAt(step)];
    // Between a reply and its plan nothing new is pursued, and the likeliest alternative is opened.
    const isNext = (/** @type {Node} */ heading) =>
      model.edges[heading.edge].born === step &&
      headingsOf(model, heading.parent ?? model.root, step).find((each) => !model.isFaded(each, step)) === heading;
    return {
      model,
      step,
      ...this.about(step),
      selected: this.sought?.born <= step ? this.sought : null,
      choices: this.state.folds,
      isTaken: (heading) => pursued.has(heading.edge) || isNext(heading),
      isDone: (node) => done.get(node.id) === true,
    };
  }

  /**
   * @param {number} step
   * @param {Folds} folds
   */
  layOut(step, folds) {
    return indented(this.model, step, folds, this.font ?? "", (this.area.right - this.area.left) / this.scale - MARGIN);
  }

  /**
   * A node that has run out keeps room to regrow in, and then the rest keeps the folds that it had.
   * @param {number} step
   * @returns {Folds}
   */
  foldsAt(step) {
    const { model, area } = this;
    const { event, waiting } = model.pane.steps[step];
    const reserve = [...model.nodes.values()].some((node) => hasRunOut(model, node, step)) ? ROOM_TO_REGROW : 0;
    const room = (area.bottom - area.top) / this.scale - MARGIN;
    const fullness = (/** @type {Folds} */ folds) => (this.layOut(step, folds).height + reserve) / room;
    return folded(this.situationAt(step), fullness, event === "regrown" && !waiting ? this.foldsAt(step - 1) : null);
  }

  /**
   * @param {unknown} _focus
   * @param {boolean} everything
   */
  arranged(_focus, everything) {
    const step = this.step ?? 0;
    const lines = this.layOut(step, everything ? unfolded(this.situationAt(step)) : this.foldsAt(step));
    this.lines = lines;
    return lines;
  }

  boxesOf() {
    const { focus, fresh } = this.about(this.step ?? 0);
    const shown = [this.sought, ...focus, ...fresh].filter((node) => this.lines.rows.has(node));
    return (shown.length ? shown : [this.model.root]).map((node) => this.boxOf(node));
  }

  /**
   * The tree hangs from the top at one size, so that what does not change stays in place. It scrolls only if it must.
   * @param {Box[]} boxes
   * @param {boolean} everything
   */
  framed(boxes, everything) {
    const { area: room, lines: tree, scale: usual } = this;
    const height = room.bottom - room.top;
    const whole = height / (tree.height + MARGIN);
    const widest = (room.right - room.left) / boxes[0].right;
    const scale = Math.min(usual, widest, everything ? whole : Math.max(whole, SCALE.compact * 0.9));
    const span = height / scale;
    const kept = boxes.reduce((so, box) => {
      const both = { left: 0, right: 0, top: Math.min(so.top, box.top), bottom: Math.max(so.bottom, box.bottom) };
      return both.bottom - both.top <= span ? both : so;
    });
    const hidden = clamp(
      Math.min(kept.top, kept.bottom + 2 * INDENT - span),
      0,
      Math.max(0, tree.height + MARGIN - span),
    );
    return { scale, x: room.left, y: room.top + 2 - hidden * scale };
  }

  /** @param {number} step */
  marksAt(step) {
    const { model } = this;
    const marks = super.marksAt(step);
    const { node: current, leaf, origin, waiting } = model.pane.steps[step];
    const pursued = this.pursuedAt(step);
    const isPruned = (/** @type {Node} */ node) =>
      Boolean(node.isHeading) && model.isFaded(node, step) && !model.isFaded(node.parent, step);
    for (const node of this.lines.rows.keys()) {
      if (model.isFaded(node, step)) this.done.set(node.id, isPruned(node) ? false : null);
      else if (node.isHeading) this.done.delete(node.id);
    }
    const fresh = new Set(model.pane.steps[step].edges);
    const node = (/** @type {Node} */ each) => ({
      ...marks.node(each),
      heading: each.isHeading,
      missed: false,
      stuck: each.id === current && origin !== undefined && !waiting,
      struck: isPruned(each),
      fresh: fresh.has(each.edge),
      lit: pursued.has(each.edge) || (!each.parent && pursued.size > 0),
      doing: each.id === leaf && !waiting,
      selected: each === this.sought,
      [`wrapped-${each.wrappedFor}`]: true, // a layer keeps a node's drawing for as long as its look is the same
    });
    const edge = (/** @type {{ index: number }} */ each) => ({ ...marks.edge(each), lit: pursued.has(each.index) });
    return { ...marks, node, edge };
  }

  /** @param {Node} node */
  badgeX(node) {
    return node.isHeading ? node.x - INDENT + TRUNK : node.x - 4;
  }

  /** @param {Map<Node, number>} rows */
  paint(rows) {
    super.paint(rows);
    const yOf = (/** @type {Node} */ node) => rows.get(node) ?? 0;
    const notes = this.lines.notes.map((/** @type {import("./indented.js").Note} */ note) => this.notePart(note, yOf));
    this.overlay.element.setAttribute("transform", this.world.element.getAttribute("transform"));
    this.overlay.show([...notes, ...this.climb(rows)]);
    for (const drawn of this.world.element.querySelectorAll(".node.struck")) {
      const { label, edge } = this.model.nodes.get(Number(drawn.dataset.node));
      drawn.querySelector("title").textContent =
        `${label}: ${this.model.fadeAt(this.model.edges[edge], this.step).why}`;
    }
  }

  /**
   * @param {import("./indented.js").Note} note
   * @param {import("./indented.js").YOf} yOf
   */
  notePart({ node, after, below, pruned, waiting, isOut }, yOf) {
    const more = [
      pruned && `+${pruned} pruned`,
      waiting && `+${waiting} ${this.done.get(node.id) ? "not needed" : "waiting"}`,
    ]
      .filter(Boolean)
      .join(", ");
    const out = isOut && svg("tspan", { class: "out" }, "no alternative left");
    const make = () =>
      svg("text", { class: "folded-ways", onpointerdown: () => more && this.select(node.id) }, more, out);
    return {
      key: `${node.id} ${more} ${isOut}`,
      make,
      transform: `translate(${node.x + INDENT + 10} ${yOf(after) + below})`,
    };
  }

  /**
   * An arrow from each node to its parent, from the rejected leaf up to the node that loses an alternative.
   * @param {Map<Node, number>} rows
   */
  climb(rows) {
    const { model, step } = this;
    const { node, origin, waiting } = model.pane.steps[step];
    const start = model.nodes.get(origin);
    if (waiting || !rows.has(start)) return [];
    const above = [start, ...ancestorsOf(start)];
    const way = above.slice(0, above.indexOf(model.nodes.get(node)) + 1).filter((each) => rows.has(each));
    const seconds = CLIMB_SECONDS / (way.length - 1);
    return way.slice(1).map((to, number) => {
      const [from, x, tip] = [way[number], to.x + TRUNK, (rows.get(to) ?? 0) + to.height / 2 - 2];
      const line = `M${from.x},${rows.get(from)}H${x}V${tip + 6}`;
      const make = () => {
        const arrow = svg(
          "g",
          { class: "climb" },
          svg("path", { class: "trail", d: line }),
          svg("path", { class: "tip", d: `M${x},${tip}l8,11h-16z` }),
        );
        const length = from.x - x + (rows.get(from) ?? 0) - tip;
        for (const [name, value] of Object.entries({
          length: `${length}px`,
          takes: `${seconds}s`,
          after: `${number * seconds}s`,
        })) {
          arrow.style.setProperty(`--${name}`, value);
        }
        return arrow;
      };
      return { key: line, make };
    });
  }
}
