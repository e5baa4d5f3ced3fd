// The earlier plan and the new one: side by side, or in one column where the pane is narrow.
import { classes, h } from "../dom.js";

/** @typedef {import("payload").LinePair} Pair */

/** Unchanged lines that stay in view on each side of a change. */
const CONTEXT = 3;
const MOST_LINES_UNFOLDED = 12;

/** @param {import("payload").PlanDifferences} differences */
export function planChanges({ wish, reasons, lines, summary }) {
  const asked = wish === null ? reasons : [`“${wish}”`];
  const why = h(
    "div",
    { class: "why" },
    h(
      "p",
      {},
      h("b", {}, wish === null ? "Repaired, beyond the paper: " : "Amended, beyond the paper: "),
      asked.join(" "),
    ),
    h("p", { class: "soft" }, summary),
  );
  const titles = h(
    "div",
    { class: "line-pair titles" },
    h("p", {}, wish === null ? "The first draft" : "The earlier plan", h("del", {}, "removed")),
    h("p", {}, wish === null ? "The repaired plan" : "The new plan", h("ins", {}, "added")),
  );
  const label = "The two plans, with their differences";
  return h("div", { class: "changes", tabindex: 0, role: "group", "aria-label": label }, why, titles, folded(lines));
}

/**
 * In a long plan, the stretches that are far from any change wait behind a button.
 * @param {Pair[]} lines
 */
function folded(lines) {
  const changedBetween = (/** @type {number} */ from, /** @type {number} */ to) =>
    lines.slice(Math.max(from, 0), to + 1).some((pair) => pair.changed);
  const headings = lines.flatMap((pair, at) => (pair.after?.line.kind === "heading" ? at : []));
  const overChanges = new Set(headings.filter((at, next) => changedBetween(at, headings[next + 1] ?? Infinity)));
  const isWhole = lines.length <= MOST_LINES_UNFOLDED || !changedBetween(0, Infinity);
  /** @type {{ shown: boolean, pairs: Pair[] }[]} */
  const stretches = [];
  for (const [at, pair] of lines.entries()) {
    const shown = isWhole || overChanges.has(at) || changedBetween(at - CONTEXT, at + CONTEXT);
    if (stretches.at(-1)?.shown !== shown) stretches.push({ shown, pairs: [] });
    stretches.at(-1)?.pairs.push(pair);
  }
  return stretches.map(({ shown, pairs }) => {
    if (shown || pairs.length < 3) return pairs.map(row);
    return h("details", {}, h("summary", {}, `${pairs.length} lines are the same`), pairs.map(row));
  });
}

/** @param {Pair} pair */
function row({ before, after, changed }) {
  return h(
    "div",
    { class: classes("line-pair", { changed }) },
    side(before, "del", changed),
    side(after, "ins", changed),
  );
}

/**
 * @param {Pair["before"]} marked
 * @param {"del" | "ins"} tag
 * @param {boolean} changed
 */
function side(marked, tag, changed) {
  if (!marked) return h("p", { class: "absent" });
  const { kind, depth, marker } = marked.line;
  return h(
    "p",
    { class: `line-${kind} line-${tag}`, style: `--depth: ${Math.min(Math.max(depth - (marker ? 1 : 0), 0), 4)}` },
    h("b", { class: "sign" }, changed && (tag === "del" ? "−" : "+")),
    marker && h("span", { class: "marker" }, marker),
    h(
      "span",
      {},
      marked.pieces.map(([differs, text]) => (differs ? h(tag, {}, text) : text)),
    ),
  );
}
