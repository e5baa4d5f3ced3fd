// What one pane's agent knows, assumes and has suffered at one step. Nothing here draws.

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
  const rooms = pane.rooms.map(({ name, cell, seen, visited }) => {
    if (reached(seen, index)) return { name, cell, status: reached(visited, index) ? "visited" : "seen" };
    return { name, cell: trueCells.get(name), status: hidden ? "secret" : "unlocated" };
  });
  return {
    pane,
    index,
    step,
    rooms,
    claims,
    links: linksAt(pane, index, hidden),
    walls: pane.walls.filter((wall) => wall.seen <= index),
    furniture: furnitureAt(pane, index, hidden),
    legs: (plan?.legs ?? []).map((leg) => ({ ...leg, claim: claims[leg.claim] })),
    pending: plan?.actions.slice(step.done) ?? [],
    ghosts: plan?.ghosts ?? [],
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
  const truth = (name) => hidden?.furniture.find((piece) => piece.name === name).contents ?? null;
  const unseen = (hidden?.furniture ?? []).filter((piece) => !known.some((other) => other.name === piece.name));
  return [...known, ...unseen.map((piece) => ({ ...piece, opens: piece.opens ? 0 : null, secret: true }))].map((piece) =>
    piece.items ? piece : { ...piece, items: truth(piece.name), secretItems: true },
  );
}
