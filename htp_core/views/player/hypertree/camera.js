// A view is { x, y, scale }. A box is { left, top, right, bottom }: the room is one on the stage, and the rest are in the tree.
import { clamp } from "../dom.js";

const SCALE = { least: 0.002, squeezed: 0.7, readable: 0.8, comfortable: 1.25, most: 3 };
const KEPT_IN_VIEW = 60;

const widthOf = (box) => box.right - box.left;
const heightOf = (box) => box.bottom - box.top;
const scaleToFit = (box, room) => Math.min(widthOf(room) / widthOf(box), heightOf(room) / heightOf(box));
const union = (one, other) => ({
  left: Math.min(one.left, other.left),
  top: Math.min(one.top, other.top),
  right: Math.max(one.right, other.right),
  bottom: Math.max(one.bottom, other.bottom),
});

/** How tall a tree may be and still be read whole. */
export const readableHeight = (room) => heightOf(room) / SCALE.readable;

/** The view that shows the whole tree; or, if that would be too small to read, the first box and as many more as fit. */
export function frame(room, tree, boxes, whole) {
  const wanted = boxes.reduce(union);
  const all = union({ left: 0, top: 0, right: tree.width, bottom: tree.height }, wanted);
  const scale = scaleFor(room, all, wanted, boxes[0], whole);
  const kept = boxes.reduce((so, box) => (scaleToFit(union(so, box), room) >= scale ? union(so, box) : so));
  const offset = (from, to, centred) => {
    const centre = (box) => (room[from] + room[to] - (box[from] + box[to]) * scale) / 2;
    const [atStart, atEnd] = [(box) => room[from] - box[from] * scale, (box) => room[to] - box[to] * scale];
    if (atEnd(all) >= atStart(all)) return centre(all);
    return clamp(clamp(centre(centred), atStart(kept), atEnd(kept)), atEnd(all), atStart(all));
  };
  // Across, it leans toward what does not fit: the start of a line of text is better than none of it.
  return { scale, x: offset("left", "right", wanted), y: offset("top", "bottom", kept) };
}

/** Slightly smaller type is better than a tree, or a step's part of it, that only just does not fit. */
function scaleFor(room, all, wanted, first, whole) {
  const [forAll, forWanted, forFirst] = [all, wanted, first].map((box) => scaleToFit(box, room));
  if (whole || forAll >= SCALE.squeezed) return clamp(forAll, SCALE.least, SCALE.comfortable);
  return clamp(forWanted >= SCALE.squeezed ? forWanted : forFirst, SCALE.least, SCALE.readable);
}

export function zoomed(view, factor, [x, y]) {
  const scale = clamp(view.scale * factor, SCALE.least, SCALE.most);
  const change = scale / view.scale;
  return { scale, x: x - (x - view.x) * change, y: y - (y - view.y) * change };
}

/** The tree cannot be pushed off the stage. */
export function tethered({ x, y, scale }, room, tree) {
  const within = (offset, from, to, extent) => clamp(offset, from + KEPT_IN_VIEW - extent * scale, to - KEPT_IN_VIEW);
  return { scale, x: within(x, room.left, room.right, tree.width), y: within(y, room.top, room.bottom, tree.height) };
}

export function onStage({ left, top, right, bottom }, { x, y, scale }) {
  return { left: x + left * scale, top: y + top * scale, right: x + right * scale, bottom: y + bottom * scale };
}

export const holds = (room, box) => scaleToFit(union(room, box), room) > 0.99;

export const distanceTo = (box, [x, y]) => Math.hypot(x - clamp(x, box.left, box.right), y - clamp(y, box.top, box.bottom));
