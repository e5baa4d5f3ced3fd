// The gradebooks of the homework that is being served.
import { h } from "../../views/player/dom.js";
import { get } from "./server.js";

/** @import { Gradebook } from "payload" */

const NONE = ["No homework is set. Start the class with ", h("code", {}, "htp --classroom --homework FILE"), "."];

/** @param {HTMLElement} parent */
export function homeworkScreen(parent) {
  const waiting = h("p", { class: "class-card", role: "status" }, "Replaying what was handed in…");
  parent.append(waiting);
  get("teacher/homework", { signal: null }).then((/** @type {Gradebook[]} */ books) =>
    waiting.replaceWith(...(books.length ? books.map(sheetOf) : [h("p", { class: "class-card" }, NONE)])),
  );
  return {};
}

/**
 * @param {Gradebook} book
 * @param {number} index
 */
function sheetOf({ title, columns, rows }, index) {
  const link = { class: "class-button", href: `teacher/homework/${index}.csv`, download: "gradebook.csv" };
  const top = h("header", {}, h("div", {}, h("h1", {}, title)), h("a", link, "Download the gradebook"));
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      columns.map((name) => h("th", { scope: "col" }, name)),
    ),
  );
  const row = (/** @type {string[]} */ [name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", dir: "auto" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  const table = rows.length
    ? h("table", {}, head, h("tbody", {}, rows.map(row)))
    : h("p", {}, "Nobody has joined yet.");
  return h("section", { class: "class-sheet" }, top, h("div", { class: "class-table" }, table));
}
