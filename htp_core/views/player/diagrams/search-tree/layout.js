// Rows of a tree that grows downwards. Each row is packed alone, so the tree is only as wide as its fullest row.

const GAP = 6;
const FAMILY_GAP = 14;
const SMALL = 50;
const LEAST = { narrow: 96, wide: 112 };
const SQUEEZED = 88;
const SCROLLED = 150;
const ONE_LINE = { least: 190, most: 300 };
const NARROW = 450;
const MOST = 230;

/**
 * `rank` is 0 for what the step is about and the path to it, 1 for the children of that path, and 2 for the rest.
 * @typedef {object} Place
 * @property {import("payload").SearchNode} node
 * @property {Place | null} parent
 * @property {Place[]} children
 * @property {number} rank
 * @property {number} below How many nodes it has under it.
 * @property {boolean} folded
 * @property {boolean} small
 * @property {boolean} flat It is one line high, to leave room for the path.
 * @property {number} x Its middle.
 * @property {number} width
 */

/**
 * A crowded row draws its lesser nodes small. If that is not enough, what lies off the path is folded away.
 * @param {Place} root
 * @param {number} room
 * @param {Set<number>} flat The depths of the rows that are one line high.
 */
export function arrange(root, room, flat) {
  const least = room < NARROW ? LEAST.narrow : LEAST.wide;
  let rows = rowsUnder(root, false);
  if (rows.some((row) => widthOf(row, 0, SQUEEZED) > room)) rows = rowsUnder(root, true);
  rows.forEach((row, depth) => {
    for (const place of row) place.flat = flat.has(depth);
    size(row, room, flat.has(depth) ? ONE_LINE : { least, most: MOST });
  });
  const width = Math.max(room, ...rows.map((row) => gaps(row) + sum(row.map((place) => place.width))));
  for (const row of rows) pack(row, width);
  return { rows, width };
}

/**
 * The depths of the rows that must be flat for the path to fit a height: first all of a rollout's, then from the start down.
 * The row of the step itself never is.
 * @param {Place[][]} rows
 * @param {number[]} savings What each row saves if it is flat.
 * @param {number} excess
 */
export function flatRows(rows, savings, excess) {
  const above = rows.slice(0, lastOfPath(rows)).map((_, depth) => depth);
  const rolledOut = (/** @type {number} */ depth) =>
    Number(rows[depth].some(({ rank, node }) => rank === 0 && node.kind === "rollout"));
  const flat = new Set();
  let left = excess;
  for (const depth of above.sort((one, other) => rolledOut(other) - rolledOut(one))) {
    if (left <= 0 && !(flat.size && rolledOut(depth))) break;
    flat.add(depth);
    left -= savings[depth];
  }
  return flat;
}

/** @param {Place[][]} rows */
export const lastOfPath = (rows) => rows.findLastIndex((row) => row.some(({ rank }) => rank === 0));

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @type {(row: Place[], at: number) => number} */
const gapBefore = (row, at) => (at === 0 ? 0 : row[at].parent === row[at - 1].parent ? GAP : FAMILY_GAP);

/** @param {Place[]} row */
const gaps = (row) => sum(row.map((_, at) => gapBefore(row, at)));

/** @type {(row: Place[], rank: number, full: number) => number} */
const widthOf = (row, rank, full) => gaps(row) + sum(row.map((place) => (place.rank <= rank ? full : SMALL)));

/**
 * @param {Place} root
 * @param {boolean} folding
 */
function rowsUnder(root, folding) {
  const rows = [];
  for (let row = [root]; row.length; row = row.flatMap((place) => (place.folded ? [] : place.children))) {
    for (const place of row) place.folded = folding && place.rank > 0 && place.below > 0;
    rows.push(row);
  }
  return rows;
}

/**
 * @param {Place[]} row
 * @param {number} room
 * @param {{ least: number, most: number }} widths Of a node that is written out.
 */
function size(row, room, { least, most }) {
  const rank = [2, 1].find((each) => widthOf(row, each, least) <= room) ?? 0;
  const share = (room - widthOf(row, rank, 0)) / row.filter((place) => place.rank <= rank).length;
  for (const place of row) {
    place.small = place.rank > rank;
    place.width = place.small
      ? SMALL
      : Math.floor(share < SQUEEZED ? SCROLLED : Math.min(place.node.kind === "kept" ? most : MOST, share));
  }
}

/**
 * Each node comes as near to its parent as its neighbours and the edges allow. Those that collide move as one block.
 * @param {Place[]} row
 * @param {number} width
 */
function pack(row, width) {
  let end = 0;
  const offsets = row.map((place, at) => {
    end += gapBefore(row, at) + place.width;
    return end - place.width / 2;
  });
  /** @type {{ shift: number, count: number }[]} */
  const blocks = [];
  row.forEach((place, at) => {
    let block = { shift: (place.parent?.x ?? width / 2) - offsets[at], count: 1 };
    for (let last = blocks.at(-1); last && last.shift > block.shift; last = blocks.at(-1)) {
      const count = last.count + block.count;
      block = { shift: (last.shift * last.count + block.shift * block.count) / count, count };
      blocks.pop();
    }
    blocks.push(block);
  });
  const shifts = blocks.flatMap(({ shift, count }) => Array(count).fill(Math.max(0, Math.min(width - end, shift))));
  row.forEach((place, at) => {
    place.x = Math.round(offsets[at] + shifts[at]);
  });
}
