// Redraws what the browser has laid out, in HTML or in SVG, as plain SVG shapes and text. It knows no board.
import { svg } from "../dom.js";
import { boxShapes, contour } from "./boxes.js";
import { textShapes } from "./lettering.js";
import { paint } from "./paint.js";
import { drawingShapes, matrixOf } from "./shapes.js";

const MARGIN = 8;
const EVERYWHERE = new DOMRect(-1e6, -1e6, 2e6, 2e6);

/**
 * @typedef {{ lettering: import("./lettering.js").Lettering, define: import("./boxes.js").Define }} Pen
 */

/**
 * `panes` is a copy, which may be changed in the course of measuring it.
 * @param {HTMLElement} panes
 * @param {import("./lettering.js").Lettering} lettering
 */
export function trace(panes, lettering) {
  const definitions = svg("defs");
  const define = (/** @type {Element} */ definition) => {
    definition.id = `part-${definitions.childElementCount}`;
    definitions.append(definition);
    return `url(#${definition.id})`;
  };
  const box = panes.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((length) => Math.ceil(length) + 2 * MARGIN);
  const shown = [...panes.querySelectorAll(".pane")].filter((pane) => pane.clientWidth > 0);
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "text-rendering": "geometricPrecision" },
    svg("title", {}, shown.map((pane) => pane.getAttribute("aria-label")).join(" · ")),
    definitions,
    svg("rect", { width, height, ...paint("fill", getComputedStyle(shown[0]).backgroundColor) }),
    svg(
      "g",
      { transform: `translate(${MARGIN - box.x} ${MARGIN - box.y})` },
      shapesOf(panes, { lettering, define }, EVERYWHERE),
    ),
  );
}

/**
 * @param {HTMLElement | SVGSVGElement} element
 * @param {Pen} pen
 * @param {DOMRect} clip The part of the screen in which the element can be seen.
 * @returns {unknown[]}
 */
function shapesOf(element, pen, clip) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility !== "visible" || style.opacity === "0") return [];
  const transform = takeTransform(element, style);
  const box = element.getBoundingClientRect();
  const clips = style.overflow !== "visible" && !["inline", "contents"].includes(style.display);
  const outer = transform ? EVERYWHERE : clip;
  const inner = clips ? overlap(outer, box) : outer;
  if (inner.width <= 0 || inner.height <= 0) return [];

  const drawing = element instanceof SVGSVGElement;
  const content = drawing ? [drawingShapes(element, pen.lettering)] : contentOf(element, style, pen, inner);
  const clipped = drawing ? style.overflow !== "visible" : clips && element.childElementCount > 0;
  const edge = clipped && svg("path", { d: contour(box, style, element.clientTop) });
  const shapes = [
    [...element.getClientRects()].map((part) => boxShapes(part, style, pen.define)),
    edge ? svg("g", { "clip-path": pen.define(svg("clipPath", {}, edge)) }, content) : content,
  ];
  const opacity = style.opacity !== "1" && style.opacity;
  return transform || opacity ? [svg("g", { transform, opacity }, shapes)] : shapes;
}

/**
 * The children, in the order in which they are painted.
 * @param {HTMLElement} element
 * @param {CSSStyleDeclaration} style
 * @param {Pen} pen
 * @param {DOMRect} clip
 */
function contentOf(element, style, pen, clip) {
  const folded = element instanceof HTMLDetailsElement && !element.open;
  const children = folded ? [element.querySelector("summary")] : [...element.childNodes];
  const layers = children.map((child) => {
    if (child instanceof Text) return { level: 0, shapes: textShapes(child, style, pen.lettering, clip) };
    if (!(child instanceof HTMLElement || child instanceof SVGSVGElement)) return { level: 0, shapes: [] };
    const { position, zIndex } = getComputedStyle(child);
    return { level: Number(zIndex) || (position === "static" ? 0 : 0.5), shapes: shapesOf(child, pen, clip) };
  });
  return layers.sort((one, other) => one.level - other.level).map((layer) => layer.shapes);
}

/**
 * Only an upright box can be measured. So an element that is turned or scaled is set straight, and its shapes get
 * the transform in its place.
 * @param {HTMLElement | SVGSVGElement} element
 * @param {CSSStyleDeclaration} style
 */
function takeTransform(element, style) {
  const scale = style.scale === "none" ? "" : `scale(${style.scale.replace(" ", ",")})`;
  const rotate = style.rotate === "none" ? "" : `rotate(${style.rotate})`;
  const matrix = new DOMMatrix(`${rotate} ${scale} ${style.transform === "none" ? "" : style.transform}`.trim());
  if (matrix.a === 1 && matrix.d === 1 && !matrix.b && !matrix.c) return false;
  Object.assign(element.style, { rotate: "none", scale: "none", transform: "translate(0)" });
  const box = element.getBoundingClientRect();
  const [across, down] = style.transformOrigin.split(" ").map(Number.parseFloat);
  const [x, y] = [box.x + across, box.y + down];
  return matrixOf(new DOMMatrix().translate(x, y).multiply(matrix).translate(-x, -y));
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  const [x, y] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  return new DOMRect(x, y, Math.min(one.right, other.right) - x, Math.min(one.bottom, other.bottom) - y);
}
