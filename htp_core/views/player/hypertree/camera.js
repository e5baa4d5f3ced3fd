import { clamp } from "../dom.js";

const SCALE = { least: 0.002, squeezed: 0.68, readable: 0.78, comfortable: 1.25, most: 3 };
const MARGIN = { top: 46, bottom: 36, side: 16 }; // room for the tools and the legend
const DRAG_PIXELS = 4;

/** How tall a tree may be and still be read whole. */
export const readableHeight = (size) => (size.height - MARGIN.top - MARGIN.bottom) / SCALE.readable;

/** The view that shows the whole tree; or, if that would be too small to read, the focus within it. */
export function frame(size, tree, focus, whole) {
  const room = { x: size.width - 2 * MARGIN.side, y: size.height - MARGIN.top - MARGIN.bottom };
  const fitting = Math.min(room.x / tree.width, room.y / tree.height);
  // Slightly smaller type is better than a tree that only just does not fit.
  const scale = whole || fitting >= SCALE.squeezed ? clamp(fitting, SCALE.least, SCALE.comfortable) : SCALE.readable;
  const offset = (space, extent, [from, to], keepEnd) => {
    const slack = space - extent * scale;
    if (slack >= 0) return slack / 2;
    const tooLong = (to - from) * scale > space;
    const wanted = !tooLong ? (space - (from + to) * scale) / 2 : keepEnd ? space - to * scale : -from * scale;
    return clamp(wanted, slack, 0);
  };
  return {
    scale,
    x: MARGIN.side + offset(room.x, tree.width, focus.x, true),
    y: MARGIN.top + offset(room.y, tree.height, focus.y, false),
  };
}

export function zoomed(view, factor, [x, y]) {
  const scale = clamp(view.scale * factor, SCALE.least, SCALE.most);
  const change = scale / view.scale;
  return { scale, x: x - (x - view.x) * change, y: y - (y - view.y) * change };
}

/** Dragging and the arrow keys with Shift pan; the wheel and a pinch zoom; a press that does not move is a click. */
export function listenToGestures(element, { pan, zoom, click }) {
  const pointers = new Map();
  let pressed = null;
  const within = (event) => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

  element.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, within(event));
    pressed = pointers.size === 1 ? event.target : null;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), within(event)];
    if (!before || (pressed && distance(before, now) < DRAG_PIXELS)) return;
    pressed = null;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) zoom(distance(now, other) / Math.max(distance(before, other), 1), other);
    else pan(now[0] - before[0], now[1] - before[1]);
    pointers.set(event.pointerId, now);
  });
  element.addEventListener("pointerup", (event) => {
    pointers.delete(event.pointerId);
    if (pressed) click(pressed);
    pressed = null;
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener(
    "wheel",
    (event) => {
      // Until the picture is clicked, the wheel scrolls the page.
      if (!event.ctrlKey && !element.matches(":focus")) return;
      event.preventDefault();
      zoom(Math.exp(-clamp(event.deltaY, -60, 60) / 300), within(event));
    },
    { passive: false },
  );
  element.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key];
    if (!by || !event.shiftKey) return;
    event.preventDefault();
    pan(...by);
  });
}
