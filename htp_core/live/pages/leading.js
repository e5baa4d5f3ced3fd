// The slide on the projector, with the teacher's buttons under its question.
import { h } from "../../views/player/dom.js";
import { command, reportStep, TAB } from "./commands.js";
import { button, dialog, form, isRepeatedPress } from "./frame.js";
import { SlideView } from "./slide.js";

/** @import { TeacherView } from "payload" */

export class LeadScreen {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.key = "";
    this.slide = new SlideView(parent, (step) => reportStep(step, this.slide.cued.slide));
    this.status = h("p", { class: "class-status", role: "status" });
    const does =
      (/** @type {string} */ name, given = {}) =>
      () =>
        command(name, given, this.key);
    this.buttons = {
      stop: button("End", () => command("stop")),
      finish: button("Finish", does("stop"), "main-action"),
      back: button("Back", does("turn", { by: -1 })),
      next: button("Next", does("turn", { by: 1 }), "main-action"),
      skip: button("Skip", does("turn", { by: 1 })),
      reveal: button("Reveal", does("reveal"), "main-action"),
      ask: button("Ask the room", () => askTheRoom(this.key)),
      goOn: button("Go on", does("put_question_away"), "main-action"),
      decide: button("Take the majority", does("decide"), "main-action"),
      rules: button("Let the rules…", () => offerRules(this.key)),
    };
    this.leaving = new AbortController();
    addEventListener("keydown", (event) => this.press(event), { signal: this.leaving.signal });
  }

  leave() {
    this.leaving.abort();
  }

  /** @param {KeyboardEvent} event A presenter's remote sends these two keys. */
  press(event) {
    const { footer } = this.slide.page;
    const main = footer.querySelector(".class-main-action");
    const target = { PageDown: main, PageUp: this.buttons.back }[event.key];
    if (!target?.isConnected || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    target.click();
  }

  /** @param {TeacherView} view */
  show(view) {
    const { slide, step, tally, doing, following } = view;
    if (!slide) return;
    this.key = slide.key;
    const isOpen = slide.ballot !== null && !slide.closed;
    const votes = tally?.reduce((sum, each) => sum + each, 0) ?? 0;
    const turnout = slide.ballot ? `${votes} of ${Math.max(following, votes)} voted` : `${following} following`;
    this.status.replaceChildren(h("span", {}, slide.about), h("b", {}, turnout));
    const isUndecided = (tally ?? []).filter((each) => each === Math.max(...(tally ?? []))).length > 1;
    this.buttons.decide.textContent = !isUndecided
      ? "Take the majority"
      : votes
        ? "A tie: click one"
        : "Waiting for votes";
    this.buttons.back.disabled = !slide.has_earlier;
    const settle = (/** @type {number} */ option) => isRepeatedPress() || command("decide", { option }, this.key);
    this.slide.show({
      ...{ slide, step, tally, chosen: null, large: true, leads: view.stepped_by === TAB },
      limit: isOpen && doing !== "model" ? slide.page.step : null,
      onChoose: isOpen && doing === "model" ? settle : undefined,
      footer: [this.status, ...this.offered(view, isOpen)],
    });
  }

  /**
   * @param {TeacherView} view
   * @param {boolean} isOpen
   */
  offered({ doing, slide }, isOpen) {
    const { stop, finish, back, next, skip, reveal, ask, goOn, decide, rules } = this.buttons;
    if (doing === "model")
      return isOpen || slide?.has_rules
        ? [stop, ...(slide?.has_rules ? [rules] : []), ...(isOpen ? [decide] : [])]
        : [finish];
    if (doing === "run") return [stop, ...(isOpen ? [reveal] : slide?.ballot ? [ask, goOn] : [ask])];
    if (isOpen) return [stop, back, ...(slide?.has_later ? [skip] : []), reveal];
    return [stop, back, ask, slide?.has_later ? next : finish];
  }
}

/** @param {string} slide */
async function askTheRoom(slide) {
  /** @type {Record<string, string> | null} */
  const predictions = await command("predictions", {}, slide);
  const question = h("input", { maxlength: 300 });
  const options = h("textarea", { rows: 3 }, "Yes\nNo");
  const fields = [
    h("label", {}, "A question of your own", question),
    h("label", {}, "Its options, one on each line. A * before one marks it as right.", options),
  ];
  dialog("Ask the room", (close) => {
    const offer = (/** @type {[string, string]} */ [name, ask]) =>
      h(
        "button",
        { class: "class-offer", onclick: () => command("ask_prediction", { name }, slide).finally(close) },
        h("b", {}, ask),
      );
    const own = () =>
      command("ask_own", { question: question.value, options: options.value.split("\n") }, slide).then(close);
    const computed = Object.entries(predictions ?? {}).map(offer);
    return [computed.length ? h("div", { class: "class-offers" }, computed) : null, form(fields, "Ask it", own)];
  });
}

/** @param {string} slide */
function offerRules(slide) {
  dialog("Let the rules answer", (close) => {
    const leave = (/** @type {boolean} */ to_the_end) => () =>
      command("leave_to_rules", { to_the_end }, slide).finally(close);
    return [
      h("p", {}, "Rule-based code answers in the room's place, and the run records that."),
      h(
        "p",
        { class: "class-inline" },
        button("This question", leave(false), "main-action"),
        button("All the rest", leave(true)),
      ),
    ];
  });
}
