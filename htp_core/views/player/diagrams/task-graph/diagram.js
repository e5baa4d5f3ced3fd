import { clamp, classes, h, refill, svg } from "../../dom.js";
import { registerDiagram } from "../diagrams.js";
import { onResize, scrollWithin } from "../in_view.js";
import { arrow, layOut, middle } from "./layout.js";

/** @typedef {import("payload").GraphSubtask} Subtask */
/** @typedef {import("payload").GraphCall | null} Call */

const CORNER = 24;
const NOTE = "A reconstruction: MTP has no published code.";
const STATES = {
  waiting: "○ waits",
  ready: "● ready",
  rewritten: "✎ rewritten",
  solved: "✓ solved",
  failed: "✕ failed",
};

/** MTP: the graph of sub-tasks, and beside it the texts of the one that the step is about. */
class TaskGraph {
  /**
   * @param {import("payload").TaskGraphData} data
   * @param {import("../diagrams.js").DiagramHost} host
   */
  constructor(data, host) {
    this.data = data;
    this.host = host;
    this.told = 0;
    this.canvas = h("div", { class: "task-graph-canvas" });
    this.room = h("div", { class: "task-graph-room" }, this.canvas);
    this.heading = h("h4", { class: "task-graph-heading" });
    this.text = h("div", { class: "task-graph-text", tabindex: 0 });
    const sheet = h("section", { class: "task-graph-sheet" }, this.heading, this.text);
    this.element = h("div", { class: "task-graph" }, this.room, sheet, h("p", { class: "task-graph-note" }, NOTE));
    this.observer = onResize(this.room, () => this.told && this.show(this.told));
  }

  /** @param {number} told */
  show(told) {
    this.told = told;
    const current = this.data.subtasks.find((each) => this.isNow(each.rewritten) || this.isNow(each.executed));
    const part = current ? this.aboutSubtask(current) : told > 1 ? this.aboutDeliverer() : this.aboutManager();
    refill(this.heading, part.title);
    refill(this.text, part.content);
    this.text.scrollTop = 0;
    scrollWithin(this.text, this.text.querySelector(".task-graph-new"));
    if (this.room.clientWidth && this.data.rows.length) this.drawGraph(current);
  }

  /** @param {Call} call */
  isNow(call) {
    return call?.told === this.told;
  }

  /** @param {Call} call */
  past(call) {
    return call && call.told <= this.told ? call : null;
  }

  /**
   * @param {Subtask} subtask
   * @returns {keyof typeof STATES}
   */
  stateOf({ after, rewritten, executed }) {
    if (this.past(executed)) return executed?.text.length ? "solved" : "failed";
    if (this.past(rewritten)?.text.length) return "rewritten";
    return after.every((number) => this.past(this.data.subtasks[number - 1].executed)) ? "ready" : "waiting";
  }

  /** @param {Subtask | undefined} current */
  drawGraph(current) {
    const { subtasks, rows, delivered } = this.data;
    const { clientWidth, clientHeight } = this.room;
    const { placed, deliverer, width, height } = layOut(rows, { width: clientWidth, height: clientHeight });
    const link = (/** @type {ReturnType<typeof arrow>} */ { line, head }, /** @type {boolean} */ lit) =>
      svg("g", { class: classes({ "task-graph-flow": lit }) }, svg("path", { d: line }), svg("path", { d: head }));
    const inward = placed.flatMap((row, depth) =>
      row.flatMap((box) => {
        const { after, rewritten } = subtasks[box.number - 1];
        const sources = box.lane ? [] : (placed[depth - 1] ?? []).filter(({ number }) => after.includes(number));
        const apart = Math.min(24, box.width / (sources.length + 1));
        return sources.map(({ number }, index) => {
          const x = middle(box) + (index - (sources.length - 1) / 2) * apart;
          return link(arrow(placed.slice(0, depth), number, x, box.y), this.isNow(rewritten));
        });
      }),
    );
    const onward = placed[placed.length - 1].map((slot) =>
      link(arrow(placed, slot.number, clamp(middle(slot), CORNER, width - CORNER), deliverer.y), this.isNow(delivered)),
    );
    const links = [...inward, ...onward];
    const litLast = links.sort((one, other) => one.classList.length - other.classList.length);
    const boxes = placed.flat().filter(({ lane }) => !lane);
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    refill(
      this.canvas,
      svg("svg", { width, height, "aria-hidden": "true" }, litLast),
      boxes.map((box) => this.subtaskBox(box, current)),
      this.delivererBox(deliverer),
    );
    this.keepInView(this.canvas.querySelector('[aria-current="step"]') ?? this.canvas.querySelector("button"));
  }

  /** @param {HTMLElement} box */
  keepInView(box) {
    this.room.scrollLeft = box.offsetLeft + (box.offsetWidth - this.room.clientWidth) / 2;
    this.room.scrollTop = box.offsetTop + box.offsetHeight / 2 - this.room.clientHeight * 0.6;
  }

