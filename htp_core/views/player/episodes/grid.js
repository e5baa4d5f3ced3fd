// Coin Collector's floor: rooms on the cells that the compass gives them.
import { clamp, classes, h } from "../dom.js";
import { COMPASS, doorOf, outside, pinned } from "./geometry.js";
import { roomLabeller } from "./moment.js";
import { symbol } from "./symbols.js";

const LARGEST_CELL = 125;
const SMALLEST_STILL_CELL = 80;
const ROOM_SHARE = 0.62;
const MARGIN_SHARE = 0.44; // of a cell, for the marks that stand outside the outermost rooms
const MOST_STRETCH = 1.3;
/** Rooms with names such as "living room" are wide. A map that would be smaller than `least` follows the agent instead. */
const NAMED = { share: 0.74, least: [68, 46], most: [190, 122], stretch: 2.1, letter: 0.56 };

/**
 * The cells that the panes ever draw on, and those that they draw on now. The first keeps rooms still from step to step,
 * and the second keeps them large in a small pane. The first would give away a map that is known only as it is seen.
 */
export function framesOf(moments, revealed) {
  const now = ({ rooms, ghosts, doors, legs }) => [rooms, ghosts, doors.map((door) => ({ cell: door.beyond })), legs.map((leg) => ({ cell: leg.cells?.[1] }))];
  const all = ({ pane }) => [pane.rooms, pane.plans.map((plan) => plan.ghosts), revealed ? pane.hidden.cells : []];
  const ever = (moment) => (moment.pane.observed ? now(moment) : all(moment));
  return [ever, now].map((things) => {
    const cells = moments.map(things).flat(3).map((thing) => thing.cell).filter(Boolean);
    const bounds = (axis) => cells.reduce(([least, most], cell) => [Math.min(least, cell[axis]), Math.max(most, cell[axis])], [0, 0]);
    return [bounds(0), bounds(1)];
  });
}

export class GridFloor {
  constructor(moment, size, [ever, now]) {
    this.moment = moment;
    this.label = roomLabeller(moment.pane);
    this.located = moment.rooms.filter((room) => room.cell);
    if (moment.pane.observed) this.fitNamed(size, now);
    else this.fit(size, ever, now);
  }

  fitNamed(size, spans) {
    const lengths = [size.width, size.height];
    const fitted = spans.map(([from, to], axis) => clamp((lengths[axis] - 14) / (to - from + 0.9), NAMED.least[axis], NAMED.most[axis]));
    const pitchX = Math.min(fitted[0], fitted[1] * NAMED.stretch);
    this.pitch = [pitchX, Math.min(fitted[1], pitchX * 0.9)];
    const here = this.located.find((room) => room.name === this.moment.step.room)?.cell ?? [0, 0];
    const slack = spans.map(([from, to], axis) => Math.max(0, (to - from + 0.9 - (lengths[axis] - 13) / this.pitch[axis]) / 2));
    const middle = spans.map(([from, to], axis) => clamp(here[axis], (from + to) / 2 - slack[axis], (from + to) / 2 + slack[axis]));
    const [width, height] = [pitchX * NAMED.share, this.pitch[1] * ROOM_SHARE];
    this.windowed = slack.some(Boolean);
    this.unit = height;
    this.reach = (pitchX - width) / 2;
    this.type = clamp(Math.min(height * 0.36, width * 0.2), 11, 23);
    this.typeFor = (name) => clamp((width - 6) / NAMED.letter / Math.max(...name.split(" ").map((word) => word.length)), 9, this.type);
    this.boxAt = ([x, y]) => ({ x: size.width / 2 + (x - middle[0]) * pitchX, y: size.height / 2 + (y - middle[1]) * this.pitch[1], width, height });
  }

  fit(size, ever, now) {
    const { moment } = this;
    const fitted = (length, gaps) => (length - 6) / (gaps + ROOM_SHARE + MARGIN_SHARE);
    const pitches = ([xs, ys]) => [fitted(size.width, xs[1] - xs[0]), fitted(size.height, ys[1] - ys[0])];
    const still = Math.min(...pitches(ever)) >= SMALLEST_STILL_CELL;
    const [[left, right], [top, bottom]] = still ? ever : now;
    const [across, down] = pitches(still ? ever : now);
    // Rooms stretch along the axis that has space to spare, which keeps their names large in a tight pane.
    const tightest = Math.min(across, down, still ? LARGEST_CELL : LARGEST_CELL * 0.8);
    const [pitchX, pitchY] = [across, down].map((pitch) => Math.min(pitch, tightest * MOST_STRETCH, LARGEST_CELL * 1.2));
    const numbered = moment.rooms.every((room) => this.label(room.name) !== room.name);
    const [width, height] = [pitchX * (numbered ? ROOM_SHARE : ROOM_SHARE + 0.08), pitchY * ROOM_SHARE];
    this.unit = tightest * ROOM_SHARE;
    this.reach = (tightest - this.unit) / 2;
    this.type = numbered ? Math.min(width * 0.85, height * 0.66) : clamp(this.unit * 0.24, 11, 18);
    this.boxAt = ([x, y]) => ({
      x: size.width / 2 + (x - (left + right) / 2) * pitchX,
      y: size.height / 2 + (y - (top + bottom) / 2) * pitchY,
      width,
      height,
    });
    this.pitch = [pitchX, pitchY];
  }

