// One page of a lesson, or one vote: its text and its question beside the player that it drives.
import { h, refill } from "../player/dom.js";
import { mountPlayer } from "../player/player.js";
import { paragraphs } from "./prose.js";
import { Question } from "./question.js";

/** @import { PageData, PlayerData } from "payload" */
/** @import { Answering } from "./question.js" */

/**
 * @typedef {object} Setting
 * @property {string} styles The player's style sheet. This folder's may be joined to it, or be in the document.
 * @property {boolean} dark
 * @property {string} key Names the page. A new one starts at the top of the text, and cues the player.
 * @property {string} [label] Stands before the question. By default "Predict: ", where the runs hold the answer.
 * @property {Node[]} [footer] Give the same nodes again, and they keep the focus.
 * @property {boolean} [large] Type for a projector.
 * @property {Record<string, any>} [player] Merged last over the player's host.
 *
 * @typedef {Setting & Answering} PageHost
 */

export class LessonPage {
  /** @param {Element | ShadowRoot} parent It must have a height, which the page fills. It must stay in the document. */
  constructor(parent) {
    this.text = h("div", { class: "lesson-text" });
    this.reading = h("div", { class: "lesson-reading" }, this.text);
    this.footer = h("div", { class: "lesson-footer" });
    this.picture = h("div", { class: "lesson-picture" });
    this.seat = h("div", { class: "lesson-seat" }, this.reading, this.footer);
    this.element = h("div", { class: "lesson palette" }, this.seat, this.picture);
    parent.append(this.element);
    /** @type {Question | null} */
    this.question = null;
    /** @type {PageHost | null} */
    this.host = null;
    /** @type {PlayerData | null} */
    this.runs = null;
    this.written = "";
    this.mounted = "";
  }

  /**
   * Call it again on every change. Only what has changed is drawn.
   * @param {PageData} page
   * @param {PlayerData} runs
   * @param {PageHost} host
   */
  show(page, runs, host) {
    const before = this.host;
    this.host = host;
    this.element.dataset.theme = host.dark ? "dark" : "light";
    this.element.classList.toggle("lesson-large", Boolean(host.large));
    this.write(page);
    this.question?.show(host.label ?? (isPrediction(page) ? "Predict: " : ""), host);
    this.fillFooter(host.footer ?? []);
    this.mount(page, runs, host);
    if (host.key !== before?.key) this.text.scrollTop = this.reading.scrollTop = 0;
    else if (host.revealed && !before.revealed) this.scrollToAnswer();
  }

  /** @param {PageData} page */
  write({ title, text, quiz }) {
    const written = JSON.stringify([title, text, quiz?.ask, quiz?.options]);
    if (written !== this.written) {
      this.written = written;
      refill(this.text, title && h("h2", {}, title), paragraphs(text));
      this.question?.element.remove();
      this.question = quiz && new Question(quiz, (index) => this.host?.onChoose?.(index));
      if (this.question) this.reading.append(this.question.element);
    }
    // A phone in a vote is told the answer only with the reveal.
    if (this.question && quiz) this.question.quiz = quiz;
  }

  /** @param {Node[]} nodes */
  fillFooter(nodes) {
    const present = this.footer.childNodes;
    if (nodes.length === present.length && nodes.every((node, index) => node === present[index])) return;
    refill(this.footer, nodes);
  }

  /**
   * @param {PageData} page
   * @param {PlayerData} runs
   * @param {PageHost} host
   */
  mount(page, runs, { styles, dark, key, revealed, player }) {
    const wanted = { dark, cue: cueOf(page, key, revealed), ...player };
    const mounted = JSON.stringify(wanted);
    if (runs === this.runs && mounted === this.mounted) return;
    this.runs = runs;
    this.mounted = mounted;
    const onPick = (/** @type {string} */ target) => this.host?.player?.onPick?.(target);
    mountPlayer(this.picture, runs, { styles, ...wanted, onPick });
  }

  /** As much of the question's box as fits, and of a long list the part with the right option. */
  scrollToAnswer() {
    if (!this.question) return;
    const { element, list } = this.question;
    const right = list.hidden ? null : list.querySelector("[data-verdict=right]");
    const end = element.offsetTop + element.offsetHeight - this.reading.clientHeight;
    this.reading.scrollTop = Math.min(end, (right ?? element).offsetTop);
  }
}

/**
 * Whether looking ahead in the player would give the answer away.
 * @param {PageData} page
 */
function isPrediction({ quiz, step }) {
  return quiz !== null && (quiz.reveal > step || quiz.because !== "");
}

/**
 * @param {PageData} page
 * @param {string} key
 * @param {boolean} revealed
 */
function cueOf(page, key, revealed) {
  const { quiz, step, start, panel } = page;
  if (quiz && revealed && (isPrediction(page) || quiz.reveal !== step)) {
    return { key: `${key} revealed`, step: quiz.reveal, start: step, panel };
  }
  return { key, step, start, limit: isPrediction(page) ? step : null, panel };
}
