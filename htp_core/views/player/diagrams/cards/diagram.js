import { classes, h, refill } from "../../dom.js";
import { Figure } from "../../hypertree/figure.js";
import { registerDiagram } from "../diagrams.js";
import { onResize, scrollWithin } from "../in_view.js";
import { axis } from "./axis.js";

/** @typedef {import("payload").LaneCall} Call */

const MOST_CHIPS = 4;
const ROOMY_ACTIONS = 3;
const EXCERPT = 200;

/** HiAR-ICL: the cards on their axis, a lane for each that is followed, and the vote. */
class Cards {
  /**
   * @param {import("payload").CardsData} data
   * @param {import("../diagrams.js").DiagramHost} host
   */
  constructor(data, host) {
    this.data = data;
    this.host = host;
    this.told = 0;
    /** @type {Call[]} */
    this.calls = [];
    this.figure = new Figure("cards-axis");
    this.figure.canvas.setAttribute("role", "group");
    this.lanes = h("div", { class: "cards-lanes" });
    this.vote = h("div", { class: "cards-vote" });
    const origin = h("p", { class: "cards-origin" }, data.origin);
    const look = classes("cards", { "cards-long": data.lanes.some((card) => card.length > ROOMY_ACTIONS) });
    this.element = h("div", { class: look }, origin, this.figure.element, this.lanes, this.vote);
    this.observer = onResize(this.element, () => this.keepInView());
  }

  /** @param {number} told */
  show(told) {
    const { data } = this;
    this.told = told;
    this.calls = data.calls.filter(({ at }) => at <= told);
    const open = { card: this.openCard.bind(this), task: this.openTask.bind(this) };
    this.figure.show("The cards, by the number of conditions that each suits", (room) => axis(room, data, told, open));
    this.element.classList.toggle("cards-listing", told === 1);
    const lanes = data.lanes.map((card, index) => this.lane(card, index + 1));
    refill(this.lanes, told === 1 ? this.conditions() : [lanes, this.legend()]);
    refill(this.vote, this.tally());
    this.keepInView();
  }

  keepInView() {
    for (const box of [this.lanes, this.vote]) scrollWithin(box, box.querySelector(".cards-lit"));
  }

  /** For where the actions have no room for their names. */
  legend() {
    const { lanes, actions } = this.data;
    const used = new Set([...lanes.flatMap((card) => [...card.slice(0, -1)]), "C"]);
    const entries = [...used].map((letter) => h("span", {}, h("b", {}, letter), ` ${actions[letter]}`));
    return h("p", { class: "cards-legend" }, entries);
  }

  conditions() {
    const items = this.data.conditions.map((text, index) => h("li", {}, h("b", {}, index + 1), h("span", {}, text)));
    return h("ol", { class: "cards-conditions" }, items);
  }

  /**
   * @param {string} card
   * @param {number} number
   */
  lane(card, number) {
    const { stop, lanes } = this.data;
    const longest = Math.max(...lanes.map((each) => each.length));
    const paths = [...card].map((_, index) => card.slice(0, index + 1));
    const next = paths.find((path) => !this.calls.some((call) => call.path === path));
    const broken = this.calls.some(({ path, text }) => path !== card && card.startsWith(path) && text === null);
    const stopped = broken || (stop && stop.at <= this.told && stop.stopped.includes(number));
    const agreed = stop?.at === this.told && stop.lane === number;
    return h(
      "div",
      { class: "cards-lane", role: "group", "aria-label": `Lane ${number}`, style: `--actions: ${longest}` },
      h("b", { class: "cards-number" }, h("span", {}, "Lane "), number),
      paths.map((path) => this.action(path, number, Boolean(stopped) && path === next, agreed && path === card)),
    );
  }

