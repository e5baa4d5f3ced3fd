// An HTML element's own box as shapes: its rings, background, borders and outline.
import { svg } from "../dom.js";
import { gradient, itemsOf, paint, parseColour, pixels, rounded, splitColour } from "./paint.js";

const SIDES = ["top", "right", "bottom", "left"];
const CORNERS = ["top-left", "top-right", "bottom-right", "bottom-left"];

/**
 * Adds a gradient, a pattern or a clip to the file, and gives the reference to it.
 * @typedef {(definition: Element) => string} Define
 */

/**
 * The path around a box with its rounded corners, `inset` pixels inside its edge.
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
export function contour(box, style, inset = 0) {
  const [left, top, right, bottom] = [box.left + inset, box.top + inset, box.right - inset, box.bottom - inset];
  const shortest = Math.min(box.width, box.height);
  const [a, b, c, d] = CORNERS.map((corner) => {
    const radius = Math.min(pixels(style.getPropertyValue(`border-${corner}-radius`), shortest), shortest / 2);
    return radius && Math.max(radius - inset, 0);
  });
  /** @type {(radius: number, x: number, y: number) => (string | number)[]} */
  const arc = (radius, x, y) => (radius ? ["A", radius, radius, 0, 0, 1, x, y] : []);
  const parts = [
    ["M", left + a, top, "H", right - b, arc(b, right, top + b), "V", bottom - c, arc(c, right - c, bottom)],
    ["H", left + d, arc(d, left, bottom - d), "V", top + a, arc(a, left + a, top), "Z"],
  ];
  return parts
    .flat(2)
    .map((part) => (typeof part === "number" ? rounded(part) : part))
    .join(" ");
}

/**
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 * @param {Define} define
 */
export function boxShapes(box, style, define) {
  if (!box.width && !box.height) return [];
  const corners = itemsOf(style.clipPath.match(/^polygon\((.*)\)$/)?.[1] ?? "none").map((corner) => {
    const [x, y] = corner.split(" ");
    return `${rounded(box.x + pixels(x, box.width))} ${rounded(box.y + pixels(y, box.height))}`;
  });
  const d = corners.length ? `M${corners.join("L")}Z` : contour(box, style);
  const images = itemsOf(style.backgroundImage).map((image) => imageFill(image, box, style, define));
  const outline = style.outlineStyle === "none" ? 0 : pixels(style.outlineWidth, 0);
  return [
    parseColour(style.backgroundColor).alpha > 0 && svg("path", { d, ...paint("fill", style.backgroundColor) }),
    images.reverse().map((fill) => fill && svg("path", { d, fill })),
    itemsOf(style.boxShadow).map((shadow) => ring(shadow, box, style)),
    borders(box, style, define),
    outline > 0 &&
      line(
        contour(box, style, -pixels(style.outlineOffset, 0) - outline / 2),
        outline,
        style.outlineStyle,
        style.outlineColor,
      ),
  ];
}

/**
 * @param {string} d
 * @param {number} width
 * @param {string} kind A border's style, such as "dashed".
 * @param {string} colour
 */
function line(d, width, kind, colour) {
  const dashes = { dashed: `${3 * width} ${2 * width}`, dotted: `${width} ${width}` }[kind];
  return svg("path", {
    d,
    fill: "none",
    ...paint("stroke", colour),
    "stroke-width": width,
    "stroke-dasharray": dashes,
  });
}

/**
 * A shadow that is only a spread is a ring. Others are left out.
 * @param {string} shadow
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 */
function ring(shadow, box, style) {
  const { colour, words } = splitColour(shadow);
  const [x, y, blur, spread] = words.map(Number.parseFloat);
  if (!colour || x || y || blur || !spread) return null;
  return line(contour(box, style, words.includes("inset") ? spread / 2 : -spread / 2), spread, "solid", colour);
}

/**
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 * @param {Define} define
 */
function borders(box, style, define) {
  const sides = SIDES.map((side) => {
    const [width, kind, colour] = ["width", "style", "color"].map((part) =>
      style.getPropertyValue(`border-${side}-${part}`),
    );
    return { width: pixels(width, 0), kind, colour };
  });
  const [first] = sides;
  if (sides.every((side) => !side.width)) return null;
  if (new Set(sides.map((side) => JSON.stringify(side))).size === 1) {
    return line(contour(box, style, first.width / 2), first.width, first.kind, first.colour);
  }
  const [top, right, bottom, left] = sides.map((side) => side.width / 2);
  const paths = [
    `M${box.left} ${box.top + top}H${box.right}`,
    `M${box.right - right} ${box.top}V${box.bottom}`,
    `M${box.left} ${box.bottom - bottom}H${box.right}`,
    `M${box.left + left} ${box.top}V${box.bottom}`,
  ];
  const lines = sides.map(({ width, kind, colour }, index) => width > 0 && line(paths[index], width, kind, colour));
  const clip = style.borderRadius !== "0px" && define(svg("clipPath", {}, svg("path", { d: contour(box, style) })));
  return svg("g", { "clip-path": clip }, lines);
}

/**
 * A gradient over the whole box, or repeated as a tile of the background's size.
 * @param {string} image
 * @param {DOMRect} box
 * @param {CSSStyleDeclaration} style
 * @param {Define} define
 */
function imageFill(image, box, style, define) {
  const [across, down = across] = itemsOf(style.backgroundSize)[0].split(" ");
  const [width, height] = [pixels(across, box.width), pixels(down, box.height)];
  const tiled = width > 0 && height > 0;
  const drawn = gradient(image, tiled ? new DOMRect(0, 0, width, height) : box);
  if (!drawn || !tiled) return drawn && define(drawn);
  const x = box.x + pixels(style.backgroundPositionX, box.width - width);
  const y = box.y + pixels(style.backgroundPositionY, box.height - height);
  const tile = svg("rect", { width, height, fill: define(drawn) });
  return define(svg("pattern", { patternUnits: "userSpaceOnUse", x, y, width, height }, tile));
}
