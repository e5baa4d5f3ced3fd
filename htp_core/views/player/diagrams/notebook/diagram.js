import { classes, h, refill } from "../../dom.js";
import { registerDiagram } from "../diagrams.js";
import { onResize, scrollWithin } from "../in_view.js";

/** @typedef {import("payload").NotebookEntry} Entry */

const MOST_UNFETCHED = 8;
const SHORT_CELL = 8;
const NOTE = "Searches reach only this task's own data, so they are easier than in the benchmark.";
const FATES = { saved: "✓ saved", lost: "✕ lost", open: "● in view", empty: "no rows" };
const OUTCOMES = { error: "! error", plan: "→ planner", stop: "■ stopped" };

/** ReAct: its actions down a timeline, and beside it the tables that were saved, lost or never fetched. */
class Notebook {
  /**
   * @param {import("payload").NotebookData} data
   * @param {import("../diagrams.js").DiagramHost} host
   */
  constructor(data, host) {
    this.entries = data.entries;
    this.host = host;
    this.timeline = h("ol", { class: "notebook-timeline", "aria-label": "The agent's actions" });
    this.shelves = h("div", { class: "notebook-shelves" });
    const note = h("p", { class: "notebook-note" }, NOTE);
    this.element = h("div", { class: "notebook" }, this.timeline, this.shelves, note);
    this.observer = onResize(this.element, () => this.keepInView());
  }

  /** @param {number} told */
  show(told) {
    const past = this.entries.slice(0, told);
    refill(
      this.timeline,
      past.map((_, index) => this.row(past, index)),
    );
    const [lost, { unfetched }] = [lostOf(past), past[told - 1]];
    const tally = h(
      "p",
      { class: "notebook-tally" },
      h("span", { class: "good" }, `✓ ${pagesOf(past).length} saved`),
      h("span", { class: lost.length ? "bad" : "soft" }, `✕ ${lost.length} lost`),
      unfetched.length > 0 && h("span", { class: "soft" }, `○ ${unfetched.length} never fetched`),
    );
    refill(this.shelves, tally, this.book(past), this.losses(past, lost), this.unfetched(unfetched));
    this.keepInView();
  }

  keepInView() {
    scrollWithin(this.timeline, this.timeline.lastElementChild);
    this.shelves.scrollTop = 0;
    scrollWithin(this.shelves, this.shelves.querySelector(".notebook-lit"));
  }

  /**
   * @param {Entry[]} past
   * @param {number} index
   */
  row(past, index) {
    const entry = past[index];
    const now = index === past.length - 1;
    const fate = entry.kind === "search" && fateOf(past, index);
    const page = entry.kind === "save" && pagesOf(past).indexOf(entry) + 1;
    const outcome = fate ? FATES[fate] : page ? `→ page ${page}` : OUTCOMES[/** @type {"error"} */ (entry.kind)];
    const button = h(
      "button",
      { "data-key": `action ${index}`, "aria-current": now && "step", onclick: () => this.inspect([entry]) },
      h("b", { class: "notebook-number" }, entry.action ? index + 1 : "–"),
      h("span", { class: "notebook-title" }, page ? "Save it" : entry.title),
      h("span", { class: "notebook-outcome" }, outcome),
    );
    const kind = `notebook-${fate || entry.kind}`;
    return h("li", { class: classes(kind, { "notebook-now": now }) }, button, now && turn(entry));
  }

  /** @param {Entry[]} past */
  book(past) {
    const now = past[past.length - 1];
    const pages = pagesOf(past).map((save, index) => {
      const search = past.slice(0, past.indexOf(save)).findLast(({ kind }) => kind === "search") ?? save;
      return this.slip(`page ${index}`, [search, save], index + 1, save === now);
    });
    return h(
      "section",
      { class: classes("notebook-book", { "notebook-handed": now.kind === "plan" }) },
      h("h4", {}, "Notebook ", h("small", {}, "what the planner sees")),
      pages.length ? h("ol", {}, pages) : h("p", { class: "soft" }, "Nothing is saved."),
    );
  }

  /**
   * @param {Entry[]} past
   * @param {Entry[]} lost
   */
  losses(past, lost) {
    const newest = past[past.length - 1].kind === "search" && past.filter(({ kind }) => kind === "search").at(-2);
    return (
      lost.length > 0 &&
      h(
        "section",
        { class: "notebook-losses" },
        h("h4", {}, "Lost ", h("small", {}, "seen, but not saved")),
        h(
          "ul",
          {},
          lost.map((search) => this.slip(`lost ${search.title}`, [search], "✕", search === newest)),
        ),
      )
    );
  }

