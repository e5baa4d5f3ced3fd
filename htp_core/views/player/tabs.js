import { h, refill } from "./dom.js";

/** The side panel's tabs. Only the open one is drawn, by `views[name]()`. */
export class Tabs {
  constructor(parent, views) {
    this.views = views;
    this.follows = false;
    this.open = Object.keys(views)[0];
    this.buttons = Object.keys(views).map((name) =>
      h("button", { role: "tab", onclick: () => this.select(name) }, name),
    );
    this.body = h("div", { class: "tab-body", role: "tabpanel", tabindex: 0 });
    refill(parent, h("div", { class: "tabs", role: "tablist" }, this.buttons), this.body);
  }

  select(name) {
    if (name !== this.open) this.body.scrollTop = 0;
    this.open = name;
    this.draw();
  }

  draw() {
    for (const button of this.buttons) button.setAttribute("aria-selected", button.textContent === this.open);
    refill(this.body, this.views[this.open]());
    this.follow();
  }

  /** Scroll to the line that is marked `data-follow`. Once no line is, go back to the top. */
  follow() {
    const line = this.body.querySelector("[data-follow]")?.getBoundingClientRect();
    if (!line && this.follows) this.body.scrollTop = 0;
    this.follows = Boolean(line);
    const room = line && this.body.getBoundingClientRect();
    if (room && (line.top < room.top || line.bottom > room.bottom)) this.body.scrollTop += line.top - room.top - room.height / 3;
  }
}

/** What stands in for a question where no step so far has one. */
export function noQuestion(pane) {
  const hasNone = pane.imported.length && !pane.questions.length;
  return h("p", { class: "soft" }, hasNone ? "The log holds no prompts or replies." : "No call has been made so far.");
}

/** A question of a pane, by its number: what was sent, and every try at it. */
export function questionView(pane, number) {
  const question = pane.questions[number - 1];
  const folded = (title, text) => h("details", {}, h("summary", {}, title), h("pre", {}, text));
  return h(
    "section",
    { class: "question" },
    h("h3", {}, `Question ${number}: ${question.title}`),
    folded("The prompt", question.prompt.map((line) => pane.promptLines[line]).join("\n")),
    question.tries.map((attempt) => [
      attempt.reasoning && folded("Its reasoning", attempt.reasoning),
      h("h4", {}, `Reply (${attempt.by})`),
      h("pre", {}, attempt.reply),
      attempt.problem && h("p", { class: "bad" }, `✕ Not usable. ${attempt.problem}`),
    ]),
  );
}
