// An episode in its own words: the list of its turns for the side panel, and the latest observation for the stage.
import { classes, h, refill } from "../dom.js";
import { pddlChanges } from "./notes.js";

/**
 * @typedef {import("payload").MapPane} Pane
 * @typedef {{ pane: Pane, index: number, goTo: (step: number) => void }} Subject
 */

const REACH = 40;
/** @type {Record<string, string>} */
const SIGNS = {
  began: "▸",
  thought: "…",
  formalized: "( )",
  planned: "→",
  restarted: "⟲",
  divided: "÷",
  tried: "◆",
  switched: "or",
  pruned: "✕",
  traced: "↑",
  regrown: "÷",
  finished: "■",
};

/**
 * Only the turns near the step are listed, so that a step costs the same in an episode of any length.
 * @param {Subject} subject
 */
export function turnNotes({ pane, index, goTo }) {
  // What becomes of a guess is not given away before its step.
  const last = pane.steps.findLastIndex((step, at) => !step.waiting && (at <= index || !pane.tree?.guesses));
  const [from, to] = [Math.max(0, index - REACH), Math.min(last, index + REACH)];
  const refused = new Set(pane.setbacks.filter(({ kind }) => kind === "rejection").map(({ step }) => step));
  const looped = new Set(pane.loops.flatMap((loop) => loop.steps));
  const turn = (/** @type {number} */ at) => {
    const { event, actions, wrote, saw, caption, versions } = pane.steps[at];
    const isBad = refused.has(at) || event === "failed";
    const sign = event === "acted" ? actions : event === "failed" ? "✕" : (SIGNS[event] ?? "·");
    const text = wrote === undefined ? shortly(pane, at) || caption : pane.texts[wrote];
    const button = h(
      "button",
      { "data-key": `turn ${at}`, onclick: () => goTo(at) },
      h("b", {}, sign),
      h("span", {}, refused.has(at) && "✕ ", text),
      looped.has(at) && h("i", { title: "Part of a loop" }, "↻"),
    );
    const details = at === index && [
      saw !== undefined && h("p", { class: "prose" }, pane.texts[saw]),
      event === "formalized" && pddlChanges(pane.versions[versions - 1]),
    ];
    const looks = { bad: isBad, looped: looped.has(at), ahead: at > index, mused: event === "thought" };
    return h("li", { class: classes(looks), "aria-current": at === index && "step" }, button, details);
  };
  const beyond = (/** @type {number} */ at, /** @type {string} */ text) =>
    h("li", {}, h("button", { class: "soft", onclick: () => goTo(at) }, text));
  return h(
    "ol",
    { class: "turns" },
    from > 0 && beyond(from - 1, "Earlier turns"),
    Array.from({ length: to - from + 1 }, (_, offset) => turn(from + offset)),
    to < last && beyond(to + 1, "Later turns"),
  );
}

/**
 * @param {Pane} pane
 * @param {number} at
 */
function shortly(pane, at) {
  const { event, versions, plan } = pane.steps[at];
  if (event === "formalized")
    return `PDDL, version ${versions}${pane.versions[versions - 1].solved ? "" : ": no plan"}`;
  const outcome = event === "tried" && pane.tree?.outcomes.find(({ step }) => step === at);
  const subtask = outcome && pane.tree?.nodes.find(({ id }) => id === outcome.node);
  if (subtask) return `${outcome.done ? "Taken as done" : "Failed"}: ${subtask.label}`;
  if (event === "planned" && plan !== null) return `Plan: ${pane.plans[plan].actions.join("; ")}`;
  return { began: "Start", restarted: "The game is reset", finished: "End" }[event];
}

/**
 * Scroll a tab's body so that the current turn shows, under the one before it.
 * @param {HTMLElement} body
 */
export function showCurrentTurn(body) {
  const current = body.querySelector(".turns > [aria-current]")?.getBoundingClientRect();
  const frame = body.getBoundingClientRect();
  if (!current || (current.top >= frame.top && current.bottom <= frame.bottom - 24)) return;
  const above = Math.max(4, Math.min(frame.height * 0.4, frame.height - current.height - 24));
  body.scrollTop += current.top - frame.top - above;
}

/**
 * The latest action, and the world's answer as it was worded. A room's exits come last, so on a grid the end is shown.
 * @param {HTMLElement} element
 * @param {Pane} pane
 * @param {number} index
 */
export function showWords(element, pane, index) {
  const at = pane.steps.findLastIndex((step, other) => other <= index && step.saw !== undefined);
  const { wrote, saw = -1 } = pane.steps[at] ?? {};
  const action = wrote !== undefined && h("b", {}, `› ${pane.texts[wrote]}`);
  const answer = pane.texts[saw] || h("em", {}, "No observation is recorded.");
  const text = h("p", { class: classes({ soft: at !== index }) }, action, " ", answer);
  refill(element, text);
  if (pane.floor === "grid") text.scrollTop = text.scrollHeight;
}
