// Text as SVG text: one element for each line, standing on its baseline, which every program places alike.
import { svg } from "../dom.js";
import { paint, rounded } from "./paint.js";

const PORTABLE = {
  text: "Arial, Helvetica, 'Liberation Sans', sans-serif",
  code: "'Courier New', 'Liberation Mono', monospace",
};
const SPECIMEN = "The quick brown fox jumps over 12 lazy dogs";
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @typedef {{ text: string, box: DOMRect }} Line
 * @typedef {(line: Line, style: CSSStyleDeclaration) => { family: string, size: number, squeeze: number }} Lettering
 */

/**
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 */
function measure(text, style, family = style.fontFamily) {
  ruler.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${family}`;
  return ruler.measureText(text);
}

/**
 * The screen's own font, for a picture that is turned into pixels here.
 * @type {Lettering}
 */
export const screenLettering = ({ text, box }, style) => ({
  family: style.fontFamily,
  size: Number.parseFloat(style.fontSize),
  squeeze: Math.min(1, box.width / measure(text, style).width),
});

/**
 * A font that other computers have too, set so that no line is longer than it was on the screen.
 * @type {Lettering}
 */
export const portableLettering = ({ text, box }, style) => {
  const family = style.fontFamily.includes("monospace") ? PORTABLE.code : PORTABLE.text;
  const scale = Math.min(1, measure(SPECIMEN, style).width / measure(SPECIMEN, style, family).width);
  const squeeze = Math.min(1, box.width / (scale * measure(text, style, family).width));
  return { family, size: scale * Number.parseFloat(style.fontSize), squeeze };
};

/**
 * An image cannot use the page's web fonts, so it has to carry them. The app serves them, and an export has none.
 * @param {string} families
 */
export async function embeddedFonts(families) {
  const own = [...document.styleSheets].filter((sheet) => sheet.href?.startsWith(location.origin) ?? true);
  const faces = own.flatMap((sheet) => [...sheet.cssRules]).filter((rule) => rule instanceof CSSFontFaceRule);
  const used = faces.filter(({ style }) => families.includes(style.getPropertyValue("font-family")));
  const embedded = used.map(async ({ cssText, parentStyleSheet }) => {
    const [source, path] = cssText.match(/url\("([^"]+)"\)/) ?? [];
    const address = new URL(path ?? "data:,", parentStyleSheet?.href ?? location.href);
    if (!source || address.origin !== location.origin) return "";
    const bytes = new Uint8Array(await (await fetch(address)).arrayBuffer());
    const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return cssText.replace(source, `url("data:font/woff2;base64,${encoded}")`);
  });
  // With the server gone, the picture is still saved, in the next font of the list.
  const rules = (await Promise.allSettled(embedded)).map((result) => result.status === "fulfilled" && result.value);
  return svg("style", {}, rules);
}

/**
 * @param {Line} line
 * @param {CSSStyleDeclaration} style
 * @param {Lettering} lettering
 * @param {object} ink The attributes that fill or stroke it.
 */
export function textShape(line, style, lettering, ink) {
  const { family, size, squeeze } = lettering(line, style);
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = measure("", style);
  const [x, y] = [rounded(line.box.x), rounded(line.box.y + (line.box.height + ascent - descent) / 2)];
  const place = squeeze < 0.995 ? { transform: `matrix(${squeeze.toFixed(3)} 0 0 1 ${x} ${y})` } : { x, y };
  const font = {
    "font-family": family,
    "font-size": rounded(size),
    "font-weight": style.fontWeight !== "400" && style.fontWeight,
    "font-style": style.fontStyle !== "normal" && style.fontStyle,
    "text-decoration": style.textDecorationLine !== "none" && style.textDecorationLine,
  };
  return svg("text", { ...place, ...font, ...ink }, line.text);
}

/**
 * An HTML text node, as the browser has wrapped it. What lies outside `clip` is left out.
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 * @param {Lettering} lettering
 * @param {DOMRect} clip
 */
export function textShapes(node, style, lettering, clip) {
  const seen = linesOf(node, style).filter(({ box }) => {
    const middle = box.y + box.height / 2;
    return middle > clip.top && middle < clip.bottom && box.right > clip.left && box.left < clip.right;
  });
  return seen.map((line) => textShape(cutAt(clip.right, line, style), style, lettering, paint("fill", style.color)));
}

/**
 * @param {number} right
 * @param {Line} line
 * @param {CSSStyleDeclaration} style
 */
function cutAt(right, { text, box }, style) {
  if (box.right <= right + 1) return { text, box };
  const [kept, room] = [[...text], right - box.x];
  while (kept.length && measure(`${kept.join("")}…`, style).width > room) kept.pop();
  return { text: `${kept.join("")}…`, box: new DOMRect(box.x, box.y, room, box.height) };
}

/**
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 */
function linesOf(node, style) {
  const range = new Range();
  /** @type {(start: number, text: string) => DOMRect[]} */
  const boxesOf = (start, text) => {
    range.setStart(node, start);
    range.setEnd(node, start + text.length);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  };
  /** @type {Line[]} */
  const lines = [];
  const space = measure(" ", style).width;
  /** @type {(text: string, box: DOMRect, joint: string) => void} */
  const add = (text, box, joint) => {
    const last = lines.at(-1);
    if (last && Math.abs(box.y - last.box.y) < 2 && Math.abs(box.x - last.box.right) < 1.5 * space) {
      last.text += joint + text;
      last.box.width = box.right - last.box.x;
    } else lines.push({ text, box });
  };
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    const boxes = boxesOf(index, word);
    if (boxes.length === 1) add(inCase(word, style), boxes[0], " ");
    if (boxes.length < 2) continue;
    // The word is broken over lines, or cut by an ellipsis.
    for (const { 0: letter, index: offset } of word.matchAll(/\P{M}\p{M}*/gu)) {
      const [box] = boxesOf(index + offset, letter);
      if (box) add(letter, box, offset ? "" : " ");
    }
  }
  return lines;
}

/**
 * @param {string} word
 * @param {CSSStyleDeclaration} style
 */
function inCase(word, { textTransform }) {
  if (textTransform === "capitalize") return word[0].toUpperCase() + word.slice(1);
  return textTransform === "uppercase" ? word.toUpperCase() : word;
}
