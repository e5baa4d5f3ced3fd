// A trip's calendar, as a row for each city or as one lane. The day of a flight counts for both of its cities.
import { clamp, classes, h, svg } from "../dom.js";
import { clipped } from "./figure.js";
import { flies, legsOf } from "./flights.js";

/** @typedef {import("payload").TripTask} Trip */
/** @typedef {import("payload").TripCalendar} Calendar */

const HEAD = 20;

/**
 * The runs of days that no stay has taken, each from one day of flying to the next.
 * @param {Trip} trip
 * @param {Calendar} calendar
 */
export function freeDays(trip, { stays }) {
  const free = [];
  let reached = 1;
  for (const [first, last] of [...stays, [trip.days, trip.days]]) {
    const end = Math.min(first, trip.days);
    if (end > reached) free.push([reached, end]);
    reached = Math.max(reached, last);
  }
  return free;
}

/**
 * Where a stay begins and ends, as shares of the trip. Two cities part in the middle of the day that they share.
 * @param {Trip} trip
 * @param {number} first
 * @param {number} last
 */
const shares = ({ days }, first, last) => [
  first <= 1 ? 0 : Math.min(first - 0.5, days - 0.5) / days,
  last >= days ? 1 : Math.max(last - 0.5, 0.5) / days,
];

/**
 * @param {Trip} trip
 * @param {Calendar} calendar
 * @param {string | null} focus
 * @param {import("./figure.js").Room} room
 */
export function drawCalendar(trip, calendar, focus, room) {
  const { days, cities } = trip;
  const { stays, clashes, obstacle } = calendar;
  const row = Math.min((room.height - HEAD) / cities.length, 38);
  const size = clamp(Math.min(row - 4, room.width / 21), 10, 17);
  const nameWidth = Math.min(room.width * 0.28, Math.max(...cities.map(({ name }) => room.widthOf(name, size))) + 1);
  const left = nameWidth + size * 2.3;
  const span = room.width - left - 6;
  const foot = HEAD + row * cities.length;
  const x = (/** @type {number} */ day) => left + (span * clamp(day - 1, 0, days)) / days;
  const top = (/** @type {string} */ name) => HEAD + row * cities.findIndex((city) => city.name === name);

  const every = [1, 2, 5, 10, 20, 50].find((step) => (step * span) / days >= 17) ?? 200;
  const numbered = Array.from({ length: days }, (_, day) => day + 1).filter((day) => day % every === 0);
  const ruled = span / days >= 5 ? Array.from({ length: days + 1 }, (_, day) => day + 1) : [1, ...numbered, days + 1];
  const grid = [
    svg("text", { class: "axis", x: left - 6, y: 9, "text-anchor": "end" }, "stay"),
    numbered.map((day) => svg("text", { class: "axis", x: x(day + 0.5), y: 9, "text-anchor": "middle" }, day)),
    stays.map(([first, last]) => {
      const [from, to] = shares(trip, first, last);
      const box = { x: left + from * span, y: HEAD, width: Math.max(to - from, 0) * span, height: foot - HEAD };
      return svg("rect", { class: "taken", ...box });
    }),
    svg("path", { class: "ruled", d: ruled.map((day) => `M${x(day)},${HEAD}V${foot}`).join("") }),
  ];

  /** @type {(look: string, name: string, first: number, last: number, text: string) => Element} */
  const bar = (look, name, first, last, text) => {
    const from = Math.min(x(first), left + span - 4);
    const width = Math.max(x(last + 1) - from, 4);
    const need = room.widthOf(text, size - 1);
    // Dates that do not fit in their bar stand beside it.
    const beside = from + width + need + 4 < room.width ? from + width + 3 + need / 2 : from - 3 - need / 2;
    const middle = { x: need + 2 <= width ? from + width / 2 : beside, y: top(name) + row / 2 - 1 };
    return svg(
      "g",
      { class: look, "data-city": name },
      svg("rect", { x: from, y: top(name) + 1, width, height: row - 4, rx: 4 }),
      svg("text", { ...middle, "font-size": size - 1, "text-anchor": "middle" }, text),
    );
  };
  const heading = (/** @type {import("payload").TripCity} */ { name, length }) => {
    const at = { y: top(name) + row / 2 - 1, "font-size": size };
    return svg(
      "g",
      { class: classes("city-row", { focus: name === focus }), "data-city": name },
      svg("title", {}, `${name}: a stay of ${length} ${length === 1 ? "day" : "days"}`),
      svg("rect", { y: top(name), width: left - 2, height: row - 2, rx: 4 }),
      svg("text", { ...at, x: 2 }, clipped(room, name, size, nameWidth)),
      svg("text", { ...at, class: "length", x: left - 5, "text-anchor": "end" }, `${length}d`),
    );
  };
  const appointment = (/** @type {import("payload").TripCity} */ { name, window: fixed }) => {
    if (!fixed) return null;
    const [from, to, y] = [x(fixed[0]) + 1, x(fixed[1] + 1) - 1, top(name) + row - 2];
    const rise = Math.max(row * 0.6, 6); // past the middle, so that it is not taken for the next row's
    return svg("path", { class: "appointment", "data-city": name, d: `M${from},${y - rise}v${rise}H${to}v${-rise}` });
  };
  const leg = (/** @type {{ from: string, to: string, day: number }} */ { from, to, day }) => {
    const d = `M${x(day + 0.5)},${top(from) + row / 2}V${top(to) + row / 2}`;
    return svg("path", { class: flies(trip, from, to) ? "transfer" : "transfer lacking", d });
  };
  const dated = (/** @type {Calendar["stays"][number]} */ stay) => {
    const [first, last, name] = stay;
    const own = stays.filter(([, , city]) => city === name);
    const dates = own.map(([from, to]) => `${from}–${to}`).join(", ");
    const wrong = clashes.some(([city]) => city === name);
    return bar(
      classes("dates", { wrong }),
      name,
      first,
      last,
      stay === own.at(-1) ? `${wrong ? "✕ " : ""}${dates}` : "",
    );
  };
  const tried = obstacle?.tries.map(([first, last]) => bar("tried", obstacle.city ?? "", first, last, "✕"));
  return [grid, cities.map(heading), legsOf(stays).map(leg), tried, stays.map(dated), cities.map(appointment)];
}

