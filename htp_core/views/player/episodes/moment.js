// What one pane's agent knows, assumes and has suffered at one step. Nothing here draws.
import { doingAt } from "./doing.js";
import { COMPASS } from "./geometry.js";

/**
 * @typedef {import("payload").MapPane} Pane
 * @typedef {Pane["doors"][number] & { isOpen: boolean, isJoined: boolean, beyond: number[] | null }} Door
 * @typedef {object} Moment
 * @property {Pane} pane
 * @property {number} index
 * @property {Pane["steps"][number]} step
 * @property {string[]} open
 * @property {Record<string, string[]>} states
 * @property {import("payload").Claim[]} claims
 * @property {string[]} pending
 * @property {Door[]} doors `beyond` is the free cell behind a door that leads to no known room.
 * @property {(import("payload").Furniture & { items: string[] | null, secretItems?: boolean })[]} furniture
 * @property {(import("payload").Setback & { text: string, fresh: boolean })[]} setbacks
 * @property {{ rounds: number, places: Set<string | null> } | null} loop
 */

const reached = (since, index) => since != null && since <= index;

/** A claim's truth as far as the agent can tell at a step: true, false or null. */
export const verdictAt = (claim, index) => (reached(claim.settled, index) ? claim.holds : null);

export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** Where all rooms are "room_N", the number is name enough. */
export function roomLabeller(pane) {
  const numbered = /^room[ _-]?(\d+)$/i;
  return pane.rooms.every((room) => numbered.test(room.name)) ? (name) => name.replace(numbered, "$1") : (name) => name;
}

export function momentOf(pane, index, revealed) {
  const step = pane.steps[index];
  const hidden = revealed ? pane.hidden : null;
  const plan = pane.plans[step.plan] ?? null;
  const claims = (plan?.assumes ?? []).map((claim) => ({ ...claim, holds: verdictAt(claim, index) }));
  const trueCells = new Map(hidden?.cells.map(({ name, cell }) => [name, cell]));
  const untold = (hidden?.cells ?? []).filter(({ name }) => !pane.rooms.some((room) => room.name === name));
  const named = [...pane.rooms, ...untold].filter((room) => !pane.observed || trueCells.has(room.name) || reached(room.seen, index));
  const rooms = named.map(({ name, cell, seen, visited }) => {
    if (reached(seen, index)) return { name, cell, status: reached(visited, index) ? "visited" : "seen" };
    return { name, cell: trueCells.get(name), status: hidden ? "secret" : "unlocated" };
  });
  const { open, states } = pane.things[step.things];
  const links = linksAt(pane, index, hidden);
  const ghosts = plan?.ghosts ?? [];
  const doors = doorsAt(pane, index, open, links, [...rooms, ...ghosts]);
  const isWay = (wall) => leadsOn(links, wall) || doors.some((door) => door.room === wall.room && door.direction === wall.direction);
  const legs = plan?.moves?.map(legOf) ?? (plan?.legs ?? []).map((leg) => ({ ...leg, claim: claims[leg.claim] }));
  const doing = doingAt(step, plan, legs);
  return {
    pane,
    index,
    step,
    rooms,
    claims,
    open,
    states,
    links,
    doors,
    goal: reached(pane.goalSeen, index) ? pane.goal : hidden?.goal,
    loop: loopAt(pane, index),
    walls: pane.walls.filter((wall) => wall.seen <= index && !isWay(wall)),
    furniture: furnitureAt(pane, index, hidden),
    legs: legs.map((leg, number) => ({ ...leg, doing: doing.legs.has(number) })),
    doing: doing.actions,
    guess: plan?.guess && { cell: plan.guess, holds: claims.findLast((claim) => claim.kind === "item").holds },
    pending: plan?.actions.slice(step.done) ?? [],
    ghosts,
    setbacks: setbacksAt(pane, index),
  };
}

export const setbacksAt = (pane, index) =>
  pane.setbacks
    .filter((setback) => setback.step <= index)
    .map((setback) => ({
      ...setback,
      text: pane.steps[setback.step].caption,
      verdict: reached(setback.verdict?.step, index) ? setback.verdict : null,
      fresh: index === setback.step || index === setback.verdict?.step,
    }));

const legOf = ({ start, end, direction, assumed }) => ({ start: String(start), end: String(end), cells: [start, end], direction, assumed });

/** The loop that the latest action is in, from the step at which it is one. */
function loopAt(pane, index) {
  const { actions, event } = pane.steps[index];
  const loop = pane.loops.find(({ since, steps }) => since <= index && actions <= pane.steps[steps.at(-1)].actions);
  if (!loop || event === "finished") return null;
  const soFar = loop.steps.filter((step) => step <= index);
  const places = loop.steps.slice(0, loop.period).map((step) => pane.steps[step][pane.floor === "room" ? "at" : "room"]);
  return { rounds: Math.ceil(soFar.length / loop.period), places: new Set(places) };
}

function leadsOn(links, { room, direction }) {
  const isOpposite = (other) => other && COMPASS[other].every((part, axis) => part === -COMPASS[direction][axis]);
  return links.some((link) => (link.start === room && link.direction === direction) || (link.end === room && isOpposite(link.direction)));
}

function doorsAt(pane, index, open, links, rooms) {
  const taken = new Set(rooms.map((room) => String(room.cell)));
  return pane.doors.flatMap((door) => {
    const from = rooms.find((room) => room.name === door.room)?.cell;
    if (door.seen > index || !from) return [];
    const isJoined = leadsOn(links, door);
    const cell = from.map((part, axis) => part + COMPASS[door.direction][axis]);
    return { ...door, isJoined, isOpen: open.includes(`${door.room} ${door.direction}`), beyond: isJoined || taken.has(String(cell)) ? null : cell };
  });
}

function linksAt(pane, index, hidden) {
  const pair = (link) => JSON.stringify([link.start, link.end].sort());
  const known = pane.links.filter((link) => link.seen <= index);
  const pairs = new Set(known.map(pair));
  return [
    ...(hidden?.links ?? []).filter((link) => !pairs.has(pair(link))).map((link) => ({ ...link, status: "secret" })),
    ...known.map((link) => ({ ...link, status: reached(link.walked, index) ? "walked" : "seen" })),
  ];
}

/** `items` is null while the contents are unknown. */
function furnitureAt(pane, index, hidden) {
  const known = pane.furniture
    .filter((piece) => piece.seen <= index)
    .map((piece) => ({ ...piece, items: piece.contents.findLast(([since]) => since <= index)?.[1] ?? null }));
  const truth = (name) => hidden?.furniture.find((piece) => piece.name === name)?.contents ?? null;
  const unseen = (hidden?.furniture ?? []).filter((piece) => !known.some((other) => other.name === piece.name));
  return [...known, ...unseen.map((piece) => ({ ...piece, opens: piece.opens ? 0 : null, visited: null, contents: [], secret: true }))].map((piece) =>
    piece.items ? piece : { ...piece, items: truth(piece.name), secretItems: true },
  );
}
