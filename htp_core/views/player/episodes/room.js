// One furnished room. Observations do not tell where things stand, so the receptacles line two walls in the order of
// their kinds, and what was found in them is listed on the floor between.
import { classes, h, refill } from "../dom.js";
import { drawingOf, kindOf } from "./furniture.js";
import { symbol } from "./symbols.js";

/**
 * @typedef {import("./moment.js").Moment} Moment
 * @typedef {Moment["furniture"][number]} Piece
 * @typedef {{ look: string, tile: number, split: number }} Fit `split` kinds stand at the upper wall.
 */

/** From the largest: tiles with drawings and words, with drawings, under their kind's name, beside it, and with no gaps. */
const SIZES = Object.entries({
  worded: [76, 66, 58, 52],
  drawn: [46, 41],
  named: [36, 32],
  tight: [30, 27, 24, 22],
  "tight packed": [24, 22, 20],
}).flatMap(([look, tiles]) => tiles.map((tile) => ({ look, tile })));
const FLOOR = { share: 0.3, tightShare: 0.18, least: 40 };
const MOST_DOTS = 10;

export class RoomFloor {
  /** @param {HTMLElement} drawing */
  constructor(drawing) {
    this.drawing = drawing;
    this.fittedFor = "";
    /** @type {Fit} */
    this.fit = { ...SIZES[0], split: 0 };
  }

  /**
   * @param {Moment} moment
   * @param {{ width: number, height: number }} size
   */
  draw(moment, size) {
    const byName = moment.furniture.toSorted((one, other) =>
      one.name.localeCompare(other.name, "en", { numeric: true }),
    );
    const kinds = [...new Set(byName.map((piece) => kindOf(piece.name)))];
    const groups = kinds.map((kind) =>
      kindView(
        moment,
        kind,
        byName.filter((piece) => kindOf(piece.name) === kind),
      ),
    );
    const fittedFor = [size.width, size.height, byName.length, document.fonts.status].join();
    if (fittedFor !== this.fittedFor) this.fit = this.largestFit(groups, size.height);
    this.fittedFor = fittedFor;
    const { split } = this.fit;
    this.lay(this.fit, wall(groups.slice(0, split)), middleView(moment), wall(groups.slice(split)));
  }

  /**
   * A tile's size does not depend on what is known of it, so the room stands still from step to step.
   * @param {HTMLElement[]} groups
   * @param {number} height
   * @returns {Fit}
   */
  largestFit(groups, height) {
    const all = wall(groups);
    const fits = (/** @type {(typeof SIZES)[number]} */ size) => {
      this.lay(size, all);
      const floor = Math.max(FLOOR.least, height * (size.look.startsWith("tight") ? FLOOR.tightShare : FLOOR.share));
      return all.offsetHeight + floor + (size.look.endsWith("packed") ? 6 : 20) <= height;
    };
    const size = SIZES.find(fits) ?? SIZES[SIZES.length - 1];
    if (size.look.endsWith("packed")) return { ...size, split: groups.length };
    const tops = groups.map((group) => group.offsetTop - groups[0].offsetTop);
    const offMiddle = (/** @type {number} */ top) => Math.abs(top - all.offsetHeight / 2);
    const [parting] = tops.filter((top) => top > 0).sort((one, other) => offMiddle(one) - offMiddle(other));
    return { ...size, split: parting ? tops.indexOf(parting) : Math.ceil(groups.length / 2) };
  }

  /**
   * @param {{ look: string, tile: number }} size
   * @param {HTMLElement[]} parts
   */
  lay({ look, tile }, ...parts) {
    const room = h("div", { class: `one-room ${look}` }, parts);
    room.style.setProperty("--tile", `${tile}px`);
    refill(this.drawing, room);
  }
}

/** @param {HTMLElement[]} groups */
const wall = (groups) => h("div", { class: "furnishing" }, groups);

/**
 * @param {Moment} moment
 * @param {string} kind
 * @param {Piece[]} pieces
 */
function kindView(moment, kind, pieces) {
  const isTarget = kind === moment.pane.wanted?.target;
  const name = h("h4", {}, isTarget ? symbol("target") : drawingOf(kind), kind);
  const tiles = pieces.map((piece) => tileView(moment, piece));
  return h("section", { class: classes("kind", { aimed: isTarget }) }, name, h("div", { class: "kind-tiles" }, tiles));
}

/**
 * @param {Moment} moment
 * @param {Piece} piece
 */
function stateOf({ index, open }, { name, opens, visited, items }) {
  const door = opens !== null && opens <= index ? (open.includes(name) ? "open" : "closed") : "";
  const isVisited = visited !== null && visited <= index;
  const inside = items ? items.join(", ") || "empty" : isVisited ? "contents unseen" : "";
  return { door, isVisited, inWords: [!isVisited && "not visited", door, inside].filter(Boolean).join("; ") };
}

/**
 * @param {Moment} moment
 * @param {Piece} piece
 */
