import { h } from "../../dom.js";
import { blockColours } from "../../hypertree/towers.js";

const SIGNS = { plain: "", good: "▸ ", bad: "≠ " };

/**
 * The words and the arithmetic of one moment.
 * @param {import("payload").SearchMoment} moment
 * @param {number} [reflection] The number of the one that is made at this moment.
 */
export function sheet({ heading, notes, scenes, columns, rows }, reflection) {
  /** @param {import("payload").SearchRow} row */
  const line = ({ cells: [name, ...figures], tone, begins_group }) =>
    h(
      "tr",
      { "data-tone": tone, class: begins_group && "search-tree-group" },
      h("td", {}, h("span", { title: name }, SIGNS[tone], unbroken(name))),
      figures.map((figure) => h("td", {}, figure)),
    );
  const head = columns.map((column) => h("th", { scope: "col" }, column));
  return h(
    "div",
    { class: "search-tree-sheet" },
    h("h4", {}, reflection && [reflectionMark(reflection), " "], heading),
    scenes.length > 0 && h("div", { class: "search-tree-scenes" }, scenes.map(scene)),
    notes.map(([name, text]) => h("p", {}, name && h("b", {}, `${name} `), text)),
    rows.length > 0 && h("table", {}, h("tr", {}, head), rows.map(line)),
  );
}

/** @param {import("payload").SearchScene} scene */
function scene({ title, towers, held }) {
  const block = (/** @type {string} */ name) => h("b", { style: blockColours(name), title: name }, name);
  return h(
    "figure",
    {},
    h("p", { class: "search-tree-hand" }, held ? ["in hand", block(held)] : "hand empty"),
    h(
      "div",
      { class: "search-tree-towers" },
      towers.map((tower) => h("div", {}, tower.toReversed().map(block))),
    ),
    h("figcaption", {}, title),
  );
}

/**
 * The same mark stands on a failure and before the reflection on it.
 * @param {number} number
 */
export const reflectionMark = (number) => h("b", { class: "search-tree-mark" }, `R${number}`);

/**
 * A step, with no line break inside a range such as 3-5.
 * @param {string} step
 */
export const unbroken = (step) =>
  step
    .split(/\b(\d{1,3}[-–]\d{1,3})\b/)
    .map((part, at) => (at % 2 ? h("span", { class: "search-tree-range" }, part) : part));
