// Boxes are { x, y, width, height } in pixels, from their centre. A door is a point on a box's side, facing outwards.
import { h } from "../dom.js";

export const COMPASS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** `along` slides the door along its side, from -1 to 1. */
export function doorOf(box, [dx, dy], along = 0) {
  return { x: box.x + (box.width / 2) * (dx || along), y: box.y + (box.height / 2) * (dy || along), dx, dy };
}

export const outside = (door, distance) => ({ x: door.x + door.dx * distance, y: door.y + door.dy * distance });

/** A curve from door to door, which is straight where they face each other. `short` leaves room for an arrowhead. */
export function passage(from, to, reach, short = 0) {
  const bend = Math.min(reach, Math.hypot(to.x - from.x, to.y - from.y) / 3);
  const [first, second, end] = [outside(from, bend), outside(to, Math.max(bend, short + 1)), outside(to, short)];
  const middle = (axis) => (from[axis] + 3 * first[axis] + 3 * second[axis] + to[axis]) / 8;
  return { d: `M${from.x} ${from.y}C${first.x} ${first.y} ${second.x} ${second.y} ${end.x} ${end.y}`, x: middle("x"), y: middle("y") };
}

export function arrowhead(door, size) {
  const base = outside(door, size);
  const [across, down] = [door.dy * size * 0.7, door.dx * size * 0.7];
  return `M${door.x} ${door.y}L${base.x + across} ${base.y + down}L${base.x - across} ${base.y - down}z`;
}

/** An element centred on a point, or filling a box. */
export function pinned({ x, y, width, height }, attributes, ...children) {
  const element = h("div", attributes, children);
  element.classList.add("pinned");
  element.style.cssText = `left: ${x}px; top: ${y}px` + (width ? `; width: ${width}px; height: ${height}px` : "");
  return element;
}
