import { h, refill } from "./dom.js";
import { Source } from "./source.js";

const STATUS = { solved: "✓ Solved", failed: "✕ Failed", unchecked: "? Unchecked" };
const ROOM_FOR = { captions: 12, characters: 260 };

/** The frame around one run: who answered, a stage for the board to draw on, and the caption. */
export class Pane {
  /** `all` are the data of every pane, whose captions get the same room. */
  constructor(data, all, kind, onFork) {
    this.data = data;
    this.statuses = kind === "play" ? { ...STATUS, unchecked: "? No outcome" } : STATUS;
    this.onFork = data.imported.length ? undefined : onFork;
    this.stage = h("div", { class: "stage" });
    this.outcome = h("span", { class: "outcome" });
    this.caption = h("p", { class: "caption", "aria-live": "polite" });
    this.asked = h("span", { class: this.onFork ? "asked forks" : "asked" });
    const who = `Answered by: ${data.who}`;
    const source = data.imported.length > 0 && new Source(who, data.imported);
    this.element = h(
      "section",
      { class: "pane", "aria-label": data.title },
      h("header", {}, h("strong", { title: data.title }, data.title), source ? source.button : h("span", { class: "who", title: who }, who), this.outcome),
      data.notice && h("p", { class: "notice" }, data.notice),
      this.stage,
      h("footer", {}, h("div", { class: "caption-room" }, spacers(all), this.caption), this.asked),
      source?.element,
    );
    this.stage.addEventListener("focusin", ({ target }) => {
      const whole = target.matches("[tabindex]:not([role=button])");
      if (whole) target.classList.add("whole-picture");
      this.element.classList.toggle("focused", whole && target.matches(":focus-visible"));
    });
    this.stage.addEventListener("focusout", () => this.element.classList.remove("focused"));
  }

  show(index) {
    const { steps, status, cost } = this.data;
    const { caption, question } = steps[index];
    const ended = index === steps.length - 1 && status in STATUS;
    refill(this.outcome, ended && [h("b", { class: status }, this.statuses[status]), h("span", { class: "cost" }, ` · ${cost}`)]);
    this.caption.textContent = caption;
    if (ended) this.caption.dataset.cost = cost;
    else delete this.caption.dataset.cost;
    const fork = () => h("button", { "data-key": "fork", onclick: () => this.onFork(question) }, "Change this answer");
    refill(this.asked, question && [h("span", {}, `Question ${question}`), this.onFork && fork()]);
  }
}

/** Unseen copies of the longest captions keep the footer at one height, so that the picture above it stands still. */
function spacers(panes) {
  const captions = new Set(panes.flatMap((pane) => pane.steps.map((step) => step.caption)));
  const longest = [...captions].sort((one, other) => other.length - one.length).slice(0, ROOM_FOR.captions);
  const spacer = (caption, cost) => h("i", { class: "spacer", "data-text": caption.slice(0, ROOM_FOR.characters), "data-cost": cost });
  const ended = panes.filter((pane) => pane.status in STATUS);
  return [longest.map((caption) => spacer(caption)), ended.map((pane) => spacer(pane.steps.at(-1).caption, pane.cost))];
}
