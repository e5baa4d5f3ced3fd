// The contest's chart. A shape, and not a colour alone, tells students, strategies and the paper's figures apart.
import { h, refill, svg } from "../../views/player/dom.js";
import { placeLabel } from "./labels.js";

/** @import { Point, Standings } from "payload" */
/** @import { Box } from "./labels.js" */
/** @typedef {{ point: Point, names: string[], style: string, x: number, y: number, radius: number }} Mark */

/** An axis reaches this many times as far as the furthest strategy at most, so that one stray point flattens nothing. */
const REACH = 2.5;
const LABEL_ORDER = ["strategy", "unbeaten", "done", "paper", "unsolved", "playing"];

export class Chart {
  constructor() {
    this.plot = h("div", { class: "class-plot" });
    this.legend = h("ul", { class: "class-legend" });
    this.element = h("figure", { class: "class-chart" }, this.plot, this.legend);
    /** @type {Standings | null} */
    this.standings = null;
    this.drawn = "";
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.plot);
  }

  /** @param {Standings} standings */
  show(standings) {
    this.standings = standings;
    this.draw();
  }

  draw() {
    const { standings, plot } = this;
    const state = JSON.stringify([standings, plot.clientWidth, plot.clientHeight]);
    if (!standings || !plot.clientWidth || state === this.drawn) return;
    this.drawn = state;
    const tops = { x: axisTop(standings.points, "calls"), y: axisTop(standings.points, "failed") };
    const isCut = standings.points.some((point) => point.calls > tops.x || point.failed > tops.y);
    refill(this.legend, legendOf(standings), isCut && h("li", {}, "A point at the edge lies further out."));
    refill(plot, picture(standings, tops, plot.clientWidth, plot.clientHeight));
  }
}

/**
 * @param {Point[]} points
 * @param {"calls" | "failed"} measure
 */
function axisTop(points, measure) {
  const most = (/** @type {Point[]} */ some) => Math.max(...some.map((point) => point[measure]));
  const furthest = Math.min(most(points), REACH * most(points.filter((point) => point.kind !== "student")));
  return Math.ceil(furthest + 0.3);
}

/**
 * @param {Point} point
 * @param {number} maps
 */
function styleOf(point, maps) {
  if (point.kind !== "student") return point.kind;
  if (point.unsolved) return "unsolved";
  if (point.maps < maps) return "playing";
  return point.unbeaten ? "unbeaten" : "done";
}

/**
 * @param {Standings} standings
 * @param {{ x: number, y: number }} tops
 * @param {number} width
 * @param {number} height
 */
function picture({ points, maps }, tops, width, height) {
  const size = width < 600 ? 14 : 20;
  const area = { left: 3 * size, top: size / 2, right: width - size, bottom: height - 2.9 * size };
  const [left, bottom] = [area.left + 1.3 * size, area.bottom - 1.6 * size];
  const x = (/** @type {number} */ calls) =>
    left + ((area.right - left) * (Math.min(calls, tops.x) - 1)) / (tops.x - 1);
  const y = (/** @type {number} */ failed) => bottom - ((bottom - area.top - 8) * Math.min(failed, tops.y)) / tops.y;

  /** @type {Map<string, Mark>} Students who did alike share one mark. */
  const shared = new Map();
  for (const point of points) {
    const style = styleOf(point, maps);
    const key = [style, point.calls, point.failed].join();
    const mark = shared.get(key) ?? { point, names: [], style, x: x(point.calls), y: y(point.failed), radius: 0 };
    mark.names.push(point.name);
    mark.radius = size * (point.kind === "student" ? Math.min(0.38 + 0.12 * Math.sqrt(mark.names.length), 1) : 0.8);
    shared.set(key, mark);
  }
  const isAlone = [...shared.values()].filter(({ point }) => point.kind === "student").length === 1;
  const marks = [...shared.values()].sort((a, b) => LABEL_ORDER.indexOf(a.style) - LABEL_ORDER.indexOf(b.style));
  /** @type {Box[]} */
  const taken = marks.map(({ x, y, radius }) => ({
    left: x - radius,
    right: x + radius,
    top: y - radius,
    bottom: y + radius,
  }));
  const first = marks.filter((mark) => mark.point.kind !== "student");
  const labels = [...first, ...marks.filter((mark) => !first.includes(mark))].map((mark) =>
    labelOf(mark, size, taken, area, isAlone),
  );

  const ticks = (/** @type {number} */ from, /** @type {number} */ to) =>
    Array.from({ length: to - from + 1 }, (_, index) => from + index).filter((tick) => to < 11 || tick % 2 === 0);
  const text = (/** @type {object} */ attributes, /** @type {string | number} */ words) =>
    svg("text", { "text-anchor": "middle", "dominant-baseline": "central", ...attributes }, words);
  const [middle, centre] = [(area.top + area.bottom) / 2, (area.left + area.right) / 2];
  return svg(
    "svg",
    { width, height, "font-size": size, role: "img", "aria-label": "Failed attempts against calls, for each map" },
    ticks(1, tops.x).map((tick) => [
      svg("line", { x1: x(tick), x2: x(tick), y1: area.top, y2: area.bottom }),
      text({ x: x(tick), y: area.bottom + 0.8 * size }, tick),
    ]),
    ticks(0, tops.y).map((tick) => [
      svg("line", { x1: area.left, x2: area.right, y1: y(tick), y2: y(tick) }),
      text({ x: area.left - 0.7 * size, y: y(tick) }, tick),
    ]),
    text({ x: centre, y: height - 0.7 * size }, "Calls per map (low is cheaper)"),
    text({ transform: `translate(${0.7 * size} ${middle}) rotate(-90)` }, "Failed attempts per map (low is safer)"),
    [...marks.filter((mark) => !first.includes(mark)).reverse(), ...first].map((mark) => markOf(mark, size)),
    labels,
  );
}

