import { registerBoard } from "../boards.js";
import { h, refill } from "../dom.js";
import { Tabs } from "../tabs.js";
import { costChart } from "./chart.js";
import { framesOf } from "./grid.js";
import { mapKey } from "./key.js";
import { MapView } from "./map.js";
import { methodNotes } from "./method.js";
import { momentOf } from "./moment.js";
import { callNotes, pddlNotes, planNotes, priorList, taskNotes, writesPddl } from "./notes.js";
import { Subtasks } from "./subtasks.js";
import { paneBadge, paneLetter } from "./symbols.js";
import { showCurrentTurn, showWords, turnNotes } from "./turns.js";

const holdsGuesses = (pane) => Boolean(pane.tree?.guesses);
const EPISODE_TABS = { Method: methodNotes, Turns: turnNotes, Plan: planNotes, Call: callNotes, PDDL: pddlNotes, Task: taskNotes };
/** Whether a pane has a use for a tab. */
const WANTS = {
  Method: holdsGuesses,
  Turns: (pane) => pane.observed || pane.tree,
  Plan: (pane) => !pane.imported.length || pane.plans.length > 0,
  PDDL: (pane) => !(pane.observed || holdsGuesses(pane)) || writesPddl(pane),
};

/** Episodes: a map on each stage, one chart for all, and notes about the one last clicked. */
class EpisodeBoard {
  /** A hypertree and its map take the room of two runs, and may need the panel's too. */
  static opensSide = ({ panes }) => !panes.some(holdsGuesses) || panes.length + panes.filter(holdsGuesses).length < 4;

  constructor({ panes, side, player, state, shown }) {
    this.player = player;
    this.paneRow = player.paneRow;
    this.panes = panes.map((pane) => pane.data);
    this.active = state?.active ?? shown;
    this.runs = panes.map((pane, index) => this.furnish(pane, index));

    const revealable = this.panes.every((pane) => pane.hidden);
    const flip = () => this.reveal(!this.revealed);
    this.switch = h("button", { class: "reveal", role: "switch", onclick: flip }, h("i", { class: "knob" }), "Reveal the hidden", h("i", { class: "swatch secret" }));
    this.paneRow.classList.add("episodes");
    this.paneRow.classList.toggle("uneven", this.panes.some(holdsGuesses));
    this.paneRow.style.setProperty("--widths", this.panes.map((pane) => `minmax(min(280px, ${96 / panes.length}%), ${holdsGuesses(pane) ? 2 : 1}fr)`).join(" "));
    this.paneRow.append(mapKey(this.panes, revealable && this.switch));
    this.reveal(revealable && Boolean(state?.revealed));

    const notes = h("div", { class: "notes" });
    this.chart = h("div", { class: "chart-frame" });
    this.chooser = h("div", { class: "chooser", role: "group", "aria-label": "The run that the notes are about" });
    refill(side, this.chooser, notes, this.chart);
    const goTo = (step) => player.showStep(this.active, step);
    const subject = () => ({ pane: this.panes[this.active], index: this.steps[this.active], revealed: this.revealed, goTo });
    const view = (name) => () => {
      this.chart.hidden = !["Method", "Turns", "Plan"].includes(name); // the other tabs are long texts, which need the whole panel
      if (name === "Turns") queueMicrotask(() => showCurrentTurn(this.tabs.body));
      return EPISODE_TABS[name](subject());
    };
    const names = Object.keys(EPISODE_TABS).filter((name) => this.panes.some(WANTS[name] ?? Boolean));
    this.tabs = new Tabs(notes, Object.fromEntries(names.map((name) => [name, view(name)])));
    const opening = this.panes[this.active].imported.length || holdsGuesses(this.panes[this.active]) ? names[0] : "Plan";
    this.tabs.open = names.includes(state?.tab) ? state.tab : opening;
    this.observer = new ResizeObserver(() => showCurrentTurn(this.tabs.body));
    this.observer.observe(this.tabs.body);
  }

  get state() {
    return { active: this.active, tab: this.tabs.open, revealed: this.revealed };
  }

