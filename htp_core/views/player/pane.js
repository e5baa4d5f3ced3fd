import { h, refill } from "./dom.js";

const STATUS = { solved: "✓ Solved", failed: "✕ Failed", unchecked: "? Unchecked" };

/** The frame around one run: who answered, a stage for the board to draw on, and the caption. */
export class Pane {
  constructor(data, onFork) {
    this.data = data;
    this.onFork = onFork;
    this.stage = h("div", { class: "stage" });
    this.outcome = h("span", { class: "outcome" });
    this.caption = h("p", { class: "caption", "aria-live": "polite" });
    this.asked = h("span", { class: "asked" });
    const who = `Answered by: ${data.who}`;
    this.element = h(
      "section",
      { class: "pane", "aria-label": data.title },
      h("header", {}, h("strong", {}, data.title), h("span", { class: "who", title: who }, who), this.outcome),
      data.notice && h("p", { class: "notice" }, data.notice),
      this.stage,
      h("footer", {}, this.caption, this.asked),
    );
  }

  show(index) {
    const { steps, status, cost } = this.data;
    const { caption, question } = steps[index];
    const ended = index === steps.length - 1 && status in STATUS;
    refill(this.outcome, ended && [h("b", { class: status }, STATUS[status]), ` · ${cost}`]);
    this.caption.textContent = this.caption.title = caption;
    const fork = () => h("button", { "data-key": "fork", onclick: () => this.onFork(question) }, "Change this answer");
    refill(this.asked, question && [`Question ${question}`, this.onFork && fork()]);
  }
}