  /** @param {string[]} titles */
  unfetched(titles) {
    const shown = titles.length > MOST_UNFETCHED ? titles.slice(0, MOST_UNFETCHED - 1) : titles;
    const all = titles.map((title) => h("li", {}, title));
    const onclick = () => this.host.inspect({ title: "Tables that were never fetched", content: h("ul", {}, all) });
    const slip = (/** @type {string} */ title) =>
      h(
        "li",
        {},
        h("button", { "data-key": `unfetched ${title}`, title, onclick }, h("b", {}, "○"), h("span", {}, title)),
      );
    return (
      titles.length > 0 &&
      h(
        "section",
        { class: "notebook-unfetched" },
        h("h4", {}, "Never fetched ", h("small", {}, "not all are needed")),
        h("ul", {}, shown.map(slip), shown !== titles && slip(`and ${titles.length - shown.length} more`)),
      )
    );
  }

  /**
   * A table on one of the shelves.
   * @param {string} key
   * @param {Entry[]} entries Its search, and its save if it has one.
   * @param {string | number} mark
   * @param {boolean} lit
   */
  slip(key, entries, mark, lit) {
    const [{ title, rows }] = entries;
    return h(
      "li",
      {},
      h(
        "button",
        { class: classes({ "notebook-lit": lit }), "data-key": key, title, onclick: () => this.inspect(entries) },
        h("b", {}, mark),
        h("span", {}, title),
        h("small", {}, `${rows} row${rows === 1 ? "" : "s"}`),
      ),
    );
  }

  /** @param {Entry[]} entries */
  inspect(entries) {
    const part = (/** @type {string} */ name, /** @type {string} */ text, tag = "pre") =>
      text && [h("h4", {}, name), h(tag, {}, text)];
    this.host.inspect({
      title: entries[0].title,
      content: entries.map(({ kind, thought, action, observation }) => [
        part("Thought", thought, "p"),
        part("Action", action),
        part(kind === "stop" ? "Stopped" : "Observation", observation),
      ]),
      questions: entries.map(({ question }) => question),
    });
  }

  destroy() {
    this.observer.disconnect();
  }
}

/** @param {Entry[]} past */
const pagesOf = (past) => past.filter(({ kind }) => kind === "save");

/**
 * The last search for each table that is neither in view nor in the notebook.
 * @param {Entry[]} past
 */
function lostOf(past) {
  const saved = pagesOf(past).map(({ title }) => title);
  const searches = past.filter(({ kind, title }) => kind === "search" && !saved.includes(title));
  const last = new Map(searches.map((search) => [search.title, search]));
  return [...last.values()].filter((search) => fateOf(past, past.indexOf(search)) === "lost");
}

/**
 * What has become of the table that a search found.
 * @param {Entry[]} past
 * @param {number} index
 * @returns {keyof typeof FATES}
 */
function fateOf(past, index) {
  const { title, rows } = past[index];
  if (!rows) return "empty";
  const next = past.slice(index + 1).find(({ kind }) => kind !== "error");
  if (next?.kind === "save" || pagesOf(past.slice(0, index)).some((page) => page.title === title)) return "saved";
  return next ? "lost" : "open";
}

/**
 * The thought, the action and the observation of the current step.
 * @param {Entry} entry
 */
function turn({ kind, thought, action, observation, preview, rows }) {
  const [headings, ...first] = preview;
  const isLong = (/** @type {number} */ column) => first.some((row) => row[column]?.length > SHORT_CELL);
  const cells = (/** @type {string} */ tag, /** @type {string[]} */ row) =>
    h(
      "tr",
      {},
      row.map((cell, column) => h(tag, { class: classes({ "notebook-long": isLong(column) }) }, cell)),
    );
  const seen = headings
    ? [
        h(
          "table",
          {},
          cells("th", headings),
          first.map((row) => cells("td", row)),
        ),
        h("small", { class: "soft" }, rows > first.length && `and ${rows - first.length} more`),
      ]
    : observation && h("p", {}, observation);
  const part = (/** @type {string} */ name, /** @type {unknown} */ content, wide = false) =>
    content && h("div", { class: classes({ "notebook-wide": wide }) }, h("dt", {}, name), h("dd", {}, content));
  return h(
    "dl",
    { class: "notebook-turn" },
    part("Thought", thought && h("p", { class: "notebook-thought" }, thought)),
    part("Action", action && h("p", { class: "notebook-action" }, breakable(action))),
    part(kind === "stop" ? "Stopped" : "Observation", seen, Boolean(headings)),
  );
}

/**
 * A narrow pane breaks the line before the arguments, and not within a word.
 * @param {string} action
 */
const breakable = (action) => action.split(/(?=\[)/).map((piece) => [h("wbr"), piece]);

registerDiagram("notebook", Notebook);
