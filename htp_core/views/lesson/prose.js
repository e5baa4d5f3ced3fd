// **Bold** is the only markup in a lesson: anything else could fetch from the network.
import { h } from "../player/dom.js";

/**
 * An empty line starts a paragraph, and any other line break is kept.
 * @param {string} text
 * @returns {HTMLElement[]}
 */
export function paragraphs(text) {
  const marked = (/** @type {string} */ paragraph) =>
    paragraph.split(/\*\*(.+?)\*\*/).map((piece, index) => (index % 2 ? h("strong", {}, piece) : piece));
  return text
    .trim()
    .split(/\n\s*\n/)
    .filter(Boolean)
    .map((paragraph) => h("p", {}, marked(paragraph)));
}
