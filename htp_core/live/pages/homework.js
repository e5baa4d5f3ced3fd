// The gradebooks of the homework that is being served.
import { h, refill } from "../../views/player/dom.js";
import { get } from "./server.js";

/** @import { GradeTable } from "payload" */

const NONE = ["No homework is set. Start the class with ", h("code", {}, "htp --classroom --homework FILE"), "."];

/** @param {HTMLElement} parent */
export function homeworkScreen(parent) {
  const waiting = h("p", { class: "class-card", role: "status" }, "Replaying what was handed in…");
  parent.append(waiting);
  get("teacher/homework", { signal: null }).then(
    (/** @type {GradeTable[]} */ books) =>
      books.length ? waiting.replaceWith(...books.map(sheetOf)) : refill(waiting, NONE),
    (error) => refill(waiting, error.message),
  );
  return {};
}

/**
 * @param {GradeTable} book
 * @param {number} index
 */
function sheetOf({ title, note, columns, rows }, index) {
  const link = { class: "class-button", href: `teacher/homework/${index}.csv`, download: "gradebook.csv" };
  const top = h(
    "header",
    {},
    h("div", {}, h("h1", {}, title), h("p", { class: "class-soft" }, note)),
    h("a", link, "Download the gradebook"),
  );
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