  /** A plan runs through the cells where it assumed its rooms, wherever they turn out to be. */
  boxOf(name, asPlanned) {
    const room = [...(asPlanned ? this.moment.ghosts : []), ...this.located].find((other) => other.name === name);
    return room && this.boxAt(room.cell);
  }

  doors({ start, end, cells, direction }, asPlanned = false) {
    const [from, to] = cells?.map(this.boxAt) ?? [this.boxOf(start, asPlanned), this.boxOf(end, asPlanned)];
    const way = COMPASS[direction];
    return from && to && way ? [doorOf(from, way), doorOf(to, way.map((part) => -part))] : null;
  }

  /** A point just outside one side of a room. */
  beside(name, way) {
    const box = this.boxOf(name, true);
    return box && outside(doorOf(box, way), Math.min(this.reach, 14));
  }

  setbackSpot({ room, direction }) {
    const box = this.boxOf(room);
    const hasDoor = this.moment.doors.some((door) => door.room === room && door.direction === direction);
    return direction ? doorOf(box, COMPASS[direction], hasDoor ? 0.85 : 0) : doorOf(box, COMPASS.south, -1);
  }

  /** A dot on every cell of the field, since any of them might hold a room. */
  backdrop() {
    const [{ x, y }, [across, down]] = [this.boxAt([0.5, 0.5]), this.pitch];
    const fog = h("div", { class: "fog" });
    fog.style.cssText = `background-size: ${across}px ${down}px; background-position: ${x}px ${y}px`;
    return fog;
  }

  /** A guess gets a cell of its own, unless another room or an earlier guess has it: then it is a note on that one. */
  rooms() {
    const guesses = Map.groupBy(this.moment.ghosts, (ghost) => String(ghost.cell));
    const rivals = ({ name, cell }) => guesses.get(String(cell))?.filter((ghost) => ghost.name !== name).map((ghost) => this.label(ghost.name)) ?? [];
    const taken = new Set(this.located.map((room) => String(room.cell)));
    const ghosts = [...guesses].filter(([cell]) => !taken.has(cell)).map(([, [first]]) => first);
    return [this.located.map((room) => this.room(room, rivals(room))), ghosts.map((ghost) => this.ghost(ghost, rivals(ghost))), this.guessedItem()];
  }

  guessedItem() {
    const { guess, pane } = this.moment;
    if (!guess || guess.holds) return null;
    const { x, y, height } = this.boxAt(guess.cell);
    return pinned({ x, y: y + height / 2 }, { class: "guessed-item" }, h("b", { class: classes("guess", { refuted: guess.holds === false }) }, `${pane.item}?`));
  }

  room({ name, cell, status }, rivals) {
    const { pane, step, walls, goal, loop } = this.moment;
    const here = name === step.room;
    const label = h("b", {}, this.label(name));
    if (this.typeFor) label.style.cssText = `font-size: ${this.typeFor(name)}px; padding-inline: 3px; overflow-wrap: normal`;
    return pinned(
      this.boxAt(cell),
      { class: classes("room cell", status, { here, looped: loop?.places.has(name) }), "data-room": name, title: name },
      walls.filter((wall) => wall.room === name).map((wall) => h("i", { class: `wall ${wall.direction}` })),
      label,
      rivals.length > 0 ? h("small", { class: "rival" }, `not ${rivals.join(", ")}`) : name === pane.start && (!pane.observed || this.unit > 36) && h("small", {}, "start"),
      name === goal && !step.holding && symbol("prize"),
      here && h("i", { class: "spot" }),
    );
  }

  ghost({ name, cell }, rivals) {
    const { goal, claims } = this.moment;
    const refuted = this.located.some((room) => room.name === name) || claims.find((claim) => claim.subject === name)?.holds === false;
    return pinned(
      this.boxAt(cell),
      { class: classes("room cell ghost", { refuted }), "data-ghost": name, title: `The plan assumes ${name} here` },
      h("b", {}, `${this.label(name)}?`),
      rivals.length > 0 && h("small", { class: "rival" }, `and ${rivals.join(", ")}`),
      name === goal && !refuted && symbol("prize"),
    );
  }

  tray() {
    const { pane, rooms, step, goal } = this.moment;
    if (pane.observed) return h("span", { class: "chip" }, symbol("prize"), pane.item, h("small", {}, step.holding ? "in hand" : goal ? `in the ${goal}` : "not seen yet"));
    const chip = ({ name }) => h("span", { class: "chip", "data-unlocated": name, title: name }, this.label(name), name === pane.goal && symbol("prize"));
    const left = rooms.filter((room) => room.status === "unlocated");
    return left.length > 0 && [h("span", { class: "soft" }, "Not located"), left.map(chip)];
  }
}
