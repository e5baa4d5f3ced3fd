import { h } from "../dom.js";
import { TaskStage } from "../hypertree/stage.js";
import { DIAGRAMS } from "./diagrams.js";

/** A run's stage until its plan is written: the task, and from the method's first event on, its diagram. */
export class DiagramStage {
  view = "tree";

  /**
   * @param {import("payload").HypertreePane & { diagram: import("payload").DiagramScene }} pane
   * @param {import("./diagrams.js").DiagramHost} host
   */
  constructor(pane, host) {
    this.steps = pane.steps;
    this.task = new TaskStage(pane);
    this.diagram = new DIAGRAMS[pane.diagram.name](/** @type {never} */ (pane.diagram.data), host);
    this.diagram.element.classList.add("diagram");
    this.element = h("div", { class: "diagram-stage" }, this.task.element, this.diagram.element);
  }

  watch() {}

  /**
   * @param {number} step
   * @param {boolean} animate
   */
  show(step, animate) {
    const { told = 0 } = this.steps[step];
    this.task.element.hidden = told > 0;
    this.diagram.element.hidden = told === 0;
    if (told) this.diagram.show(told, animate);
    else this.task.show();
  }

  destroy() {
    this.task.destroy();
    this.diagram.destroy?.();
  }
}
