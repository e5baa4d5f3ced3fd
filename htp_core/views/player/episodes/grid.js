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

/**
 * The cells that the panes ever draw on, and those that they draw on now. The first keeps rooms still from step to step,
 * and the second keeps them large in a small pane.
 */
export function framesOf(moments, revealed) {
  const ever = ({ pane }) => [pane.rooms, pane.plans.map((plan) => plan.ghosts), revealed ? pane.hidden.cells : []];
  const now = ({ rooms, ghosts }) => [rooms, ghosts];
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
    this.located = moment.rooms.filter((room) => room.cell);
  }

  /** A plan runs through the cells where it assumed its rooms, wherever they turn out to be. */
  boxOf(name, asPlanned) {
    const room = [...(asPlanned ? this.moment.ghosts : []), ...this.located].find((other) => other.name === name);
    return room && this.boxAt(room.cell);
  }

  doors({ start, end, direction }, asPlanned = false) {
    const [from, to, way] = [this.boxOf(start, asPlanned), this.boxOf(end, asPlanned), COMPASS[direction]];
    return from && to && way ? [doorOf(from, way), doorOf(to, way.map((part) => -part))] : null;
  }

  /** A point just outside one side of a room. */
  beside(name, way) {
    const box = this.boxOf(name, true);
    return box && outside(doorOf(box, way), Math.min(this.reach, 14));
  }

  setbackSpot({ room, direction }) {
    const box = this.boxOf(room);
    return direction ? doorOf(box, COMPASS[direction]) : doorOf(box, COMPASS.south, -1);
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
    return [this.located.map((room) => this.room(room, rivals(room))), ghosts.map((ghost) => this.ghost(ghost, rivals(ghost)))];
  }

  room({ name, cell, status }, rivals) {
    const { pane, step, walls } = this.moment;
    const here = name === step.room;
    return pinned(
      this.boxAt(cell),
      { class: classes("room cell", status, { here }), "data-room": name, title: name },
      walls.filter((wall) => wall.room === name).map((wall) => h("i", { class: `wall ${wall.direction}` })),
      h("b", {}, this.label(name)),
      rivals.length > 0 ? h("small", { class: "rival" }, `not ${rivals.join(", ")}`) : name === pane.start && h("small", {}, "start"),
      name === pane.goal && !step.holding && symbol("prize"),
      here && h("i", { class: "spot" }),
    );
  }

  ghost({ name, cell }, rivals) {
    const { pane, claims } = this.moment;
    const refuted = this.located.some((room) => room.name === name) || claims.find((claim) => claim.subject === name)?.holds === false;
    return pinned(
      this.boxAt(cell),
      { class: classes("room cell ghost", { refuted }), "data-ghost": name, title: `The plan assumes ${name} here` },
      h("b", {}, `${this.label(name)}?`),
      rivals.length > 0 && h("small", { class: "rival" }, `and ${rivals.join(", ")}`),
      name === pane.goal && !refuted && symbol("prize"),
    );
  }

  tray() {
    const { pane, rooms } = this.moment;
    const chip = ({ name }) => h("span", { class: "chip", "data-unlocated": name, title: name }, this.label(name), name === pane.goal && symbol("prize"));
    const left = rooms.filter((room) => room.status === "unlocated");
    return left.length > 0 && [h("span", { class: "soft" }, "Not located"), left.map(chip)];
  }
}
