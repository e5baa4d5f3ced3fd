// The contest on the projector.
import { h, refill } from "../../views/player/dom.js";
import { Chart } from "./chart.js";
import { command } from "./commands.js";
import { button, confirmFirst, counted } from "./frame.js";

/** @import { TeacherView } from "payload" */
/** @import { Given } from "./frame.js" */

const USUAL_MAPS = 3;
const MOST_NAMED = 6;
const RULES = [
  "Everyone plays the same hidden maps, once each, and must find the coin.",
  "Each plan costs a call. Each rejected action is a failed attempt.",
  "Look before you move, and you pay in calls. Guess, and you risk failures. Keep both low.",
];

export class ContestBoard {
  /**
   * @param {HTMLElement} parent
   * @param {Given} given
   */
  constructor(parent, { mostMaps }) {
    const counts = Array.from({ length: mostMaps }, (_, index) => index + 1);
    const maps = h(
      "select",
      { "aria-label": "Maps" },
      counts.map((count) => h("option", { value: count, selected: count === USUAL_MAPS }, counted(count, "map"))),
    );
    const start = () => command("start_contest", { maps: maps.value });
    const anew = () =>
      confirmFirst(
        "Start a new contest?",
        "This chart and its columns in the CSV are replaced. The students keep their finished runs.",
        "Start anew",
        start,
      );
    this.controls = {
      first: [maps, button("Start the contest", start, "main-action")],
      open: [button("End the contest", () => command("stop"))],
      ended: [button("Open it again", () => command("resume_contest")), maps, button("New contest", anew)],
    };
    this.parent = parent;
    this.chart = new Chart();
    this.progress = h("div", { class: "class-progress", role: "status" });
    this.state = "";
    this.drawn = "";
  }

  /** @param {TeacherView} view */
  show({ standings, doing }) {
    const state = !standings ? "first" : doing === "contest" ? "open" : "ended";
    if (state !== this.state) this.layOut(state);
    if (!standings) return;
    this.chart.show(standings);
    const drawn = JSON.stringify([state, standings.playing, standings.points]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const students = standings.points.filter((point) => point.kind === "student");
    const finished = students.filter((point) => point.maps === standings.maps).length;
    const unbeaten = students.filter((point) => point.unbeaten).sort((one, other) => one.calls - other.calls);
    const more = unbeaten.length - MOST_NAMED;
    refill(
      this.progress,
      h("h1", {}, state === "open" ? `${finished} of ${standings.playing} finished` : `Ended: ${finished} finished`),
      !students.length && h("p", {}, "A point appears with each student's first finished map."),
      unbeaten.length > 0 &&
        h(
          "p",
          { class: "class-soft" },
          "Unbeaten: nobody did as well on one measure and better on the other. Calls, failed attempts:",
        ),
      h(
        "ol",
        {},
        unbeaten
          .slice(0, MOST_NAMED)
          .map(({ id, name, calls, failed }) =>
            h(
              "li",
              {},
              h("a", { href: `#class/${id}`, "data-key": id, dir: "auto" }, name),
              `${calls.toFixed(1)}, ${failed.toFixed(1)}`,
            ),
          ),
      ),
      more > 0 && h("p", { class: "class-soft" }, `and ${more} more`),
    );
  }

  /** @param {"first" | "open" | "ended"} state */
  layOut(state) {
    this.state = state;
    const controls = h("p", { class: "class-inline" }, this.controls[state]);
    const rules = [h("h1", {}, "The contest"), RULES.map((rule) => h("p", {}, rule)), controls];
    const board = () =>
      h("section", { class: "class-standings" }, this.chart.element, h("aside", {}, this.progress, controls));
    refill(this.parent, state === "first" ? h("section", { class: "class-card class-rules" }, rules) : board());
  }
}
