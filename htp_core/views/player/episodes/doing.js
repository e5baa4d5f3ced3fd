// The part of the map that belongs to the leaf in hand: its stretch of the planned route, and the places that it names.

/**
 * @typedef {import("payload").MapPane} Pane
 * @typedef {{ end: string, direction: string | null }} Leg
 */

/** @type {(action: string, name: string | null | undefined) => boolean} */
const endsIn = (action, name) => Boolean(name) && action.toLowerCase().endsWith(` ${name?.toLowerCase()}`);

/**
 * @param {Pane["steps"][number]} step
 * @param {import("payload").DrawnPlan | null} plan
 * @param {Leg[]} legs
 * @returns {{ actions: string[], legs: Set<number> }}
 */
export function doingAt({ leaf, waiting }, plan, legs) {
  const doing = { actions: /** @type {string[]} */ ([]), legs: new Set() };
  let next = 0;
  for (const [number, written] of (plan?.leaves && !waiting ? plan.actions : []).entries()) {
    const action = written.replace(/^\(|\)$/g, "");
    const leg = legs[next];
    const moves = leg && /^(go|move) /i.test(action) && (endsIn(action, leg.end) || endsIn(action, leg.direction));
    if (plan?.leaves?.[number] === leaf) {
      doing.actions.push(action);
      if (moves) doing.legs.add(next);
    }
    if (moves) next++;
  }
  return doing;
}

/**
 * @param {HTMLElement} map
 * @param {string[]} actions
 */
export function markDoing(map, actions) {
  for (const place of /** @type {NodeListOf<HTMLElement>} */ (
    map.querySelectorAll("[data-piece], [data-ghost], [data-room], [data-find]")
  )) {
    const { piece, ghost, room, find } = place.dataset;
    if (actions.some((action) => endsIn(action, piece ?? ghost ?? room ?? find))) place.classList.add("doing");
  }
}
