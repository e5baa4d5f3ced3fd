import { h, refill } from "../player/dom.js";
import { paragraphs } from "./prose.js";

/** @import { QuizData } from "payload" */

/**
 * @typedef {object} Answering
 * @property {number | null} chosen
 * @property {boolean} revealed
 * @property {(index: number) => void} [onChoose] Without it, the options cannot be pressed.
 * @property {number[]} [tally] The votes for each option.
 */

/** A question's box. Its buttons are made once, so that a new tally or choice disturbs no press and no focus. */
export class Question {
  /**
   * @param {QuizData} quiz
   * @param {(index: number) => void} onPress
   */
  constructor(quiz, onPress) {
    this.quiz = quiz;
    this.ask = h("p", { class: "lesson-ask" });
    this.options = quiz.options.map((text, index) => new OptionButton(text, () => onPress(index)));
    const buttons = this.options.map((option) => option.element);
    this.list = h("div", { class: "lesson-options", role: "group", "aria-label": quiz.ask }, buttons);
    this.verdict = h("div", { class: "lesson-verdict", role: "status", tabindex: -1 });
    this.element = h("section", { class: "lesson-quiz" }, this.ask, this.list, this.verdict);
    this.told = "";
  }

  /**
   * @param {string} label
   * @param {Answering} answering
   */
  show(label, { chosen, revealed, onChoose, tally }) {
    const hadFocus = this.list.matches(":focus-within");
    const total = tally?.reduce((sum, votes) => sum + votes, 0) ?? 0;
    setText(this.ask, label + this.quiz.ask);
    this.list.classList.toggle("tallied", Boolean(tally));
    this.list.hidden = revealed && !tally;
    this.options.forEach((option, index) => {
      const right = revealed && this.quiz.right.length ? this.quiz.right.includes(index) : null;
      option.show(index === chosen, right, Boolean(onChoose) && !revealed);
      option.count(tally ? (tally[index] ?? 0) : null, total);
    });
    const told = revealed ? `${chosen} ${Boolean(tally)}` : "";
    if (told === this.told) return;
    this.told = told;
    refill(this.verdict, revealed && this.reasons(tally ? [] : this.judge(chosen)));
    if (revealed && hadFocus) this.verdict.focus({ preventScroll: true });
  }

  /** @param {(Node | string)[]} verdict */
  reasons(verdict) {
    const { because, explain } = this.quiz;
    return [(verdict.length > 0 || because) && h("p", {}, verdict, because && ` ${because}`), paragraphs(explain)];
  }

  /**
   * @param {number | null} chosen
   * @returns {(Node | string)[]}
   */
  judge(chosen) {
    const { options, right, because } = this.quiz;
    // A computed option is a name, but a teacher's may be a phrase that would run into the words around it.
    const named = (/** @type {number} */ index) =>
      because ? options[index] : `“${options[index].replace(/\.$/, "")}”`;
    const answer = h("strong", {}, right.map(named).join(" or "));
    if (chosen === null) return right.length ? ["The answer is ", answer, "."] : [];
    const said = named(chosen);
    if (!right.length) return ["You said ", h("strong", {}, said), "."];
    if (right.includes(chosen)) return [h("strong", { class: "lesson-right" }, `✓ Yes: ${said}.`)];
    return [h("strong", { class: "lesson-wrong" }, "✕ Not this time."), ` You said ${said}, and it is `, answer, "."];
  }
}

class OptionButton {
  /**
   * @param {string} text
   * @param {() => void} onclick
   */
  constructor(text, onclick) {
    this.mark = h("span", { class: "lesson-mark" });
    this.votes = h("b", { class: "lesson-votes" });
    const label = h("span", { class: "lesson-option-text" }, text);
    this.element = h("button", { class: "lesson-option", type: "button", onclick }, this.mark, label, this.votes);
  }

  /**
   * @param {boolean} chosen
   * @param {boolean | null} right Null while there is no verdict.
   * @param {boolean} pressable
   */
  show(chosen, right, pressable) {
    this.element.disabled = !pressable;
    this.element.ariaPressed = String(chosen);
    this.element.dataset.verdict = right === null ? "" : right ? "right" : "wrong";
    const open = chosen ? "●" : pressable ? "○" : "";
    setText(this.mark, right === null ? open : right ? "✓" : chosen ? "✕" : "");
    this.mark.ariaHidden = String(right === null);
  }

  /**
   * @param {number | null} votes
   * @param {number} total
   */
  count(votes, total) {
    setText(this.votes, String(votes ?? ""));
    this.element.style.setProperty("--share", String(votes ? votes / total : 0));
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
