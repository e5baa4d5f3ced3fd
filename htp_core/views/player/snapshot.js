import { h } from "./dom.js";
import { withCopy } from "./vector/copy.js";
import { embeddedFonts, portableLettering, screenLettering } from "./vector/lettering.js";
import { trace } from "./vector/trace.js";

const SHARPNESS = 2;
const MOST_PIXELS = { side: 16_000, area: 16_000_000 }; // beyond these, some browsers leave a canvas blank

/** Download the panes as they stand, with their captions and who answered. `format` is "svg" or "png". */
export async function saveImage(root, panes, name, format) {
  const lettering = format === "svg" ? portableLettering : screenLettering;
  const drawing = withCopy(root, panes, (copy) => trace(copy, lettering));
  const file = format === "svg" ? new Blob([markup(drawing)], { type: "image/svg+xml" }) : await rasterize(drawing, root);
  const href = URL.createObjectURL(file);
  h("a", { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A model's text may hold characters that XML forbids. */
const markup = (drawing) =>
  new XMLSerializer().serializeToString(drawing).replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");

async function rasterize(drawing, root) {
  drawing.prepend(await embeddedFonts(getComputedStyle(root).fontFamily));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup(drawing))}`;
  await image.decode();
  const { width, height } = drawing.viewBox.baseVal;
  const scale = Math.min(SHARPNESS, MOST_PIXELS.side / Math.max(width, height), Math.sqrt(MOST_PIXELS.area / (width * height)));
  const canvas = h("canvas", { width: Math.round(width * scale), height: Math.round(height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
