import { clamp, classes, h, refill, svg } from "../dom.js";
import { markDoing } from "./doing.js";
import { doorLeaves, doorways } from "./doors.js";
import { kindOf } from "./furniture.js";
import { arrowhead, outside, passage, pinned } from "./geometry.js";
import { GridFloor } from "./grid.js";
import { HouseFloor } from "./house.js";
import { percent } from "./moment.js";
import { exitButtons, markPickable } from "./picks.js";
import { RoomFloor, roomTray } from "./room.js";
import { symbol } from "./symbols.js";

const MOST_TOLD = 12;

/**
 * One pane's map. A floor says where things are, and draws the rooms and the tray; the rest is alike in both worlds.
 * It is drawn to the pixel, so that type keeps its size in any pane.
 */
export class MapView {
  constructor(picker) {
    this.picker = picker;
    this.drawing = h("div", { class: "drawing" });
    this.walker = h("div", { class: "walker" });
    this.field = h("div", { class: "field" }, this.drawing, this.walker);
    this.tray = h("div", { class: "tray" });
    this.element = h("div", { class: "map" }, this.field, this.tray);
    this.room = new RoomFloor(this.drawing);
    this.observer = new ResizeObserver(() => this.draw(false));
    this.observer.observe(this.field);
  }

  show(moment, frames, animate) {
    Object.assign(this, { moment, frames });
    this.element.classList.toggle("indoors", moment.pane.floor !== "grid");
    this.draw(animate);
  }

  draw(animate) {
    const { moment, field, picker } = this;
    const size = { width: field.clientWidth, height: field.clientHeight };
    if (!moment?.rooms.length || !size.width || !size.height) return;
    if (moment.pane.floor === "room") {
      this.room.draw(moment, size);
      refill(this.tray, roomTray(moment));
    } else this.drawRooms(size);
    markDoing(this.drawing, moment.doing);
    markPickable(this.element, picker);
    this.placeWalker(animate);
  }

  drawRooms(size) {
    const { moment, field, picker } = this;
    const floor = moment.pane.floor === "house" ? new HouseFloor(moment, size, picker.pickable) : new GridFloor(moment, size, this.frames);
    const names = [...moment.rooms, ...moment.ghosts].map((room) => room.name);
    const legs = moment.legs.map((leg) => ({ ...leg, doors: floor.doors(leg, true) })).filter((leg) => leg.doors);
    field.classList.toggle("windowed", Boolean(floor.windowed));
    field.style.setProperty("--unit", `${floor.unit}px`);
    field.style.fontSize = `${floor.type}px`;
    refill(
      this.drawing,
      floor.backdrop?.(),
      svg("svg", { class: "passages" }, moment.links.map((link) => corridor(floor, link))),
      moment.doors.length > 0 && [doorways(floor), doorLeaves(floor)],
      floor.rooms(),
      svg("svg", { class: "passages" }, legs.map((leg, index) => [leg, legs.slice(0, index)]).sort(([one], [other]) => one.doing - other.doing).map(([leg, earlier]) => plannedLeg(floor, leg, earlier))),
      legs.map((leg) => chanceTag(floor, leg, moment.step.room)),
      setbackMarks(floor, moment),
      floor.beside && exitButtons(names, (room, way) => floor.beside(room, way), picker),
    );
    refill(this.tray, floor.tray());
  }

  placeWalker(animate) {
    const { walker, moment, field } = this;
    const { pane, step } = moment;
    const [spot, origin] = [this.drawing.querySelector(".spot"), this.drawing].map((element) => element?.getBoundingClientRect());
    walker.hidden = !spot;
    if (!spot) return;
    // A room with more receptacles than fit scrolls to the agent.
    if (pane.floor === "room") field.scrollTop = spot.y - origin.y - field.clientHeight / 2;
    walker.classList.toggle("glides", animate);
    walker.dataset.at = moment.step.at ?? moment.step.room;
    walker.style.translate = `${spot.x + spot.width / 2 - origin.x}px ${spot.y + spot.height / 2 - origin.y}px`;
    walker.style.setProperty("--size", `${spot.width}px`);
    const isPrize = step.holding && (step.holding === pane.item || kindOf(step.holding) === pane.wanted?.item);
    const load = isPrize ? symbol("prize") : step.holding && pane.observed && h("i", { class: "load" });
    refill(walker, symbol("agent"), load, step.event === "thought" && symbol("bubble"));
  }

  destroy() {
    this.observer.disconnect();
  }
}

/** Its blank verge makes a crossing read as a bridge. */
function corridor(floor, link) {
  const doors = floor.doors(link);
  if (!doors) return null;
  const { d } = passage(...doors, floor.reach);
  return [svg("path", { class: "verge", d }), svg("path", { class: `corridor ${link.status}`, d })];
}

/** The way back along an earlier leg adds only its arrowhead, so that dashes stay dashes. */
function plannedLeg(floor, { start, end, doors, claim, assumed, doing }, earlier) {
  const returns = !doing && earlier.some((leg) => leg.start === end && leg.end === start);
  const head = clamp(floor.unit * 0.22, 7, 14) * (doing ? 1.4 : 1);
  const { d } = passage(...doors, floor.reach, head - 1);
  return svg(
    "g",
    { class: classes("leg", { assumed: assumed || (claim && !claim.holds), doing }) },
    claim && svg("title", {}, `Assumed: ${claim.text}`),
    doing && ["rim", "glow"].map((look) => svg("path", { class: look, d })),
    !returns && svg("path", { class: "shaft", d }),
    svg("path", { class: "head", d: arrowhead(doors[1], head) }),
  );
}

/** The agent stands at the upper left of its room, so the tag of a way into that side goes below it. */
function chanceTag(floor, { start, end, doors, claim }, agentsRoom) {
  if (claim?.chance == null) return null;
  const { x, y } = passage(...doors, floor.reach);
  const eastern = doors[0].dx > 0 ? end : start;
  const side = doors[0].dx ? (eastern === agentsRoom ? "below" : "above") : "beside";
  return pinned({ x, y }, { class: `chance ${side}`, title: `A prior: ${claim.text}` }, percent(claim.chance));
}

/** One mark for each place. The tally spells out the latest; the others say it on hover, and in the side panel. */
function setbackMarks(floor, { setbacks, rooms }) {
  const places = Map.groupBy(setbacks.filter(({ room }) => rooms.some(({ name }) => name === room)), ({ kind, room, direction }) => JSON.stringify([kind === "mismatch", room, direction]));
  const told = ({ verdict, text }) => (verdict ? `Attempt ${verdict.attempt}${verdict.cause ? `, ${verdict.cause}` : ""}: ${verdict.reason}` : text);
  return [...places.values()].map((group) => {
    const last = group.at(-1);
    const mismatch = last.kind === "mismatch";
    return pinned(
      outside(floor.setbackSpot(last), last.direction ? floor.reach * (mismatch ? 0.9 : 0.5) : 0),
      { class: classes("setback", { mismatch, fresh: last.fresh }), title: group.slice(-MOST_TOLD).map(told).join("\n") },
      mismatch ? "≠" : "✕",
      group.length > 1 && h("small", {}, group.length),
    );
  });
}