function tileView(moment, piece) {
  const { pane, step, loop, pending, claims } = moment;
  const { name, items, secretItems } = piece;
  const { door, isVisited, inWords } = stateOf(moment, piece);
  const has = (/** @type {string | undefined} */ kind) => items?.some((item) => kindOf(item) === kind);
  const guessed = claims.some((claim) => claim.place === name && claim.holds === null);
  const looks = { visited: isVisited, shut: door === "closed", at: name === step.at, looped: loop?.places.has(name) };
  const contents = items?.length
    ? h(
        "span",
        { class: "dots" },
        items.slice(0, MOST_DOTS).map(() => h("i")),
      )
    : null;
  return h(
    "div",
    {
      class: classes("tile", { ...looks, guessed, secret: items && secretItems }),
      "data-piece": name,
      title: `${name}: ${inWords}`,
    },
    h(
      "b",
      {},
      name === step.at ? h("i", { class: "spot" }) : drawingOf(kindOf(name)),
      name.slice(kindOf(name).length + 1),
    ),
    h(
      "small",
      {},
      door && symbol(door),
      contents,
      items?.length === 0 && [symbol("empty"), !door && h("em", {}, "empty")],
      !items && door === "closed" && h("em", {}, "closed"),
    ),
    has(pane.wanted?.item) ? symbol("prize") : has(pane.wanted?.target) && symbol("target"),
    pending.includes(`go to ${name}`) && h("i", { class: "swatch planned" }),
    refusalsAt(moment, name),
  );
}

/**
 * @param {Moment} moment
 * @param {string | null} place
 */
function refusalsAt({ setbacks }, place) {
  const here = setbacks.filter((setback) => setback.at === place);
  const latest = here.at(-1);
  const attributes = { class: classes("setback", { fresh: latest?.fresh }), title: latest?.text };
  return latest && h("span", attributes, symbol("cross"), here.length > 1 && h("small", {}, here.length));
}

/**
 * The place where the agent stands comes first, then those with what the goal is about, then the latest.
 * @param {Moment} moment
 */
function middleView(moment) {
  const { step, furniture, claims, index, loop } = moment;
  const guessesAt = (/** @type {Piece} */ { name }) => claims.filter((claim) => claim.place === name && !claim.holds);
  const rank = (/** @type {Piece} */ { name, items, contents }) =>
    (name === step.at ? 2e9 : 0) +
    (items?.some((item) => roleOf(moment, item)) ? 1e9 : 0) +
    (contents?.findLast(([since]) => since <= index)?.[0] ?? 0);
  const listed = furniture.filter((piece) => piece.items?.length || piece.name === step.at || guessesAt(piece).length);
  const find = (/** @type {Piece} */ piece) => {
    const { name, items, secretItems } = piece;
    const first = items?.toSorted((one, other) => Number(!roleOf(moment, one)) - Number(!roleOf(moment, other))) ?? [];
    const guesses = guessesAt(piece).map(({ subject, holds }) =>
      h("b", { class: classes("guess", { refuted: holds === false }) }, `${subject}?`),
    );
    const things = [...guesses, ...first.map((item) => thingView(moment, item))];
    const otherwise = items ? "empty" : stateOf(moment, piece).door || "contents unseen";
    return h(
      "li",
      { class: classes({ at: name === step.at, secret: items && secretItems }), "data-find": name },
      h("strong", {}, name),
      " ",
      things.length ? things.map((thing, number) => [number > 0 && ", ", thing]) : h("em", {}, otherwise),
    );
  };
  const refusals = refusalsAt(moment, null);
  const start = h(
    "div",
    { class: classes("midst", { looped: loop?.places.has(null) }), title: "The middle of the room" },
    !step.at && h("i", { class: "spot" }),
    refusals,
  );
  const finds = listed.sort((one, other) => rank(other) - rank(one)).map(find);
  return h(
    "div",
    { class: "middle" },
    (!step.at || refusals) && start,
    finds.length > 0 && h("ul", { class: "finds", "aria-label": "What it has found" }, finds),
  );
}

/**
 * @param {Moment} moment
 * @param {string} item
 */
function roleOf({ pane: { wanted } }, item) {
  return kindOf(item) === wanted?.item ? "prize" : kindOf(item) === wanted?.target ? "target" : "";
}

/**
 * @param {Moment} moment
 * @param {string} item
 */
function thingView(moment, item) {
  const role = roleOf(moment, item);
  const states = Object.hasOwn(moment.states, item) ? moment.states[item] : [];
  return h("span", { class: classes("thing", { wanted: role }) }, role && symbol(role), item, states.map(stateTag));
}

/** @param {string} state */
const stateTag = (state) => h("span", { class: "treated", "data-state": state }, state);

/**
 * The goal, where its sentence can be read, and what the agent holds.
 * @param {Moment} moment
 */
export function roomTray(moment) {
  const { wanted } = moment.pane;
  const { holding } = moment.step;
  const goal = wanted && [
    h(
      "span",
      { class: "chip" },
      symbol("prize"),
      wanted.count > 1 && `${wanted.count} × `,
      wanted.state && `${wanted.state} `,
      wanted.item,
    ),
    "→",
    h("span", { class: "chip" }, symbol("target"), wanted.target),
  ];
  return [
    goal && h("span", { class: "aim" }, h("span", { class: "soft" }, "Goal"), goal),
    h(
      "span",
      { class: "in-hand" },
      h("span", { class: "soft" }, "Holding"),
      holding ? h("span", { class: "chip" }, thingView(moment, holding)) : h("span", { class: "soft" }, "nothing"),
    ),
  ];
}
