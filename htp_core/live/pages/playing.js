// A student's side of the contest. The server sends only what they have seen of a map.
import { LessonPage } from "../../views/lesson/page.js";
import { h, refill } from "../../views/player/dom.js";
import { Chart } from "./chart.js";
import { button, DARK, isRepeatedPress } from "./frame.js";
import { post, Refusal } from "./server.js";

/** @import { ContestView, Standings } from "payload" */

/** The picks that are not yet sent outlast a reload here. */
const KEPT = "htp contest";

export class ContestScreen {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.parent = parent;
    this.page = new LessonPage(parent);
    /** @type {ContestView | null} */
    this.view = null;
    this.busy = false;
    this.undo = button("Undo", () => this.move("undo"));
    this.send = button("Send my plan", () => this.move("send"), "main-action");
    this.next = button("Next map", () => this.move("next"), "main-action");
    this.toChart = button("See how you did", () => this.showChart());
    this.move("look");
  }

  /**
   * @param {"look" | "pick" | "undo" | "send" | "next"} what
   * @param {number} [option]
   */
  async move(what, option = 0) {
    if (this.busy) return;
    this.busy = true;
    const { turn = "", picks = [] } = this.view ?? JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
    try {
      /** @type {ContestView} */
      const view = await post("class/contest", () => ({ do: what, turn, picks, option }));
      sessionStorage.setItem(KEPT, JSON.stringify({ turn: view.turn, picks: view.picks }));
      this.view = view;
      this.show();
    } finally {
      this.busy = false;
      if (!this.view) setTimeout(() => this.parent.isConnected && this.move("look"), 2000);
    }
  }

  show() {
    if (!this.view || !this.page.element.isConnected) return;
    const { turn, page, runs, targets, picks, map, standings, has_ended, can_send } = this.view;
    const pick = (/** @type {number} */ option) => {
      if (this.busy || isRepeatedPress())
        return Promise.reject(new Refusal("That second tap was too quick, and was left out."));
      return this.move("pick", option);
    };
    const onPick = (/** @type {string} */ target) => pick(page.quiz?.options.indexOf(targets[target]) ?? -1);
    this.undo.disabled = !picks.length;
    this.send.disabled = !can_send;
    this.toChart.classList.toggle("class-main-action", map === standings.maps);
    const after = map < standings.maps ? [this.toChart, this.next] : [this.toChart];
    const cue = { key: turn, step: page.step, start: page.start, panel: picks.length ? undefined : null };
    this.page.show(page, runs, {
      ...{ styles: "", dark: DARK.matches, key: turn, label: "", chosen: null, revealed: false, onChoose: pick },
      footer: has_ended ? after : [this.undo, this.send],
      player: { cue, side: false, pickable: targets, onPick },
    });
  }

  showChart() {
    if (!this.view) return;
    const back = () => {
      this.parent.replaceChildren();
      this.page = new LessonPage(this.parent);
      this.show();
    };
    refill(this.parent, ownResult(this.view.standings, button("Back to the map", back)));
  }
}

/**
 * The chart with the student's own point, or nothing if they have none.
 * @param {Standings} standings
 * @param {...Node} below
 */
export function ownResult(standings, ...below) {
  const own = standings.points.find((point) => point.kind === "student");
  if (!own) return null;
  const chart = new Chart();
  chart.show(standings);
  const said = `You took ${own.calls.toFixed(1)} calls and ${own.failed.toFixed(1)} failed attempts per map.`;
  const title = own.maps < standings.maps ? `After map ${own.maps} of ${standings.maps}` : "You have played every map";
  return h("section", { class: "class-result" }, h("h1", {}, title), h("p", {}, said), chart.element, below);
}
