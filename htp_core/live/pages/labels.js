// Finding room for a point's name on a chart.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const WAYS = [0, 6, 4, 2, 7, 5, 1, 3].map((eighth) => [
  Math.cos((eighth * Math.PI) / 4),
  Math.sin((eighth * Math.PI) / 4),
]);
/** In lines of text. Past the first, a line leads from the point to its name. */
const DISTANCES = [0.2, 1.2, 2.4, 3.6, 5];
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * The nearest free place, which is then taken too. A name that is not `needed` stands beside its point or nowhere.
 * @param {{ x: number, y: number, radius: number }} point
 * @param {string} words
 * @param {number} size
 * @param {Box[]} taken
 * @param {Box} area
 * @param {boolean} needed
 */
export function placeLabel({ x, y, radius }, words, size, taken, area, needed) {
  ruler.font = `600 ${size}px system-ui, sans-serif`;
  const half = { width: ruler.measureText(words).width / 2, height: 0.6 * size };
  for (const distance of needed ? DISTANCES : DISTANCES.slice(0, 1)) {
    for (const [right, down] of WAYS) {
      const reach = (radius + distance * size) * (right && down && Math.abs(right * down) > 0.1 ? 1.3 : 1);
      const [x2, y2] = [x + right * reach, y + down * reach];
      const [across, along] = [x2 + Math.round(right) * half.width, y2 + Math.round(down) * half.height];
      const box = {
        left: across - half.width,
        right: across + half.width,
        top: along - half.height,
        bottom: along + half.height,
      };
      if (!isWithin(box, area) || taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      return {
        box,
        leader: distance > DISTANCES[0] && { x1: x + right * radius * 0.7, y1: y + down * radius * 0.7, x2, y2 },
      };
    }
  }
  return null;
}

/** @type {(box: Box, area: Box) => boolean} */
const isWithin = (box, area) =>
  box.left >= area.left && box.right <= area.right && box.top >= area.top && box.bottom <= area.bottom;

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
