// A student's page. It asks their name once, and then shows whatever the teacher is doing.
import { h } from "../../views/player/dom.js";
import { button, DARK, dialog, Frame, form } from "./frame.js";
import { ContestScreen, ownResult } from "./playing.js";
import { follow, get, post } from "./server.js";
import { SlideView } from "./slide.js";

/** @import { Invitation, StudentView } from "payload" */
/** @import { Given } from "./frame.js" */

/** @param {Given} given */
export function start(given) {
  const me = button("", () => showOwnAddress(given));
  me.classList.add("class-me");
  me.hidden = true;
  const frame = new Frame(me);
  /** @type {StudentView | null} */
  let latest = null;

  const show = (view = latest) => {
    latest = view;
    if (!view) return;
    const before = frame.name;
    me.textContent = view.name;
    me.hidden = !view.name;
    if (!view.name) frame.open("join", (parent) => joinScreen(parent, given));
    else if (view.slide) frame.open("slide", (parent) => new VoteScreen(parent)).show?.(view);
    else if (view.doing === "contest")
      frame.open(`contest ${view.contest}`, (parent) => new ContestScreen(parent)).show?.(view);
    else frame.open("waiting", (parent) => waitingScreen(parent, given, before.startsWith("contest")));
  };
  DARK.addEventListener("change", () => show());
  follow("class/follow", show, (connected) => frame.showConnection(connected));
}

/**
 * @param {HTMLElement} parent
 * @param {Given} given
 */
function joinScreen(parent, { notice, longestName }) {
  const name = h("input", { maxlength: longestName, autocomplete: "name", enterkeyhint: "go", dir: "auto" });
  const fields = [h("label", {}, "Your name", name), h("p", {}, notice)];
  const join = () => post("class/join", () => ({ name: name.value }));
  parent.append(h("section", { class: "class-card" }, h("h1", {}, "Join the class"), form(fields, "Join", join)));
  name.focus();
  return {};
}

/**
 * @param {HTMLElement} parent
 * @param {Given} given
 * @param {boolean} afterContest Their result then stays in view, while the class talks about it.
 */
function waitingScreen(parent, { hasHomework }, afterContest) {
  if (afterContest) get("class/result").then((standings) => parent.prepend((standings && ownResult(standings)) ?? ""));
  const ways = [
    ["Learn", "Learn", "Take a lesson at your own pace."],
    ["Be_the_model", "Be the model", "Make the decisions yourself."],
    ...(hasHomework ? [["Be_the_model?homework=all", "Homework", "Play your own tasks, and hand them in."]] : []),
    ["Runs", "Runs", "Watch and download what you have played."],
  ].map(([href, title, note]) => h("a", { class: "class-offer", href }, h("b", {}, title), h("span", {}, note)));
  const text = "Keep this page open. It follows your teacher into each vote and contest.";
  parent.append(h("section", { class: "class-card" }, h("h1", {}, "You are in"), h("p", {}, text), ways));
  return {};
}

/** @param {Given} given */
async function showOwnAddress({ notice }) {
  /** @type {Invitation} */
  const { address, code } = await get("class/own-address");
  dialog("Go on with another device", () => [
    h("p", {}, "Open this address there. Keep it to yourself: whoever has it can see your work, and act as you."),
    h("img", { class: "class-own-code", src: code, alt: "The address as a QR code" }),
    h("p", { class: "class-own-address" }, address),
    h("p", { class: "class-soft" }, notice),
  ]);
}

class VoteScreen {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.slide = new SlideView(parent);
    this.status = h("p", { class: "class-status", role: "status" });
    /** @type {{ ballot: string, option: number } | null} A vote that is on its way. */
    this.sending = null;
    /** @type {StudentView | null} */
    this.view = null;
  }

  /** @param {StudentView | null} view */
  show(view) {
    this.view = view;
    if (!view?.slide) return;
    const { slide, step, tally, chosen } = view;
    const isOpen = slide.ballot !== null && !slide.closed;
    if (!isOpen || this.sending?.ballot !== slide.ballot || this.sending?.option === chosen) this.sending = null;
    this.status.textContent = this.statusOf(view, isOpen);
    this.slide.show({
      ...{ slide, step, tally, leads: false, limit: view.doing === "model" ? null : step, footer: [this.status] },
      chosen: this.sending?.option ?? chosen,
      onChoose: isOpen ? (option) => this.vote(String(slide.ballot), option) : undefined,
    });
  }

  /**
   * @param {StudentView} view
   * @param {boolean} isOpen
   */
  statusOf({ slide, chosen }, isOpen) {
    const right = slide?.page.quiz?.right ?? [];
    if (this.sending) return "Sending your vote…";
    if (isOpen) return chosen === null ? "Pick one to vote." : "✓ Your vote is in. You can still change it.";
    if (!slide?.ballot) return slide?.about ?? "";
    if (chosen === null) return "The vote has closed.";
    if (!right.length) return "The vote has closed. Yours was counted.";
    return right.includes(chosen) ? "✓ You were right." : "✕ Not this time.";
  }

  /**
   * @param {string} ballot
   * @param {number} option
   */
  async vote(ballot, option) {
    const vote = { ballot, option };
    this.sending = vote;
    this.show(this.view);
    try {
      await post("class/vote", () => vote);
    } catch (error) {
      if (this.sending === vote) this.sending = null;
      this.show(this.view);
      throw error;
    }
  }
}