  /**
   * @param {string} path
   * @param {number} lane
   * @param {boolean} stopped Whether the lane was stopped just before it.
   * @param {boolean} agreed Whether its samples have just stopped the other lanes.
   */
  action(path, lane, stopped, agreed) {
    const letter = path.slice(-1);
    const name = this.data.actions[letter];
    const calls = this.calls.filter((call) => call.path === path);
    const head = h("span", { class: "cards-head" }, h("b", {}, letter), h("span", {}, ` ${name}`));
    const look = classes("cards-action", { "cards-end": letter === "C" });
    if (!calls.length) {
      return h("div", { class: `${look} cards-ahead` }, head, stopped && h("em", {}, "stopped"));
    }
    const text = calls[0].text?.slice(0, EXCERPT).replaceAll("**", "");
    const result = text ? h("span", { class: "cards-excerpt" }, text) : h("em", {}, "unreadable");
    const lit = agreed || calls.some(({ at }) => at === this.told);
    const content = () => (letter === "C" ? this.plansOf(calls) : h("p", { class: "prose" }, calls[0].text));
    const questions = calls.map(({ question }) => question);
    const onclick = () => this.host.inspect({ title: `Lane ${lane}: ${name}`, content: content(), questions });
    return h(
      "button",
      { class: classes(look, { "cards-lit": lit }), "data-key": `${lane} ${path}`, title: name, onclick },
      head,
      letter === "C" ? this.chips(calls) : result,
    );
  }

  /**
   * The plan of each sample. Of many samples, only the commonest.
   * @param {Call[]} calls
   */
  chips(calls) {
    const chip = (/** @type {{ group: number | null }} */ { group }) =>
      h("i", { class: classes("cards-chip", { "cards-won": this.wins(group) }) }, group ?? "?");
    const [commonest] = counted(calls).sort((one, other) => other.votes - one.votes);
    const chips =
      calls.length > MOST_CHIPS
        ? [chip(commonest), h("span", {}, `in ${commonest.votes} of ${calls.length}`)]
        : [h("span", {}, calls.length > 1 ? "plans" : "plan"), calls.map(chip)];
    return h("span", { class: "cards-chips" }, chips);
  }

  tally() {
    const samples = this.calls.filter(({ group }) => group !== null);
    const counts = counted(samples);
    const most = Math.max(...counts.map(({ votes }) => votes), 3);
    const rows = counts.map(({ group, votes }) => {
      const own = samples.filter((call) => call.group === group);
      const lit = this.wins(group) || own.some(({ at }) => at === this.told);
      const questions = own.map(({ question }) => question);
      const onclick = () => this.host.inspect({ title: "In the vote", content: this.plansOf(own), questions });
      return h(
        "button",
        { class: classes({ "cards-lit": lit, "cards-won": this.wins(group) }), "data-key": group, onclick },
        h("b", {}, `Plan ${group}`),
        h("span", { class: "cards-bar" }, h("i", { style: `width: ${(100 * votes) / most}%` })),
        h("span", {}, `${votes} vote${votes === 1 ? "" : "s"}`, this.wins(group) && h("b", {}, ", wins")),
      );
    });
    return [h("h4", {}, "Vote"), rows.length ? rows : h("p", { class: "soft" }, "No lane has a plan yet.")];
  }

  /** @param {number | null} group */
  wins(group) {
    const { vote } = this.data;
    return vote !== null && vote.at <= this.told && vote.winner === group;
  }

  /** @param {Call[]} samples */
  plansOf(samples) {
    return counted(samples).map(({ group, votes }) => [
      h("h4", {}, `${group ? `Plan ${group}` : "No readable plan"}, in ${votes} sample${votes === 1 ? "" : "s"}`),
      group !== null && h("pre", {}, this.calls.find((call) => call.group === group)?.text),
    ]);
  }

  openTask() {
    this.host.inspect({ title: "The task's conditions", content: this.conditions(), questions: [this.data.question] });
  }

  /** @param {import("payload").Card} card */
  openCard({ actions, conditions, tasks }) {
    const learned = tasks ? `, the mean of the ${tasks} seed task${tasks === 1 ? "" : "s"} that kept it` : "";
    const content = [
      h("p", {}, [...actions].map((letter) => `${this.data.actions[letter]} (${letter})`).join(", then ")),
      h("p", {}, `It is tagged with ${conditions} conditions${learned}.`),
      h("p", { class: "soft" }, `${this.data.origin}.`),
    ];
    this.host.inspect({ title: `Card ${actions}`, content });
  }

  destroy() {
    this.observer.disconnect();
    this.figure.destroy();
  }
}

/**
 * How many of the samples gave each plan, in order of appearance.
 * @param {Call[]} samples
 */
function counted(samples) {
  const groups = [...new Set(samples.map(({ group }) => group))];
  return groups.map((group) => ({ group, votes: samples.filter((call) => call.group === group).length }));
}

registerDiagram("cards", Cards);
