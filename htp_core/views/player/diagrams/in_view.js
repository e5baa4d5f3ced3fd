const MARGIN = 10;

/**
 * Scrolls one box, and never the page, until a part of it is seen. Of a part that is too tall, its top.
 * @param {HTMLElement} box
 * @param {Element | null} part
 */
export function scrollWithin(box, part) {
  if (!part) return;
  const [outer, inner] = [box, part].map((element) => element.getBoundingClientRect());
  const below = Math.max(inner.bottom + MARGIN - outer.bottom, 0);
  box.scrollTop += Math.min(below, inner.top - MARGIN - outer.top);
}

/**
 * Calls `keep` whenever an element gets a size or another one, as when its pane is first shown.
 * @param {HTMLElement} element
 * @param {() => void} keep
 */
export function onResize(element, keep) {
  const observer = new ResizeObserver(keep);
  observer.observe(element);
  return observer;
}
