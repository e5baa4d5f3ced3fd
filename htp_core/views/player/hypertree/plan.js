import { h } from "../dom.js";
import { planChanges } from "./changes.js";
import { formattedPlan } from "./formatted.js";
import { planPicture } from "./pictures.js";
import { besideReply } from "./reply.js";

/** @typedef {import("./reply.js").Step} Step */

/** A run's stage once its plan is written: the plan or its differences from an earlier one, and the offer to amend it. */
export class PlanStage {
  /**
   * @param {import("payload").HypertreePane} pane
   * @param {{ onSwitch(): void, replay(step: number): void, amend?: () => void }} actions
   * @param {{ alone: boolean, chosen?: string | null }} options `chosen` is the view that the user has picked.
   */
  constructor(pane, { onSwitch, replay, amend }, { alone, chosen }) {
    const { differences, formatted, picture, steps } = pane;
    this.pane = pane;
    this.alone = alone;
    /** @type {string | null} */
    this.chosen = differences && (chosen === "plan" || chosen === "changes") ? chosen : null;
    this.step = steps[0];
    /** @type {import("./reply.js").Picture} */
    this.plan = formatted ? formattedPlan(formatted) : besideReply(planPicture(pane), pane.reply);
    this.changes = differences && planChanges(differences);

    const choose = (/** @type {string} */ view) => () => {
      this.chosen = view;
      this.show(this.step);
      onSwitch();
    };
    const names = differences ? { changes: "Differences", plan: picture ? "Picture" : "Plan" } : {};
    this.buttons = Object.entries(names).map(([view, name]) =>
      h("button", { "data-view": view, onclick: choose(view) }, name),
    );
    const views = differences && h("div", { class: "views", role: "group", "aria-label": "View" }, this.buttons);
    const start = differences?.wish
      ? steps.findLastIndex((step, at) => step.line === "amend" && steps[at - 1].line !== "amend")
      : steps.findIndex((step) => step.reopened);
    const watch = h(
      "button",
      { "aria-label": "Watch the repair", onclick: () => replay(start) },
      "► Watch",
      h("span", { class: "if-roomy" }, " the repair"),
    );
    const hint = pane.amendable.length > 1 ? "Pick a node, and say what should change." : "Say what should change.";
    const offer = amend && [
      !differences && h("span", { class: "amend-hint" }, h("span", { class: "if-roomy" }, "Not quite right? "), hint),
      h("button", { class: "amend", onclick: amend }, "Amend", h("span", { class: "if-roomy" }, " this plan")),
    ];
    const bar = (differences || amend) && h("div", { class: "view-bar" }, views, differences && watch, offer);
    this.room = h("div", { class: "plan-room" }, this.plan.element, this.changes);
    this.element = h("div", { class: "plan-stage" }, this.room, bar);
  }

  /** Where a picture plays or stands beside another, it comes first. */
  get view() {
    const { differences, picture } = this.pane;
    const isNews = differences && (!picture || (differences.wish !== null && this.alone && this.step.checked));
    return this.chosen ?? (isNews ? "changes" : "plan");
  }

  /** @param {Step} step */
  show(step) {
    this.step = step;
    const { view } = this;
    for (const button of this.buttons) button.setAttribute("aria-pressed", String(button.dataset.view === view));
    if (this.changes) this.changes.hidden = view !== "changes";
    this.plan.element.hidden = view !== "plan";
    if (view === "plan") this.plan.show(step);
  }

  destroy() {
    this.plan.destroy?.();
  }
}
