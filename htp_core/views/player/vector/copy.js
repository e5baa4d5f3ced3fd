// A picture is saved from an unseen copy of the panes, which can be made large enough for all that they scroll.
import { h } from "../dom.js";

const MOST_ROUNDS = 8;
const AXES = /** @type {const} */ ([
  { size: "width", overflow: "overflowX", content: "scrollWidth", room: "clientWidth" },
  { size: "height", overflow: "overflowY", content: "scrollHeight", room: "clientHeight" },
]);

/**
 * @template Result
 * @param {HTMLElement} root
 * @param {HTMLElement} panes
 * @param {(copy: HTMLElement) => Result} use
 */
export function withCopy(root, panes, use) {
  const frame = /** @type {HTMLElement} */ (root.cloneNode());
  const copy = /** @type {HTMLElement} */ (panes.cloneNode(true));
  for (const { size } of AXES) {
    frame.style[size] = `${root.getBoundingClientRect()[size]}px`;
    copy.style[size] = `${panes.getBoundingClientRect()[size]}px`;
  }
  frame.classList.add("snapshot", "no-side");
  frame.append(copy);
  root.after(frame);
  try {
    for (const element of htmlWithin(copy)) spellOutPseudoElements(element);
    keepStages(panes, copy);
    for (const axis of AXES) unscroll(copy, axis);
    return use(copy);
  } finally {
    frame.remove();
  }
}

/** @param {HTMLElement} parent */
function htmlWithin(parent) {
  return [...parent.querySelectorAll("*")].filter(
    /** @returns {element is HTMLElement} */
    (element) => element instanceof HTMLElement && element.getClientRects().length > 0,
  );
}

/**
 * @param {HTMLElement} copy
 * @param {"width" | "height"} size
 * @param {number} pixels
 */
function grow(copy, size, pixels) {
  copy.style[size] = `${Number.parseFloat(copy.style[size]) + pixels}px`;
}

/**
 * Headers and captions are written out in full, and the stages stay as high as they were drawn.
 * @param {HTMLElement} panes
 * @param {HTMLElement} copy
 */
function keepStages(panes, copy) {
  for (const part of ["header", "footer", ".source"]) {
    const all = /** @type {HTMLElement[]} */ ([...copy.querySelectorAll(`.pane > ${part}`)]);
    const highest = Math.max(...all.map((element) => element.offsetHeight));
    for (const element of all) element.style.minHeight = `${highest}px`;
  }
  const [drawn, copied] = [panes, copy].map((parent) => [...parent.querySelectorAll(".stage")]);
  const losses = drawn.flatMap(({ clientHeight }, index) =>
    clientHeight ? clientHeight - copied[index].clientHeight : [],
  );
  grow(copy, "height", Math.max(...losses));
}

/**
 * Grow the copy until nothing in it scrolls. A part gets only its share of the growth, which is found by trying.
 * @param {HTMLElement} copy
 * @param {(typeof AXES)[number]} axis
 */
function unscroll(copy, { size, overflow, content, room }) {
  for (const element of htmlWithin(copy)) {
    if (!["auto", "scroll"].includes(getComputedStyle(element)[overflow])) continue;
    const unseen = () => element[content] - element[room];
    let share = 1;
    for (let round = 0; round < MOST_ROUNDS && unseen() > 1; round++) {
      const before = unseen();
      const growth = Math.ceil(before / share);
      grow(copy, size, growth);
      share = (before - unseen()) / growth;
      if (share > 0.05) continue;
      grow(copy, size, -growth);
      break;
    }
  }
}

/**
 * A `::before` or an `::after` cannot be measured, so an element of the same style takes its place.
 * @param {HTMLElement} element
 */
function spellOutPseudoElements(element) {
  const [before, after] = ["::before", "::after"].map((pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (["none", "normal"].includes(style.content)) return null;
    const parts = [...style.content.matchAll(/"((?:[^"\\]|\\.)*)"|attr\(([\w-]+)\)/g)];
    const text = parts.map(([, quoted, name]) => quoted?.replace(/\\(.)/g, "$1") ?? element.getAttribute(name));
    const stand = h("x-pseudo", {}, text);
    for (const name of style) stand.style.setProperty(name, style.getPropertyValue(name));
    return stand;
  });
  if (before) element.prepend(before);
  if (after) element.append(after);
  if (before || after) element.dataset.copied = "";
}
