import { h, refill } from "../dom.js";
import { calendarLane, drawCalendar, freeDays } from "./calendar.js";
import { Figure } from "./figure.js";
import { drawFlights, flies, flightsInWords } from "./flights.js";

/** @typedef {import("./stage.js").Moment} Moment */

/** @type {import("payload").TripCalendar} */
const EMPTY = { stays: [], clashes: [], obstacle: null };

/** A trip: its flights, and its calendar as far as a hyperchain has filled it. A click on a city picks out its flights. */
export class TripPicture {
  /** @param {import("payload").TripTask} trip */
  constructor(trip) {
    this.trip = trip;
    this.bandHeight = Math.max(150, 72 + 19 * trip.cities.length);
    this.flights = new Figure("flights");
    this.calendar = new Figure("calendar");
    this.note = h("p", { class: "task-note", tabindex: 0 });
    /** @type {Moment} */
    this.moment = { chain: null, ended: false, labels: [] };
    /** @type {string | null} */
    this.clicked = null;
    const parts = [this.flights.element, this.key(), this.calendar.element, this.note];
    const onclick = (/** @type {Event} */ event) => this.click(event);
    this.element = h(
      "div",
      { class: "trip-task", style: `--calendar-share: ${trip.cities.length * 0.8 + 2}fr`, onclick },
      parts,
    );
  }

  key() {
    const { trip } = this;
    /** @type {(look: string, text: string) => Element} */
    const entry = (look, text) => h("li", {}, h("i", { class: look }), text);
    return h(
      "ul",
      { class: "task-key" },
      entry("both-ways", "flight"),
      trip.flights.some(([from, to]) => !flies(trip, to, from)) && entry("one-way", "one way"),
      trip.cities.some((city) => city.window) && entry("fixed", "appointment"),
    );
  }

  /** @param {Event} event */
  click({ target }) {
    const city = (target instanceof Element && target.closest("[data-city]")?.getAttribute("data-city")) || null;
    this.clicked = city === this.clicked ? null : city;
    this.draw();
  }

  /** @param {Moment} moment */
  show(moment) {
    this.moment = moment;
    this.clicked = null;
    this.draw();
  }

  draw() {
    const { trip, moment } = this;
    const calendar = this.calendarAt(moment);
    const { stays, obstacle } = calendar;
    const current = trip.cities.find((city) => city.labels.some((label) => moment.labels.includes(label)));
    const focus = this.clicked ?? obstacle?.city ?? current?.name ?? null;
    const route = { stays, missing: obstacle?.missing ?? [], focus };
    const dates = stays.map(([first, last, city]) => `${city}, day ${first} to ${last}`).join("; ");
    this.flights.show(flightsInWords(trip), (room) => drawFlights(trip, route, room));
    this.calendar.show(`The calendar of ${trip.days} days: ${dates || "no city has its dates"}.`, (room) =>
      drawCalendar(trip, calendar, focus, room),
    );
    refill(this.note, this.remark(calendar) ?? this.whatIsLeft(calendar));
  }

  /** @param {Moment} moment */
  glance(moment) {
    const calendar = this.calendarAt(moment);
    const said = this.remark(calendar) ?? this.citiesLeft(calendar);
    return [calendarLane(this.trip, calendar), h("p", { class: "task-note" }, said)];
  }

  /**
   * What stands in a hyperchain's way is told only once the run has dropped it.
   * @param {Moment} moment
   */
  calendarAt({ chain, ended }) {
    const calendar = (chain && this.trip.calendars[chain.id]) ?? EMPTY;
    return ended ? calendar : { ...calendar, obstacle: null };
  }

  /** @param {import("payload").TripCalendar} calendar */
  remark({ clashes, obstacle }) {
    const text = clashes[0]?.[1] ?? obstacle?.text;
    const fault = obstacle?.blocks !== false;
    return text
      ? h("span", { class: fault && "bad" }, h("b", {}, fault ? "✕ Our check: " : "Our check: "), text)
      : null;
  }

  /** @param {import("payload").TripCalendar} calendar */
  whatIsLeft(calendar) {
    const free = freeDays(this.trip, calendar).map(([first, last]) => `${first}–${last}`);
    if (!calendar.stays.length)
      return `Fit ${this.trip.cities.length} stays into ${this.trip.days} days. The day of a flight counts for both cities.`;
    return [free.length > 0 && [h("b", {}, "Free: "), `days ${free.join(", ")}. `], this.citiesLeft(calendar)];
  }

  /** @param {import("payload").TripCalendar} calendar */
  citiesLeft({ stays }) {
    const left = this.trip.cities.filter(({ name }) => !stays.some((stay) => stay[2] === name));
    const named = left.map(({ name, length }) => `${name}\u00a0${length}d`).join(", ");
    return left.length ? [h("b", {}, "Left: "), named] : "Every city has its dates.";
  }

  destroy() {
    this.flights.destroy();
    this.calendar.destroy();
  }
}
