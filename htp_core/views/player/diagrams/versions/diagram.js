import { classes, h, refill } from "../../dom.js";
import { registerDiagram } from "../diagrams.js";
import { onResize, scrollWithin } from "../in_view.js";

/** @typedef {import("payload").SpineMoment} Moment */
/** @typedef {Moment["lines"]} Lines */

const SIGNS = { same: "", removed: "−", added: "+" };
const SHORT_PLAN = 12;
const MOST_MARKS = 24;

/** EvoAgent: the versions of the plan down a spine, and beside it the text that the step is about. */
class Versions {
  /**
   * @param {import("payload").VersionsData} data
   * @param {import("../diagrams.js").DiagramHost} host
   */
  constructor(data, host) {
    this.moments = data.moments;
    this.host = host;
    this.spine = h("ol", { class: "versions-spine", "aria-label": "Versions of the plan, and their specialists" });
    this.heading = h("h4");
    this.text = h("div", { class: "versions-text", tabindex: 0 });
    const sheet = h("section", { class: "versions-sheet" }, this.heading, this.text);
    this.element = h("div", { class: "versions" }, this.spine, sheet);
    this.observer = onResize(this.element, () => this.keepInView());
  }

  /** @param {number} told */
  show(told) {
    const past = this.moments.slice(0, told);
    const now = past[told - 1];
    const parts = [...new Set(past.map(({ part }) => part))].map((id) => past.filter(({ part }) => part === id));
    refill(
      this.spine,
      parts.map((moments, index) => this.row(moments, now, parts[index + 1]?.[0].state === "version")),
    );
    refill(this.heading, now.heading);
    refill(this.text, written(now, true));
    this.text.scrollTop = 0;
    this.keepInView();
  }

  keepInView() {
    scrollWithin(this.spine, this.spine.querySelector(".versions-lit"));
    scrollWithin(this.text, this.text.querySelector(".versions-added"));
    scrollWithin(this.text, this.text.querySelector(".versions-removed"));
  }

  /**
   * @param {Moment[]} moments Of one version or one specialist, so far.
   * @param {Moment} now
   * @param {boolean} merged Whether a version follows it.
   */
  row(moments, now, merged) {
    const last = moments[moments.length - 1];
    const isVersion = last.state === "version";
    const left = last.state === "discarded" || last.state === "unreadable";
    const inspect = () =>
      this.host.inspect({
        title: last.name,
        content: moments.slice(moments.length > 1 ? 1 : 0).map((each) => [h("h4", {}, each.heading), written(each)]),
        questions: moments.map(({ question }) => question),
      });
    const button = h(
      "button",
      { class: classes({ "versions-lit": last === now }), "data-key": last.part, onclick: inspect },
      h("strong", {}, last.name),
      isVersion ? changes(last) : h("span", { class: "versions-state" }, merged ? "merged" : last.state),
    );
    const kind = isVersion ? "versions-version" : "versions-specialist";
    const feeds = !isVersion && !left && last.state !== "invented";
    const arrow = feeds && h("i", { class: "versions-arrow", "aria-hidden": "true" });
    return h("li", { class: classes(kind, { "versions-left": left, "versions-merged": merged }) }, arrow, button);
  }

  destroy() {
    this.observer.disconnect();
  }
}

/**
 * A version in brief: a mark for each stretch of its lines, taller where they changed, and the counts.
 * @param {Moment} version
 */
function changes({ lines, part }) {
  const [removed, added] = ["removed", "added"].map((kind) => lines.filter(([change]) => change === kind).length);
  const each = Math.ceil(lines.length / MOST_MARKS);
  const marks = Array.from({ length: Math.ceil(lines.length / each) }, (_, index) => {
    const changed = lines.slice(index * each, (index + 1) * each).findLast(([change]) => change !== "same");
    return h("i", { "data-change": changed?.[0] });
  });
  const plain = part === 1 ? `${lines.length} line${lines.length === 1 ? "" : "s"}` : "no change";
  const counts = [
    removed > 0 && h("b", { class: "bad" }, `−${removed}`),
    added > 0 && h("b", { class: "good" }, ` +${added}`),
  ];
  return [
    h("span", { class: "versions-marks", "aria-hidden": "true" }, marks),
    h("span", { class: "versions-state" }, removed || added ? counts : plain),
  ];
}

/**
 * @param {Moment} moment
 * @param {boolean} [briefly]
 */
function written({ notes, lines }, briefly) {
  const shown = briefly ? aroundChanges(lines) : lines;
  return [
    notes.map((note) => h("p", { class: "versions-note" }, note)),
    h(
      "div",
      {},
      shown.map((line) => {
        if (typeof line === "number") return h("p", { class: "versions-gap" }, `${line} lines are the same`);
        const [change, text] = line;
        const words = h("span", {}, text.replaceAll("**", ""));
        return h("p", { class: `versions-line versions-${change}` }, h("b", {}, SIGNS[change]), words);
      }),
    ),
  ];
}

/**
 * In a long plan, a stretch of unchanged lines gives way to their number. Its last heading stays, as "Day 2:" does.
 * @param {Lines} lines
 * @returns {(Lines[number] | number)[]}
 */
function aroundChanges(lines) {
  if (lines.length <= SHORT_PLAN || lines.every(([change]) => change === "same")) return lines;
  /** @type {(Lines[number] | number)[]} */
  const shown = [];
  /** @type {Lines} */
  let same = [];
  const folded = (/** @type {Lines} */ stretch) => (stretch.length > 1 ? [stretch.length] : stretch);
  for (const line of lines) {
    if (line[0] === "same") same.push(line);
    else {
      const heading = same.findLastIndex(([, text]) => text.endsWith(":"));
      if (heading >= 0) shown.push(...folded(same.slice(0, heading)), same[heading]);
      shown.push(...folded(same.slice(heading + 1)), line);
      same = [];
    }
  }
  return [...shown, ...folded(same)];
}

registerDiagram("versions", Versions);
