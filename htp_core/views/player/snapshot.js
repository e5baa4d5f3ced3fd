import { h, svg } from "./dom.js";

const SHARPNESS = 2;

/** Download the panes as they stand, with their captions and who answered, as a PNG. */
export async function saveImage(root, panes, styles, name) {
  const { width, height } = panes.getBoundingClientRect();
  const font = getComputedStyle(root).fontFamily;
  const frame = h("div", { class: `${root.className} snapshot`, "data-theme": root.dataset.theme });
  frame.style.cssText = `height: ${height}px; min-height: 0; font-family: ${font}`;
  frame.append(h("style", {}, styles), panes.cloneNode(true));
  const drawing = svg("svg", { width, height }, svg("foreignObject", { width, height }, frame));

  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}`;
  await image.decode();
  const canvas = h("canvas", { width: Math.round(width * SHARPNESS), height: Math.round(height * SHARPNESS) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  h("a", { href: canvas.toDataURL("image/png"), download: name }).click();
}