/**
 * @param {string} style
 * @param {number} radius
 */
function shapeOf(style, radius) {
  const r = radius;
  if (style === "strategy") return svg("rect", { x: -0.8 * r, y: -0.8 * r, width: 1.6 * r, height: 1.6 * r });
  if (style === "paper") return svg("path", { d: `M0 ${-r}L${r} 0 0 ${r} ${-r} 0z` });
  if (style === "unsolved") return svg("path", { d: `M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}` });
  return [style === "unbeaten" && svg("circle", { r: r + 5, class: "class-ring" }), svg("circle", { r })];
}

/**
 * @param {Mark} mark
 * @param {number} size
 */
function markOf({ point, names, style, x, y, radius }, size) {
  const figures = `${point.calls.toFixed(2)} calls and ${point.failed.toFixed(2)} failed attempts per map`;
  const count = names.length > 1 && point.kind === "student" && style !== "unsolved";
  return svg(
    "g",
    { class: "class-mark", "data-style": style, transform: `translate(${x} ${y})` },
    svg("title", {}, `${style === "paper" ? "Paper: " : ""}${names.join(", ")}: ${figures}`),
    shapeOf(style, radius),
    count &&
      svg("text", { "text-anchor": "middle", "dominant-baseline": "central", "font-size": 0.75 * size }, names.length),
  );
}

/**
 * @param {Mark} mark
 * @param {number} size
 * @param {Box[]} taken
 * @param {Box} area
 * @param {boolean} isAlone Whether the chart has one student, who must then be named.
 */
function labelOf(mark, size, taken, area, isAlone) {
  const { names, style } = mark;
  const isStudent = mark.point.kind === "student";
  const several = isStudent && names.length > 1 ? `${names[0]} +${names.length - 1}` : names.join(", ");
  const words = style === "paper" ? `Paper: ${several.toLowerCase()}` : several;
  const fontSize = style === "strategy" ? size : 0.85 * size;
  const place = placeLabel(mark, words, fontSize, taken, area, isAlone || !isStudent);
  if (!place) return null;
  const { box, leader } = place;
  const at = { x: box.left, y: (box.top + box.bottom) / 2, "dominant-baseline": "central", "font-size": fontSize };
  return svg("g", { class: "class-label", "data-style": style }, leader && svg("line", leader), svg("text", at, words));
}

/** @param {Standings} standings */
function legendOf({ points, maps, paper }) {
  const present = new Set(points.map((point) => styleOf(point, maps)));
  const meanings = {
    done: "A student who has played every map",
    unbeaten: "Unbeaten in the class",
    playing: "Only some maps so far",
    unsolved: "Left a map unsolved",
    strategy: "Rule-based code on these maps, which were chosen so that guessing saves it calls and costs it failures",
    paper,
  };
  return Object.entries(meanings)
    .filter(([style]) => present.has(/** @type {any} */ (style)) || style === "done")
    .map(([style, meaning]) => {
      const mark = svg(
        "g",
        { class: "class-mark", "data-style": style },
        shapeOf(style, style === "strategy" || style === "paper" ? 11 : 7),
      );
      return h("li", {}, svg("svg", { viewBox: "-14 -14 28 28", "aria-hidden": "true" }, mark), meaning);
    });
}
