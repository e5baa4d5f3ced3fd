import { clamp } from "../dom.js";

/** @typedef {[number, number]} Point */

/** A finger wobbles more than a mouse. */
const DRAG_PIXELS = { mouse: 4, finger: 10 };
/** @type {Record<string, Point>} */
const PAN_KEYS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };

/**
 * A drag, one finger, and the arrow keys with Shift pan; the wheel and a pinch zoom; a press that stays put is a click.
 * @param {SVGElement} element
 * @param {object} actions
 * @param {(x: number, y: number) => void} actions.pan
 * @param {(factor: number, around: Point) => void} actions.zoom
 * @param {(target: Element, finger: Point | null) => void} actions.click Also for Enter and Space on a part.
 */
export function listenToGestures(element, { pan, zoom, click }) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{ target: EventTarget | null, finger: Point | null } | null} */
  let press = null;
  let moved = false;
  /** @type {(event: MouseEvent) => Point} */
  const within = (event) => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  /** @type {(one: Point, other: Point) => number} */
  const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pointers.set(event.pointerId, within(event));
    press = { target: event.target, finger: event.pointerType === "mouse" ? null : within(event) };
    moved = pointers.size > 1;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), within(event)];
    const least = event.pointerType === "mouse" ? DRAG_PIXELS.mouse : DRAG_PIXELS.finger;
    if (!before || (!moved && distance(before, now) < least)) return;
    moved = true;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      // What lay between the fingers stays between them.
      pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
      const factor = distance(now, other) / Math.max(distance(before, other), 1);
      zoom(factor, [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    } else pan(now[0] - before[0], now[1] - before[1]);
    pointers.set(event.pointerId, now);
  });
  element.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  // Acting on the release would leave the browser's click to land on whatever the action put under the finger.
  element.addEventListener("click", (event) => {
    const pressed = event.detail ? press : null; // a screen reader's click has no press
    if (pressed && moved) return;
    click(/** @type {Element} */ ((pressed ?? event).target), pressed?.finger ?? null);
  });
  element.addEventListener(
    "wheel",
    (event) => {
      // Until the picture is clicked, the wheel scrolls the page.
      if (!event.ctrlKey && !element.matches(":focus-within")) return;
      event.preventDefault();
      zoom(Math.exp(-clamp(event.deltaY, -60, 60) / 300), within(event));
    },
    { passive: false },
  );
  element.addEventListener("keydown", (event) => {
    if (event.shiftKey && event.key in PAN_KEYS) pan(...PAN_KEYS[event.key]);
    else if (["Enter", " "].includes(event.key) && event.target !== element) {
      click(/** @type {Element} */ (event.target), null);
    } else return;
    event.preventDefault();
  });
}
