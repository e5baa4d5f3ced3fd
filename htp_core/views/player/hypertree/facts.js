// A PDDL plan: each action with the facts that it needs and changes, beside the goal.
import { classes, h, refill } from "../dom.js";
import { bringIntoView } from "./reply.js";

/** @typedef {import("payload").FactsPicture} Facts */
/** @typedef {Map<string, { holds: boolean, at: number, flips: number }>} Changes Each fact's latest change. */

const MOST_FACTS = 60;
const MOST_MARKS = 100;

/** @param {string} literal */
const factOf = (literal) => (literal.startsWith("(not (") ? literal.slice(5, -1) : literal);

/**
 * @param {Facts} picture
 * @param {number} last
 * @returns {Changes} Oldest first.
 */
function changesUpTo({ frames }, last) {
  /** @type {Changes} */
  const changes = new Map();
  for (let at = 1; at <= last; at++) {
    const { adds = [], deletes = [] } = frames[at];
    for (const fact of [...deletes, ...adds]) {
      const flips = (changes.get(fact)?.flips ?? 0) + 1;
      changes.delete(fact);
      changes.set(fact, { holds: adds.includes(fact), at, flips });
    }
  }
  return changes;
}

/**
 * A line breaks between names, and not at a hyphen in one.
 * @param {string} text
 */
const unbroken = (text) => text.split(" ").map((word, at) => [at > 0 && " ", h("span", {}, word)]);

/**
 * @param {string} kind
 * @param {string} sign
 * @param {string} fact
 * @param {string} [remark]
 */
const row = (kind, sign, fact, remark) =>
  h(
    "li",
    { class: kind },
    h("b", {}, sign),
    h("span", {}, h("code", {}, unbroken(fact)), remark && h("small", {}, remark)),
  );

/**
 * @param {string} name
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function group(name, title, rows) {
  const more = rows.length > MOST_FACTS && h("li", { class: "soft" }, `and ${rows.length - MOST_FACTS} more`);
  const list = rows.length ? [rows.slice(0, MOST_FACTS), more] : h("li", { class: "soft" }, "nothing");
  return h("section", { class: name }, h("h4", {}, title), h("ul", {}, list));
}

/**
 * @param {Facts} picture
 * @param {number} at
 */
function action(picture, at) {
  const { needs = [], missing = [], adds = [], deletes = [], fault } = picture.frames[at];
  if (fault && !missing.length) return h("p", { class: "fact-fault" }, `✕ Impossible: ${fault}.`);
  const before = changesUpTo(picture, at - 1);
  const need = (/** @type {string} */ literal) => {
    const change = before.get(factOf(literal));
    if (!missing.includes(literal)) return row("met", "✓", literal, change && `since action ${change.at}`);
    const why = change ? `action ${change.at} ${change.holds ? "added" : "deleted"} it` : "it never was";
    return row("missing", "✕", literal, `Not true: ${why}`);
  };
  const needed = group("needs", "Needs", [...missing, ...needs.filter((each) => !missing.includes(each))].map(need));
  if (fault) return [needed, h("p", { class: "fact-fault" }, "✕ Impossible, so the plan ends here.")];
  const [gone, added] = [deletes.map((fact) => row("gone", "−", fact)), adds.map((fact) => row("added", "+", fact))];
  return [needed, h("div", { class: "effects" }, group("deletes", "Deletes", gone), group("adds", "Adds", added))];
}

/** @param {Facts} picture */
function start(picture) {
  const { frames, facts } = picture;
  const atFirst = [...changesUpTo(picture, frames.length - 1)].filter(([, { holds, flips }]) => holds === !(flips % 2));
  const rows = atFirst
    .map(([fact]) => fact)
    .sort()
    .map((fact) => row("", "", fact));
  const count = h("p", { class: "fact-count" }, `${facts} ${facts === 1 ? "fact is" : "facts are"} true.`);
  return [count, group("fact-cloud", "Of those, the plan changes", rows)];
}

/**
 * @param {Changes} changes
 * @param {number} at
 */
function differences(changes, at) {
  const differing = [...changes].filter(([, { flips }]) => flips % 2).reverse();
  const rows = differing.map(([fact, { holds, at: when }]) =>
    row(classes(holds ? "added" : "gone", { fresh: when === at }), holds ? "+" : "−", fact),
  );
  return group("fact-cloud", "Different from the start", rows);
}

/**
 * One mark for each action, or for a few in a long plan.
 * @param {Facts} picture
 * @param {number} at
 */
function progress({ frames, actions }, at) {
  const count = Math.min(actions, MOST_MARKS);
  const current = Math.ceil((at * count) / actions);
  const mark = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const now = index + 1 === current;
    return h("i", { class: classes({ done: index < current, now, broken: now && frames[at].fault }) });
  };
  return Array.from({ length: count }, mark);
}

/**
 * @param {Facts} picture
 * @returns {import("./reply.js").Picture}
 */
export function factsPicture(picture) {
  const { frames, goal, actions } = picture;
  const unmet = new Set(picture.unmet);
  const heading = h("header");
  const marks = h("div", { class: "fact-marks", "aria-hidden": "true" });
  const body = h("div", { class: "fact-body", tabindex: 0 });
  const aims = h("h4");
  const goals = h("ul", { tabindex: 0 });

  /** @param {import("./reply.js").Step} step */
  function show({ frame: at = 0, checked }) {
    const changes = changesUpTo(picture, at);
    const place = at ? `Action ${at} of ${actions}` : `Before the plan's ${actions} action${actions === 1 ? "" : "s"}`;
    const name = at
      ? h("code", { class: frames[at].fault && "bad" }, unbroken(frames[at].action))
      : h("strong", {}, "The start");
    refill(heading, h("span", { class: "soft" }, place), name);
    refill(marks, progress(picture, at));
    refill(
      body,
      at ? [h("div", { class: "fact-action" }, action(picture, at)), differences(changes, at)] : start(picture),
    );
    body.scrollTop = 0;

    const holds = (/** @type {string} */ literal) =>
      unmet.has(literal) === Boolean((changes.get(factOf(literal))?.flips ?? 0) % 2);
    const aim = (/** @type {string} */ literal) => {
      const fresh = changes.get(factOf(literal))?.at === at;
      if (holds(literal)) return row(classes("met", { fresh }), "✓", literal);
      if (checked && !frames[at].fault) return row("missing", "✕", literal);
      return row(classes("open", { fresh }), "○", literal, fresh ? "undone" : "");
    };
    refill(aims, `Goal: ${goal.filter(holds).length} of ${goal.length} true`);
    refill(goals, goal.map(aim));
    bringIntoView(goals, goals.querySelector(".missing") ?? goals.querySelector(".fresh"));
  }
  const aside = h("section", { class: "fact-goal" }, aims, goals);
  return { element: h("div", { class: "picture facts" }, heading, marks, body, aside), show };
}
