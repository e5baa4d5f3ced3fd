// CSS's colours and gradients, in the SVG 1.1 that slide and drawing programs read.
import { svg } from "../dom.js";

const COLOUR = /(?:rgba?|color|oklab|oklch|lab|lch)\([^)]*\)/;
const probe = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {number} value */
export const rounded = (value) => Math.round(value * 100) / 100;

/**
 * A computed colour as six hex digits and an opacity.
 * @param {string} colour
 * @returns {{ hex: string, alpha: number }}
 */
export function parseColour(colour) {
  const plain = /^(rgb|color\(srgb )/.test(colour);
  if (!plain) probe.fillStyle = `color(from ${colour} srgb r g b / alpha)`;
  const known = plain ? colour : String(probe.fillStyle);
  const [red, green, blue, alpha = 1] = (known.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(Number);
  const byte = (/** @type {number} */ value) => Math.round(known.startsWith("rgb") ? value : value * 255);
  const digits = [red, green, blue].map((value) =>
    Math.max(0, Math.min(255, byte(value)))
      .toString(16)
      .padStart(2, "0"),
  );
  return { hex: `#${digits.join("")}`, alpha };
}

/**
 * The attributes that fill or stroke a shape with a computed colour, or with a reference to a pattern.
 * @param {"fill" | "stroke"} name
 * @param {string} colour
 */
export function paint(name, colour, opacity = 1) {
  if (!COLOUR.test(colour)) return { [name]: colour.replaceAll('"', "") };
  const { hex, alpha } = parseColour(colour);
  const seen = alpha * opacity;
  return { [name]: seen ? hex : "none", [`${name}-opacity`]: seen > 0 && seen < 1 && rounded(seen) };
}

/**
 * The items of a CSS list, whose commas within brackets do not count.
 * @param {string} list
 */
export function itemsOf(list) {
  const items = [""];
  let depth = 0;
  for (const character of list) {
    depth += Number(character === "(") - Number(character === ")");
    if (character === "," && !depth) items.push("");
    else items[items.length - 1] += character;
  }
  return list === "none" ? [] : items.map((item) => item.trim());
}

/**
 * An item's colour, and the words around it.
 * @param {string} item
 */
export const splitColour = (item) => ({
  colour: item.match(COLOUR)?.[0],
  words: item.replace(COLOUR, "").split(" ").filter(Boolean),
});

/**
 * @param {string} length In pixels, or a percentage of `whole`.
 * @param {number} whole
 */
export const pixels = (length, whole) => (Number.parseFloat(length) || 0) * (length.endsWith("%") ? whole / 100 : 1);

/**
 * A linear or a circular gradient over a box, or null for any other image.
 * @param {string} image
 * @param {DOMRect} box
 */
export function gradient(image, box) {
  const [, repeats, shape, list] = image.match(/^(repeating-)?(linear|radial)-gradient\((.*)\)$/) ?? [];
  if (!shape) return null;
  const items = itemsOf(list).map(splitColour);
  const setting = items[0].colour ? [] : items[0].words;
  const { length, place } = shape === "linear" ? alongLine(setting, box) : aroundPoint(setting, box);
  const stops = items.flatMap(({ colour, words }, index) => {
    const evenly = (index - Number(setting.length > 0)) / (items.length - 1 - Number(setting.length > 0));
    const places = words.length ? words.map((word) => pixels(word, length)) : [evenly * length];
    return colour ? places.map((at) => ({ at, ...parseColour(colour) })) : [];
  });
  const period = repeats ? stops[stops.length - 1].at : length;
  // CSS fades to transparent without passing through its black.
  const solid = stops.find((stop) => stop.alpha > 0) ?? stops[0];
  return svg(
    `${shape}Gradient`,
    { gradientUnits: "userSpaceOnUse", spreadMethod: repeats && "repeat", ...place(period) },
    stops.map(({ at, hex, alpha }) =>
      svg("stop", { offset: at / period, "stop-color": alpha ? hex : solid.hex, "stop-opacity": alpha }),
    ),
  );
}

/**
 * @param {string[]} words Such as "90deg" or "to left top".
 * @param {DOMRect} box
 */
function alongLine(words, { x, y, width, height }) {
  const towards = (/** @type {string} */ end, /** @type {string} */ start) =>
    Number(words.includes(end)) - Number(words.includes(start));
  const degrees = words.length ? Number.parseFloat(words[0]) : 180;
  const angle =
    words[0] === "to"
      ? Math.atan2(towards("right", "left") * height, towards("top", "bottom") * width)
      : (degrees * Math.PI) / 180;
  const [across, down] = [Math.sin(angle), -Math.cos(angle)];
  const length = Math.abs(width * across) + Math.abs(height * down);
  const [x1, y1] = [x + (width - across * length) / 2, y + (height - down * length) / 2];
  return { length, place: (/** @type {number} */ span) => ({ x1, y1, x2: x1 + across * span, y2: y1 + down * span }) };
}

/**
 * @param {string[]} words Such as "circle at 8px 50%".
 * @param {DOMRect} box
 */
function aroundPoint(words, { x, y, width, height }) {
  const [across = "50%", down = "50%"] = words.includes("at") ? words.slice(words.indexOf("at") + 1) : [];
  const [left, top] = [pixels(across, width), pixels(down.replace("center", "50%"), height)];
  const length = Math.hypot(Math.max(left, width - left), Math.max(top, height - top));
  return { length, place: (/** @type {number} */ r) => ({ cx: x + left, cy: y + top, r }) };
}
