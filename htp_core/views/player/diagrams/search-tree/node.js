import { classes, h } from "../../dom.js";
import { reflectionMark, unbroken } from "./sheet.js";

/** @typedef {import("./layout.js").Place} Place */
/** @typedef {import("payload").SearchNode} SearchNode */

const SIGNS = { plain: "", good: "✓", bad: "✕" };

/** @type {(node: SearchNode, now: number) => import("payload").SearchLook} */
export const lookOf = (node, now) => node.looks.findLast(({ since }) => since <= now) ?? node.looks[0];

/** @type {(node: SearchNode, look: import("payload").SearchLook, valueName: string) => string} */
export const figuresOf = ({ kind }, { visits, value }, valueName) =>
  kind === "kept" ? `N\u00a0${visits}${value && ` · ${valueName}\u00a0${value}`}` : value;

/**
 * The reflections on a node, and on all that is folded away under it.
 * @type {(place: Place, now: number, deep: boolean) => number[]}
 */
const reflectionsOn = ({ node, children }, now, deep) =>
  [lookOf(node, now).reflection, ...(deep ? children.flatMap((child) => reflectionsOn(child, now, true)) : [])].filter(
    Boolean,
  );

/**
 * One node as it stands at a moment: written out, flat, or small with its value alone.
 * @param {Place} place
 * @param {import("payload").SearchTreeData} data
 * @param {number} now
 * @param {() => void} onclick
 */
export function nodeBox(place, data, now, onclick) {
  const { node, rank, small, flat, folded, below } = place;
  const look = lookOf(node, now);
  const { value, status, tone, untrue } = look;
  const { lit, tags, flow } = data.moments[now];
  const isLit = lit.includes(node.id);
  const figures = figuresOf(node, look, data.value_name);
  const marks = reflectionsOn(place, now, folded).map(reflectionMark);
  const signs = [SIGNS[tone] && h("em", {}, SIGNS[tone]), untrue && h("em", { class: "bad" }, "≠")];
  const tag = tags[node.id] && h("i", { class: "search-tree-tag" }, tags[node.id]);
  const label = h("strong", {}, unbroken(node.label));

  const written = () => [
    label,
    h("span", {}, figures),
    node.looks[0].since === now &&
      node.observation &&
      h("small", { class: "search-tree-observed" }, `Observed: ${node.observation}`),
    (status || marks.length > 0) && h("em", {}, marks, ` ${SIGNS[tone]} ${status}`),
    untrue && h("em", { class: "bad" }, `≠ ${untrue}`),
    folded && h("small", {}, `▾ ${below} more`),
    tag,
  ];
  const inOneLine = () => [
    label,
    marks,
    signs,
    tag || h("span", {}, node.kind === "kept" && rank > 0 ? value : figures),
  ];
  const inShort = () => [
    h("span", {}, value),
    h("small", {}, signs, marks, folded && ` ▾${below}`),
    tag && node.kind === "kept" && /\d/.test(tags[node.id]) && tag,
  ];
  const inShortLine = () => (marks.length ? marks : [h("span", {}, value || signs)]);

  const words = [node.label, figures, status, untrue].filter(Boolean).join(", ");
  const attributes = {
    class: classes("search-tree-node", {
      "search-tree-small": small,
      "search-tree-flat": flat,
      "search-tree-path": rank === 0,
      "search-tree-answer": rank === 0 && flow === "answer",
      "search-tree-lit": isLit,
      "search-tree-reflected": look.reflection > 0,
    }),
    "data-kind": node.kind,
    "data-tone": tone,
    "data-key": `node ${node.id}`,
    "aria-current": node.id === lit[0] && "step",
    "aria-label": words,
    title: words,
    onclick,
  };
  return h("button", attributes, (small ? (flat ? inShortLine : inShort) : flat ? inOneLine : written)());
}
