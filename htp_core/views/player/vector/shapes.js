// A board's own SVG, with what the style sheets say of each shape written into its attributes.
import { svg } from "../dom.js";
import { textShape } from "./lettering.js";
import { paint } from "./paint.js";

const GEOMETRY =
  /^(d|points|c?[xy]|[xy][12]|r[xy]?|width|height|id|href|offset|orient|ref[XY]|viewBox|(marker|pattern|gradient)[A-Z]\w+)$/;
/** The properties that are copied, with the value at which they need not be. */
const UNSET = {
  opacity: "1",
  "fill-rule": "nonzero",
  "stroke-dasharray": "none",
  "stroke-linecap": "butt",
  "stroke-linejoin": "miter",
  "vector-effect": "none",
  "marker-start": "none",
  "marker-end": "none",
  "clip-path": "none",
  "stop-color": "rgb(0, 0, 0)",
};

/** @param {DOMMatrix} matrix */
export function matrixOf({ a, b, c, d, e, f }) {
  const values = [a, b, c, d, e, f].map((value) => Number(value.toFixed(5))).join(" ");
  return values !== "1 0 0 1 0 0" && `matrix(${values})`;
}

/**
 * @param {SVGSVGElement} drawing
 * @param {import("./lettering.js").Lettering} lettering
 */
export function drawingShapes(drawing, lettering) {
  const toScreen = drawing.getScreenCTM();
  const parts = [...drawing.children].map((child) => shapeOf(child, lettering));
  return toScreen && svg("g", { transform: matrixOf(toScreen) }, parts);
}

/**
 * @param {Element} element
 * @param {import("./lettering.js").Lettering} lettering
 * @returns {Element | null}
 */
function shapeOf(element, lettering) {
  const style = getComputedStyle(element);
  const unseen = style.display === "none" || style.visibility !== "visible" || style.opacity === "0";
  if (unseen || ["title", "style", "foreignObject"].includes(element.localName)) return null;
  const transform = transformOf(element);
  if (element instanceof SVGTextElement) {
    return svg("g", { transform, opacity: style.opacity !== "1" && style.opacity }, textOf(element, lettering));
  }
  const nested = element instanceof SVGSVGElement;
  const geometry = [...element.attributes].filter(({ name }) => !nested && GEOMETRY.test(name));
  const looks = Object.entries(UNSET).map(([name, unset]) => {
    const value = style.getPropertyValue(name);
    return [name, value !== unset && value.replace(/px|"/g, "")];
  });
  const attributes = Object.fromEntries([...geometry.map(({ name, value }) => [name, value]), ...looks]);
  const ink = element instanceof SVGGeometryElement && { ...fillOf(style), ...strokeOf(style) };
  const children = [...element.children].map((child) => shapeOf(child, lettering));
  return svg(nested ? "g" : element.localName, { ...attributes, ...ink, transform }, children);
}

/**
 * From an attribute or from CSS alike.
 * @param {Element} element
 */
function transformOf(element) {
  const [own, outer] = [element, element.parentElement].map(
    (each) => each instanceof SVGGraphicsElement && each.getScreenCTM(),
  );
  if (!own || !outer || element.closest("defs, marker, pattern, clipPath")) return element.getAttribute("transform");
  return matrixOf(outer.inverse().multiply(own));
}

/** @param {CSSStyleDeclaration} style */
const fillOf = (style) => paint("fill", style.fill, Number(style.fillOpacity));

/** @param {CSSStyleDeclaration} style */
function strokeOf(style) {
  if (style.stroke === "none") return null;
  const width = Number.parseFloat(style.strokeWidth.replace("calc(", ""));
  return { ...paint("stroke", style.stroke, Number(style.strokeOpacity)), "stroke-width": width };
}

/**
 * Each run of text on its own. A halo is a second text beneath, since few programs know `paint-order`.
 * @param {SVGTextElement} element
 * @param {import("./lettering.js").Lettering} lettering
 */
function textOf(element, lettering) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const shapes = [];
  const count = element.getNumberOfChars();
  let [start, afterSpace] = [0, true];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = /** @type {Element} */ (node.parentElement);
    if (parent.localName === "title") continue;
    const style = getComputedStyle(parent);
    // Characters are numbered as they are shown, that is after spaces have collapsed.
    let shown = node.textContent ?? "";
    if (style.whiteSpaceCollapse === "collapse")
      shown = shown.replace(/[ \t\n]+/g, " ").replace(afterSpace ? /^ / : /^/, "");
    const [text, first] = [shown.trim(), start + shown.search(/\S/)];
    start += shown.length;
    if (shown) afterSpace = shown.endsWith(" ");
    if (!text || first >= count) continue;
    const ends = [first, Math.min(first + text.length, count) - 1].map((index) => element.getExtentOfChar(index));
    const [left, right] = [Math.min(ends[0].x, ends[1].x), Math.max(...ends.map(({ x, width }) => x + width))];
    const line = { text, box: new DOMRect(left, ends[0].y, right - left, ends[0].height) };
    const halo = strokeOf(style);
    if (halo) shapes.push(textShape(line, style, lettering, { ...halo, fill: "none", "stroke-linejoin": "round" }));
    shapes.push(textShape(line, style, lettering, fillOf(style)));
  }
  return shapes;
}
