// The places on a map that a student in the seat can click, to add a move to the answer.
import { h } from "../dom.js";
import { COMPASS, pinned } from "./geometry.js";

/** @typedef {{ pickable: Record<string, string>, pick(target: string): void }} Picker */

const PLACES = ["room", "ghost", "piece", "unlocated"];
const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };

/**
 * Make buttons of the drawn places that can be picked.
 * @param {HTMLElement} map
 * @param {Picker} picker
 */
export function markPickable(map, picker) {
  for (const kind of PLACES) {
    for (const place of /** @type {NodeListOf<HTMLElement>} */ (map.querySelectorAll(`[data-${kind}]`))) {
      const target = place.dataset[kind] ?? "";
      if (Object.hasOwn(picker.pickable, target)) offer(place, target, picker);
    }
  }
}

/**
 * An arrow at each side of a room through which a move can be picked, under the target "ROOM DIRECTION".
 * @param {string[]} rooms
 * @param {(room: string, way: number[]) => { x: number, y: number } | undefined} spotBeside
 * @param {Picker} picker
 */
export function exitButtons(rooms, spotBeside, picker) {
  return [...new Set(rooms)].flatMap((room) =>
    Object.entries(ARROWS).map(([direction, arrow]) => {
      const target = `${room} ${direction}`;
      const way = COMPASS[/** @type {keyof typeof ARROWS} */ (direction)];
      const spot = Object.hasOwn(picker.pickable, target) && spotBeside(room, way);
      if (!spot) return null;
      const button = pinned({ ...spot, width: 0, height: 0 }, { class: "exit" }, h("b", {}, arrow));
      return offer(button, target, picker);
    }),
  );
}

/**
 * @param {HTMLElement} element
 * @param {string} target
 * @param {Picker} picker
 */
function offer(element, target, picker) {
  /** @param {Event} event */
  const pick = (event) => {
    event.preventDefault();
    event.stopPropagation(); // a piece of furniture lies inside its room
    picker.pick(target);
  };
  element.classList.add("pickable");
  Object.assign(element, { role: "button", tabIndex: 0, ariaLabel: `Choose ${target}` });
  element.addEventListener("click", pick);
  element.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && pick(event));
  return element;
}
