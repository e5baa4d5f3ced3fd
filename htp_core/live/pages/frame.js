// What the student's page and the teacher's share: a bar, one screen under it, and a line for what went wrong.
import { h, refill } from "../../views/player/dom.js";
import { Presses } from "../../views/player/presses.js";
import { Refusal } from "./server.js";

/**
 * @typedef {{ notice: string, longestName: number, mostMaps: number, tasks: number, hasHomework: boolean }} Given
 * @typedef {{ show?(view: any): void, leave?(): void }} Screen
 */

const TOAST_MILLISECONDS = 6000;
export const DARK = matchMedia("(prefers-color-scheme: dark)");
const presses = new Presses(document.documentElement);

export class Frame {
  /** @param {...unknown} bar What follows the link to the app. */
  constructor(...bar) {
    this.main = h("main", { class: "class-main" });
    this.toast = h("p", { class: "class-toast", role: "alert" });
    this.offline = h("p", { class: "class-toast", role: "status", hidden: true }, "Not connected. Trying again…");
    const home = h("a", { class: "class-home", href: "./" }, "HTP Explorer");
    document.body.append(h("header", { class: "class-bar" }, home, bar), this.main, this.toast, this.offline);
    /** @type {Screen} */
    this.screen = {};
    this.name = "";
    this.timer = 0;
    addEventListener("unhandledrejection", (event) => {
      if (!(event.reason instanceof Refusal)) return;
      event.preventDefault();
      this.say(event.reason.message);
    });
  }

  /**
   * The screen of this name, which is made anew only if another is open.
   * @param {string} name
   * @param {(parent: HTMLElement) => Screen} make
   */
  open(name, make) {
    if (name !== this.name) {
      this.screen.leave?.();
      this.name = name;
      const parent = h("div", { class: "class-screen" });
      refill(this.main, parent);
      this.screen = make(parent);
    }
    return this.screen;
  }

  /** @param {string} message */
  say(message) {
    this.toast.textContent = message;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.toast.replaceChildren(), TOAST_MILLISECONDS);
  }

  /** @param {boolean} connected */
  showConnection(connected) {
    this.offline.hidden = connected;
  }
}

/** The second press of a double click would land on whatever has taken the first one's place. */
export const isRepeatedPress = () => presses.repeated;

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind] "main-action" or "danger"
 * @returns {HTMLButtonElement}
 */
export function button(label, act, kind = "") {
  const onclick = () => isRepeatedPress() || act();
  return h("button", { type: "button", class: `class-button ${kind && `class-${kind}`}`, onclick }, label);
}

/**
 * A dialog that is gone once it closes.
 * @param {string} title
 * @param {(close: () => void) => unknown} content
 */
export function dialog(title, content) {
  const element = h("dialog", { class: "class-dialog", role: "dialog", "aria-label": title });
  const close = () => element.close();
  refill(element, h("header", {}, h("h2", {}, title), button("Close", close)), content(close));
  element.addEventListener("close", () => element.remove());
  document.body.append(element);
  element.showModal();
}

/**
 * A form whose refusal stands under it, with all that was typed kept.
 * @param {unknown[]} fields
 * @param {string} label
 * @param {() => Promise<unknown>} send
 */
export function form(fields, label, send) {
  const problem = h("p", { class: "class-problem", role: "alert" });
  const submit = h("button", { class: "class-button class-main-action" }, label);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    submit.disabled = true;
    problem.textContent = await send().then(
      () => "",
      (error) => error.message,
    );
    submit.disabled = false;
  };
  return h("form", { class: "class-form", onsubmit }, fields, submit, problem);
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} label
 * @param {() => unknown} act
 */
export function confirmFirst(question, consequence, label, act) {
  dialog(question, (close) => {
    const confirmed = () => {
      close();
      return act();
    };
    return [h("p", {}, consequence), h("p", {}, button(label, confirmed, "danger"))];
  });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
