// A plan with its headings, lists and tables. Python has read the Markdown, and no part can be a link or an image.
import { h } from "../dom.js";

/** @typedef {import("payload").TextPart} Part */

const TAGS = {
  break: "br",
  strong: "strong",
  emphasis: "em",
  struck: "s",
  code: "code",
  paragraph: "p",
  listing: "pre",
  quote: "blockquote",
  rule: "hr",
  row: "tr",
  cell: "td",
};

/** @param {Part[]} parts */
export function formattedPlan(parts) {
  const text = h("div", { class: "formatted" }, parts.map(drawn));
  return { element: h("div", { class: "picture written", tabindex: 0 }, text), show() {} };
}

/**
 * @param {Part} part
 * @returns {HTMLElement | string}
 */
function drawn({ kind, text, parts, level }) {
  switch (kind) {
    case "text":
      return text;
    case "heading":
      return h(level < 3 ? "h3" : "h4", { "data-level": level }, parts.map(drawn));
    case "list":
      return h(parts[0]?.text ? "ol" : "ul", {}, parts.map(drawn));
    case "item":
      return h("li", {}, h("span", { class: "marker" }, text || "•"), h("div", {}, parts.map(drawn)));
    case "table": {
      const [head, ...rows] = parts;
      const headings = head.parts.map((cell) => h("th", {}, cell.parts.map(drawn)));
      return h("div", { class: "wide" }, h("table", {}, h("tr", {}, headings), rows.map(drawn)));
    }
    default:
      return h(TAGS[kind], {}, text, parts.map(drawn));
  }
}