  /**
   * @param {import("./layout.js").Placed} box
   * @param {Subtask | undefined} current
   */
  subtaskBox(box, current) {
    const subtask = this.data.subtasks[box.number - 1];
    const { number, name, after, constraints } = subtask;
    const state = this.stateOf(subtask);
    const bare = box.shape === "number";
    const waits = after.length ? `, after ${after.join(", ")}` : "";
    return h(
      "button",
      {
        class: `task-graph-box task-graph-${box.shape} task-graph-${state}`,
        style: place(box),
        title: name,
        "aria-label": `Sub-task ${number}, ${name}${waits}: ${state}`,
        "aria-current": subtask === current && "step",
        "data-key": `sub-task ${number}`,
        onclick: () => this.host.inspect(this.aboutSubtask(subtask)),
      },
      h("span", { class: "task-graph-name" }, h("b", {}, number), !bare && ` ${name}`),
      h(
        "small",
        {},
        h("span", { class: "task-graph-state" }, box.width < 118 ? STATES[state][0] : STATES[state]),
        !bare && constraints.length > 0 && badge(constraints.length, box.width >= 280 ? "local constraint" : ""),
      ),
    );
  }

  /** @param {import("./layout.js").Box} box */
  delivererBox(box) {
    const { delivered, constraints } = this.data;
    const done = this.past(delivered);
    return h(
      "button",
      {
        class: `task-graph-box task-graph-line task-graph-${done ? "solved" : "waiting"}`,
        style: place(box),
        "aria-current": this.isNow(delivered) && "step",
        "data-key": "deliverer",
        onclick: () => this.host.inspect(this.aboutDeliverer()),
      },
      h("span", { class: "task-graph-name" }, h("b", {}, "Deliverer"), " gets every result"),
      h(
        "small",
        {},
        h("span", { class: "task-graph-state" }, done ? "✓ delivered" : STATES.waiting),
        constraints.length > 0 && badge(constraints.length, "global constraint"),
      ),
    );
  }

  aboutManager() {
    const { subtasks, constraints } = this.data;
    const local = subtasks.map((each) => constraintList(`Local to ${each.number}, ${each.name}`, each.constraints));
    const content = [constraintList("Global, for the deliverer", constraints), ...local].filter(Boolean);
    return { title: "The manager's constraints", content: content.length ? content : passage("", "It lists none.") };
  }

  /** @param {Subtask} subtask */
  aboutSubtask({ number, name, task, after, constraints, ...calls }) {
    const [rewritten, executed] = [this.past(calls.rewritten), this.past(calls.executed)];
    const said = (/** @type {string} */ title, /** @type {Call} */ call) =>
      call && passage(title, written(call), this.isNow(call));
    return {
      title: `${number}. ${name}`,
      content: [
        passage("As the manager wrote it", task),
        said(`As the supervisor rewrote it, from ${after.join(", ")}`, rewritten),
        constraintList("Local constraints", constraints),
        said("The executor's result", executed),
      ],
      questions: [executed?.question ?? null, rewritten?.question ?? null, this.data.manager],
    };
  }

  aboutDeliverer() {
    const { subtasks, constraints, delivered, manager } = this.data;
    const results = subtasks.map(({ number, name, executed }) => {
      const call = this.past(executed);
      return call && passage(`Result of ${number}, ${name}`, written(call));
    });
    return {
      title: "What the deliverer gets",
      content: [constraintList("Global constraints", constraints), results],
      questions: [this.past(delivered)?.question ?? null, manager],
    };
  }

  destroy() {
    this.observer.disconnect();
  }
}

/** @param {import("./layout.js").Box} box */
const place = ({ x, y, width, height }) => `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;

/**
 * @param {number} count
 * @param {string} noun
 */
const badge = (count, noun) =>
  h("span", { class: "task-graph-badge" }, `◆ ${count} ${noun}${noun && count > 1 ? "s" : ""}`.trim());

/** @param {import("payload").GraphCall} call */
const written = ({ text }) =>
  text.length
    ? text.map(([added, piece]) =>
        added ? [h("ins", {}, piece.trimEnd()), piece.slice(piece.trimEnd().length)] : piece,
      )
    : h("span", { class: "bad" }, "✕ No reply could be read.");

/**
 * @param {string} title
 * @param {unknown} text
 * @param {boolean} [isNew]
 */
const passage = (title, text, isNew) =>
  h("div", { class: classes("task-graph-passage", { "task-graph-new": isNew }) }, h("h4", {}, title), h("p", {}, text));

/**
 * @param {string} title
 * @param {string[]} constraints
 */
function constraintList(title, constraints) {
  const items = constraints.map((each) => h("li", {}, h("b", { class: "task-graph-badge" }, "◆"), each));
  return items.length > 0 && h("div", { class: "task-graph-passage" }, h("h4", {}, title), h("ul", {}, items));
}

registerDiagram("task-graph", TaskGraph);
