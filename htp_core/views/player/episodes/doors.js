// The doors on a grid of rooms, and the unknown rooms behind those that have not been opened.
import { classes, h, svg } from "../dom.js";
import { COMPASS, doorOf, outside, pinned } from "./geometry.js";

/**
 * @typedef {import("./moment.js").Moment} Moment
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 * @typedef {{ moment: Moment, unit: number, pitch: number[], boxOf(room: string): Box, boxAt(cell: number[]): Box }} Floor
 */

const UNKNOWN_SHARE = 0.8;

/**
 * What lies beneath the rooms: a stub of a passage beyond each door that leads to no known room.
 * @param {Floor} floor
 */
export function doorways(floor) {
  const stub = (/** @type {Moment["doors"][number]} */ door) => {
    const { edge, gap } = placeOf(floor, door);
    const end = outside(edge, door.beyond ? gap + floor.unit / 2 : gap / 2);
    return svg("path", { class: "corridor seen", d: `M${edge.x} ${edge.y}L${end.x} ${end.y}` });
  };
  const stubs = floor.moment.doors.filter((door) => !door.isJoined).map(stub);
  const cells = new Map(floor.moment.doors.flatMap(({ beyond }) => (beyond ? [[String(beyond), beyond]] : [])));
  const unknown = [...cells.values()].map((cell) => {
    const box = floor.boxAt(cell);
    const small = { ...box, width: box.width * UNKNOWN_SHARE, height: box.height };
    return pinned(small, { class: "room cell unknown", title: "A room that it has not seen" }, h("b", {}, "?"));
  });
  return [svg("svg", { class: "passages" }, stubs), unknown];
}

/**
 * A closed door is a bar across its passage. An open one has swung to both sides.
 * @param {Floor} floor
 */
export function doorLeaves(floor) {
  const leaves = new Map();
  for (const door of floor.moment.doors) {
    const { edge, gap } = placeOf(floor, door);
    const { x, y } = outside(edge, gap / 2);
    const [half, long] = [Math.min(floor.unit * 0.3, 22), Math.min(gap * 0.26, 13)];
    const point = (/** @type {number} */ along, /** @type {number} */ across) =>
      `${x + edge.dx * along + edge.dy * across} ${y + edge.dy * along + edge.dx * across}`;
    const swung = [half, -half].map((side) => `M${point(-long, side)}L${point(long, side)}`).join("");
    const d = door.isOpen ? swung : `M${point(0, -half)}L${point(0, half)}`;
    const title = svg("title", {}, `The ${door.name} is ${door.isOpen ? "open" : "closed"}`);
    const attributes = {
      class: classes("door", { ajar: door.isOpen }),
      "data-door": `${door.room} ${door.direction}`,
      d,
    };
    leaves.set([x, y].map(Math.round).join(), svg("path", attributes, title));
  }
  return svg("svg", { class: "passages" }, [...leaves.values()]);
}

/**
 * @param {Floor} floor
 * @param {Moment["doors"][number]} door
 */
function placeOf(floor, { room, direction }) {
  const box = floor.boxOf(room);
  const [dx, dy] = COMPASS[direction];
  return { edge: doorOf(box, [dx, dy]), gap: dx ? floor.pitch[0] - box.width : floor.pitch[1] - box.height };
}