  /** A run alone has room for its priors beside the map. */
  furnish({ data, stage, element }, index) {
    const alone = this.panes.length === 1;
    const view = new MapView(this.player);
    const tally = h("div", { class: "tally" });
    const priors = alone && data.priors.length > 0 ? h("div", { class: "prior-column" }) : null;
    const unfold = h("button", { class: "unfold", "aria-expanded": "false", onclick: () => this.foldKey() }, "Key");
    const flip = ({ target }) => target.setAttribute("aria-expanded", stage.classList.toggle("priors-unfolded"));
    const list = priors && h("button", { class: "unfold-priors", "aria-expanded": "false", onclick: flip }, "Priors");
    const words = data.observed && h("div", { class: "words", role: "group", "aria-label": "What the world says" });
    const subtasks = data.tree && new Subtasks(data, data.tree, stage, (step) => this.player.showStep(index, step));
    refill(stage, tally, view.element, priors, subtasks?.elements, words, h("div", { class: "unfolders" }, list, unfold));
    const title = element.querySelector("header strong");
    title.title = data.title;
    if (!alone) title.prepend(paneBadge(index));
    for (const type of ["pointerdown", "focusin"]) element.addEventListener(type, () => this.activate(index));
    return { view, tally, priors, words, subtasks, element };
  }

  foldKey() {
    const open = this.paneRow.classList.toggle("unfolded");
    for (const button of this.paneRow.querySelectorAll(".unfold")) button.setAttribute("aria-expanded", open);
  }

  reveal(revealed) {
    this.revealed = revealed;
    this.switch.setAttribute("aria-checked", revealed);
    if (this.steps) this.show(this.steps, false);
  }

  show(steps, animate) {
    this.steps = steps;
    const moments = this.panes.map((pane, index) => momentOf(pane, steps[index], this.revealed));
    this.runs.forEach(({ view, tally, priors, words, subtasks }, index) => {
      const moment = moments[index];
      const frames = framesOf(moments.filter((other) => other.pane.problem === moment.pane.problem), this.revealed);
      refill(tally, tallyOf(moment));
      if (priors) refill(priors, priorList(moment.pane, moment.index));
      if (words) showWords(words, moment.pane, moment.index);
      subtasks?.show(moment.index, animate);
      view.show(moment, frames, animate);
    });
    refill(this.chart, costChart(this.panes, steps));
    this.activate(this.active);
  }

  activate(index) {
    this.active = index;
    const several = this.runs.length > 1;
    const choice = (pane, other) =>
      h("button", { "data-key": `run ${other}`, title: pane.title, "aria-pressed": String(other === index), onclick: () => this.activate(other) }, paneLetter(other));
    this.runs.forEach((run, other) => run.element.classList.toggle("active", several && other === index));
    refill(this.chooser, several && [this.panes.map(choice), h("span", {}, this.panes[index].strategy)]);
    this.tabs.draw();
  }

  destroy() {
    this.paneRow.classList.remove("episodes", "unfolded", "uneven");
    this.observer.disconnect();
    for (const { view, subtasks } of this.runs) for (const part of [view, subtasks]) part?.destroy();
  }
}

/** The running counts, and in words what has just gone wrong. */
function tallyOf({ pane, index, step, setbacks, loop }) {
  const before = pane.steps[Math.max(index - 1, 0)];
  const count = (key, noun, plural) =>
    h("span", { "data-count": key, class: step[key] > before[key] && "rose" }, h("b", {}, step[key]), " ", step[key] === 1 ? noun : plural);
  const fresh = setbacks.findLast((setback) => setback.fresh);
  const alarm = fresh && h("strong", { class: "alarm" }, fresh.kind === "mismatch" ? "≠ Mismatch" : `✕ ${fresh.verdict?.cause ?? (pane.observed ? "Refused" : "Rejected")}`);
  const reset = step.event === "restarted" && h("strong", { class: "alarm reset" }, "⟲ Reset");
  const circling = loop && h("strong", { class: "alarm circling" }, `↻ Loop ×${loop.rounds}`);
  const doubt = callsDoubt(pane, step);
  const noun = h("span", {}, step.calls === 1 ? "call" : "calls", " ", h("small", {}, doubt));
  const calls = doubt ? h("span", { "data-count": "calls", class: "qualified" }, h("b", {}, step.calls ?? "?"), " ", noun) : count("calls", "call", "calls");
  return [calls, count("failed", "failed", "failed"), alarm || reset, circling, count("actions", "action", "actions")];
}

/** A log that holds only some of its calls, or none, may still give their total at its end. */
function callsDoubt({ callsAre }, { calls, event }) {
  if (calls === null) return "unknown";
  return callsAre === "inferred" || (callsAre === "at least" && event !== "finished") ? callsAre : "";
}

registerBoard("map", EpisodeBoard);
