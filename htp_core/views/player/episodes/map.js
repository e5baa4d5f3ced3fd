import { clamp, classes, h, refill, svg } from "../dom.js";
import { arrowhead, outside, passage, pinned } from "./geometry.js";
import { GridFloor } from "./grid.js";
import { HouseFloor } from "./house.js";
import { percent } from "./moment.js";
import { exitButtons, markPickable } from "./picks.js";
import { symbol } from "./symbols.js";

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
    this.observer = new ResizeObserver(() => this.draw(false));
    this.observer.observe(this.field);
  }

  show(moment, frames, animate) {
    Object.assign(this, { moment, frames });
    this.element.classList.toggle("indoors", moment.pane.floor === "house");
    this.draw(animate);
  }

  draw(animate) {
    const { moment, field, picker } = this;
    const size = { width: field.clientWidth, height: field.clientHeight };
    if (!moment?.rooms.length || !size.width || !size.height) return;
    const floor = moment.pane.floor === "house" ? new HouseFloor(moment, size, picker.pickable) : new GridFloor(moment, size, this.frames);
    const names = [...moment.rooms, ...moment.ghosts].map((room) => room.name);
    const legs = moment.legs.map((leg) => ({ ...leg, doors: floor.doors(leg, true) })).filter((leg) => leg.doors);
    field.style.setProperty("--unit", `${floor.unit}px`);
    field.style.fontSize = `${floor.type}px`;
    refill(
      this.drawing,
      floor.backdrop?.(),
      svg("svg", { class: "passages" }, moment.links.map((link) => corridor(floor, link))),
      floor.rooms(),
      svg("svg", { class: "passages" }, legs.map((leg, index) => plannedLeg(floor, leg, legs.slice(0, index)))),
      legs.map((leg) => chanceTag(floor, leg, moment.step.room)),
      setbackMarks(floor, moment),
      floor.beside && exitButtons(names, (room, way) => floor.beside(room, way), picker),
    );
    refill(this.tray, floor.tray());
    markPickable(this.element, picker);
    this.placeWalker(animate);
  }

  placeWalker(animate) {
    const { walker, moment } = this;
    const [spot, origin] = [this.drawing.querySelector(".spot"), this.field].map((element) => element.getBoundingClientRect());
    walker.classList.toggle("glides", animate);
    walker.dataset.at = moment.step.at ?? moment.step.room;
    walker.style.translate = `${spot.x + spot.width / 2 - origin.x}px ${spot.y + spot.height / 2 - origin.y}px`;
    walker.style.setProperty("--size", `${spot.width}px`);
    refill(walker, symbol("agent"), moment.step.holding === moment.pane.item && symbol("prize"));
  }

  destroy() {
    this.observer.disconnect();
  }
}

/** Its blank verge makes a crossing read as a bridge. */
function corridor(floor, link) {
  const { d } = passage(...floor.doors(link), floor.reach);
  return [svg("path", { class: "verge", d }), svg("path", { class: `corridor ${link.status}`, d })];
}

/** The way back along an earlier leg adds only its arrowhead, so that dashes stay dashes. */
function plannedLeg(floor, { start, end, doors, claim }, earlier) {
  const returns = earlier.some((leg) => leg.start === end && leg.end === start);
  const head = clamp(floor.unit * 0.22, 7, 14);
  const { d } = passage(...doors, floor.reach, head - 1);
  return svg(
    "g",
    { class: classes("leg", { assumed: claim && !claim.holds }) },
    claim && svg("title", {}, `Assumed: ${claim.text}`),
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
function setbackMarks(floor, { setbacks }) {
  const places = Map.groupBy(setbacks, ({ kind, room, direction }) => JSON.stringify([kind === "mismatch", room, direction]));
  const told = ({ verdict, text }) => (verdict ? `Attempt ${verdict.attempt}, ${verdict.cause}: ${verdict.reason}` : text);
  return [...places.values()].map((group) => {
    const last = group.at(-1);
    const mismatch = last.kind === "mismatch";
    return pinned(
      outside(floor.setbackSpot(last), last.direction ? floor.reach * (mismatch ? 0.9 : 0.5) : 0),
      { class: classes("setback", { mismatch, fresh: last.fresh }), title: group.map(told).join("\n") },
      mismatch ? "≠" : "✕",
      group.length > 1 && h("small", {}, group.length),
    );
  });
}
