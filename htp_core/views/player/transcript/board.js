import { registerBoard } from "../boards.js";
import { classes, h, refill } from "../dom.js";
import { noQuestion, questionView, Tabs } from "../tabs.js";

/** @typedef {import("payload").TranscriptPane} Pane */
/** @typedef {{ active: number, tab: string }} State */

/** Any run: its entries so far on each stage, and notes about the one last clicked. */
class TranscriptBoard {
  /** @param {import("payload").PlayerData} data */
  static opensSide = (data) => data.panes.length === 1;

  /** @param {import("../boards.js").Setup<Pane, State>} setup */
  constructor({ panes, side, state }) {
    this.active = state?.active ?? 0;
    this.runs = panes.map(({ data, stage, element }, index) => {
      const entries = data.entries.map(entryView);
      const list = h("ol", { class: "transcript", tabindex: 0, "aria-label": "Transcript" }, entries);
      refill(stage, list);
      for (const type of ["pointerdown", "focusin"]) element.addEventListener(type, () => this.activate(index));
      return { pane: data, entries, list, element, step: 0 };
    });
    const hasMethod = panes.every(({ data }) => data.method.length > 0);
    const notes = Object.entries({ ...(hasMethod && { Method: methodNotes }), Call: callNotes, Task: taskNotes });
    const views = notes.map(([name, draw]) => [name, () => draw(this.runs[this.active])]);
    this.tabs = new Tabs(side, Object.fromEntries(views));
    this.tabs.open = state?.tab ?? this.tabs.open;
  }

  get state() {
    return { active: this.active, tab: this.tabs.open };
  }

  /** @param {number[]} steps */
  show(steps) {
    for (const [index, run] of this.runs.entries()) {
      run.step = steps[index];
      const latest = run.pane.steps[run.step].entry;
      for (const [number, entry] of run.entries.entries()) {
        // Setting an attribute anew would restyle all of a long transcript.
        entry.toggleAttribute("hidden", number > latest);
        if (entry.ariaCurrent || number === latest) entry.ariaCurrent = number === latest ? "step" : null;
      }
      run.list.scrollTop = run.entries[latest].offsetTop - 12;
    }
    this.activate(this.active);
  }

  /** @param {number} index */
  activate(index) {
    this.active = index;
    for (const { element } of this.runs) element.classList.remove("active");
    if (this.runs.length > 1) this.runs[index].element.classList.add("active");
    this.tabs.draw();
  }

  destroy() {}
}

/** @param {import("payload").Entry} entry */
function entryView({ source, heading, text, good }) {
  const mark = good === null ? "" : good ? "✓ " : "✕ ";
  const title = h("h3", { class: classes({ good, bad: good === false }) }, mark, heading);
  return h("li", { class: `from-${source}` }, title, text && h("p", { class: "prose" }, text));
}

/** @param {{ pane: Pane, step: number }} run */
function methodNotes({ pane, step }) {
  const lines = pane.method.map(([key, text]) =>
    h("li", { "aria-current": key === pane.steps[step].line && "step" }, text),
  );
  return h("ol", { class: "method" }, lines);
}

/** @param {{ pane: Pane, step: number }} run */
function callNotes({ pane, step }) {
  const asked = pane.steps.findLast((each, index) => index <= step && each.question);
  return asked ? questionView(pane, asked.question) : noQuestion(pane);
}

/** @param {{ pane: Pane }} run */
const taskNotes = ({ pane }) => h("p", { class: "prose" }, pane.task);

registerBoard("transcript", TranscriptBoard);
