// A trip's flight network. The cities stand on a convex curve, so no flight passes through a third city.
import { clamp, classes, svg } from "../dom.js";
import { clipped } from "./figure.js";

/**
 * @typedef {object} Route
 * @property {[number, number, string][]} stays In order of their dates.
 * @property {[string, string][]} missing Flights that would be needed, beside those between the stays.
 * @property {string | null} focus The city whose flights stand out.
 */

/** @typedef {{ x: number, y: number }} Point */

/**
 * @param {import("payload").TripTask} trip
 * @param {string} from
 * @param {string} to
 */
export const flies = (trip, from, to) => trip.flights.some((flight) => flight[0] === from && flight[1] === to);

/**
 * The flights that the stays call for: wherever one ends on the day on which the next begins.
 * @param {Route["stays"]} stays
 */
export const legsOf = (stays) =>
  stays.slice(1).flatMap(([day, , to], index) => (stays[index][1] === day ? { from: stays[index][2], to, day } : []));

/** @param {import("payload").TripTask} trip */
export function flightsInWords(trip) {
  const named = trip.flights.flatMap(([from, to]) =>
    flies(trip, to, from) ? (from < to ? `${from} and ${to}` : []) : `from ${from} to ${to}`,
  );
  return `Direct flights: ${named.join(", ")}.`;
}

/**
 * @param {import("payload").TripTask} trip
 * @param {Route} route
 * @param {import("./figure.js").Room} room
 */
export function drawFlights(trip, { stays, missing, focus }, room) {
  const { places, size, labelWidth } = placeCities(trip, room);
  /** @type {(look: string, from: string, to: string, mark?: string | false) => Element | null} */
  const line = (look, from, to, mark) => {
    const [start, end] = [places.get(from), places.get(to)];
    if (!start || !end) return null;
    const path = svg("path", { d: `M${start.x},${start.y}L${end.x},${end.y}` });
    return svg("g", { class: look, "data-from": from, "data-to": to }, path, mark && markOn(start, end, mark));
  };
  const network = trip.flights.map(([from, to]) => {
    const oneWay = !flies(trip, to, from);
    const look = classes("flight", { "one-way": oneWay, near: from === focus || to === focus });
    return (oneWay || from < to) && line(look, from, to, oneWay && ARROW);
  });
  const legs = legsOf(stays).map(({ from, to }) => [from, to]);
  const flown = legs.filter(([from, to]) => flies(trip, from, to));
  const lacking = [...legs.filter(([from, to]) => !flies(trip, from, to)), ...missing];
  const once = new Map(lacking.map((pair) => [JSON.stringify(pair.toSorted()), pair]));
  const city = (/** @type {[string, Point]} */ [name, { x, y }]) => {
    const side = x < room.width / 2 ? -1 : 1;
    const dated = stays.some((stay) => stay[2] === name);
    const text = { x: x + side * 11, y, "font-size": size, "text-anchor": side < 0 ? "end" : "start" };
    return svg(
      "g",
      { class: classes("airport", { dated, focus: name === focus }), "data-city": name },
      svg("title", {}, name),
      svg("circle", { cx: x, cy: y, r: 6 }),
      svg("text", text, clipped(room, name, size, labelWidth)),
    );
  };
  return [
    network,
    flown.map(([from, to]) => line("flown", from, to, ARROW)),
    [...once.values()].map(([from, to]) => line("no-flight", from, to, CROSS)),
    [...places].map(city),
  ];
}

const ARROW = "M-6,-5L6,0L-6,5z";
const CROSS = "M-5,-5L5,5M-5,5L5,-5";

/**
 * A mark stands off the middle, where the lines between opposite cities cross.
 * @param {Point} start
 * @param {Point} end
 * @param {string} d
 */
function markOn(start, end, d) {
  const [across, down] = [end.x - start.x, end.y - start.y];
  const turn = d === ARROW ? (Math.atan2(down, across) * 180) / Math.PI : 0;
  const transform = `translate(${start.x + across * 0.6} ${start.y + down * 0.6}) rotate(${turn})`;
  return svg("path", { class: "mark", d, transform });
}

/**
 * Two arcs that face each other, with a row for each name, so that no two names can meet.
 * @param {import("payload").TripTask} trip
 * @param {import("./figure.js").Room} room
 */
function placeCities({ cities }, room) {
  const rows = Math.ceil(cities.length / 2);
  const size = clamp(Math.min(room.height / rows - 3, room.width / 20), 10, 19);
  const labelWidth = Math.min(room.width * 0.3, Math.max(...cities.map(({ name }) => room.widthOf(name, size))) + 1);
  const across = Math.min(room.width / 2 - labelWidth - 13, 170);
  const down = Math.min(room.height / 2 - size * 0.7, across * 1.25, rows * 45);
  /** @type {Map<string, Point>} */
  const places = new Map();
  cities.forEach(({ name }, index) => {
    const [side, row, count] = index < rows ? [-1, index, rows] : [1, index - rows, cities.length - rows];
    const level = count > 1 ? (2 * row) / (count - 1) - 1 : 0;
    const bulge = rows > 2 ? 1 - 0.55 * level ** 2 : 0.85;
    places.set(name, { x: room.width / 2 + side * across * bulge, y: room.height / 2 + level * down });
  });
  return { places, size, labelWidth };
}
