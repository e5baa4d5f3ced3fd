// Where the boxes and the arrows of the graph go, in a room of a given size.
import { clamp } from "../../dom.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */
/** @typedef {"line" | "card" | "number"} Shape How much of a sub-task's name its box has room for. */
/** @typedef {Box & { number: number, lane: boolean, shape: Shape }} Placed */

const MARGIN = 8;
const LANE = 8;
const GAP = 8;
const WIDTHS = { least: 40, card: 84, line: 230, most: 320 };
const HEIGHTS = { line: 46, card: 66, number: 46 };
const BETWEEN_ROWS = { least: 22, most: 56 };

/**
 * @param {import("payload").GraphSlot[][]} rows
 * @param {{ width: number, height: number }} room It is scrolled where the graph cannot fit.
 */
export function layOut(rows, room) {
  const boxesIn = (/** @type {import("payload").GraphSlot[]} */ row) => row.filter(({ lane }) => !lane).length;
  const spare = (/** @type {import("payload").GraphSlot[]} */ row) =>
    2 * MARGIN + (row.length - boxesIn(row)) * LANE + (row.length - 1) * GAP;
  const width = Math.max(room.width, ...rows.map((row) => spare(row) + boxesIn(row) * WIDTHS.least));
  const sized = rows.map((row) => {
    const each = Math.min((width - spare(row)) / boxesIn(row), WIDTHS.most);
    /** @type {Shape} */
    const shape = each >= WIDTHS.line ? "line" : each >= WIDTHS.card ? "card" : "number";
    return { row, each, shape };
  });
  const solid = sized.reduce((sum, { shape }) => sum + HEIGHTS[shape], 2 * MARGIN + HEIGHTS.line);
  const between = clamp(Math.floor((room.height - solid) / rows.length), BETWEEN_ROWS.least, BETWEEN_ROWS.most);

  let y = MARGIN;
  /** @type {Placed[][]} */
  const placed = sized.map(({ row, each, shape }) => {
    let x = (width - spare(row) - boxesIn(row) * each) / 2 + MARGIN;
    const slots = row.map((slot) => {
      const box = { ...slot, shape, x, y, width: slot.lane ? LANE : each, height: HEIGHTS[shape] };
      x += box.width + GAP;
      return box;
    });
    y += HEIGHTS[shape] + between;
    return slots;
  });
  const deliverer = { x: MARGIN, y, width: width - 2 * MARGIN, height: HEIGHTS.line };
  return { placed, deliverer, width, height: y + deliverer.height + MARGIN };
}

/** @param {Box} box */
export const middle = (box) => box.x + box.width / 2;

/**
 * An arrow from a sub-task, down its lanes, to a point on the top of a later row.
 * @param {Placed[][]} above The rows above that one.
 * @param {number} number
 * @param {number} x
 * @param {number} y
 */
export function arrow(above, number, x, y) {
  const [first, ...lanes] = above.flat().filter((slot) => slot.number === number);
  let from = [middle(first), first.y + first.height];
  const parts = [`M${from}`];
  const curveTo = (/** @type {number} */ toX, /** @type {number} */ toY) => {
    const half = (from[1] + toY) / 2;
    parts.push(`C${from[0]},${half} ${toX},${half} ${toX},${toY}`);
  };
  for (const lane of lanes) {
    curveTo(middle(lane), lane.y);
    from = [middle(lane), lane.y + lane.height];
    parts.push(`L${from}`);
  }
  curveTo(x, y - 7);
  return { line: parts.join(""), head: `M${x - 5},${y - 8}h10l-5,8z` };
}