/**
 * The whole trip in one lane, for where there is little room.
 * @param {Trip} trip
 * @param {Calendar} calendar
 */
export function calendarLane(trip, calendar) {
  /** @type {(look: string, first: number, last: number, name: string) => Element} */
  const part = (look, first, last, name) => {
    // A stay that runs into the next is drawn only up to it.
    const until = Math.min(last, ...calendar.stays.map(([start]) => start).filter((start) => start > first));
    const [from, to] = shares(trip, first, until);
    const place = `left: ${from * 100}%; width: ${Math.max(to - from, 0) * 100}%`;
    const names = [
      h("b", { class: "whole" }, name),
      h("b", { class: "short" }, name.slice(0, look === "free" ? 4 : 3)),
    ];
    const title = `${name}: day ${first} to ${last}`;
    return h(
      "span",
      { class: look, style: place, title },
      names,
      h("small", {}, `${last - first > trip.days / 2 ? "days " : ""}${first}–${last}`),
    );
  };
  const clashing = calendar.clashes.map(([city]) => city);
  // A city that was given dates twice over the same days is drawn once.
  const apart = calendar.stays.filter(
    ([first, , city], index) => !calendar.stays.slice(0, index).some((other) => other[2] === city && other[1] > first),
  );
  return h(
    "div",
    { class: "lane" },
    freeDays(trip, calendar).map(([first, last]) => part("free", first, last, "free")),
    apart.map(([first, last, city]) =>
      clashing.includes(city) ? part("held wrong", first, last, `✕${city}`) : part("held", first, last, city),
    ),
  );
}
