// Elements are built from nodes and strings, never from markup, so text from runs stays text.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Class names from plain strings and from `{name: condition}`. */
export const classes = (...parts) =>
  parts.flatMap((part) => (typeof part === "string" ? part : Object.keys(part).filter((name) => part[name]))).join(" ");

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Replace an element's content. A control with a `data-key` keeps the keyboard's focus. */
export function refill(element, ...children) {
  const focused = element.getRootNode().activeElement;
  const key = element.contains(focused) ? focused.dataset.key : null;
  element.replaceChildren();
  fill(element, {}, children);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

const ICONS = {
  first: "M6 5v14M18 5l-9 7 9 7z",
  back: "M15 5l-7 7 7 7",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l9 7-9 7z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  image: "M4 5h16v14H4zM4 16l5-5 4 4 3-3 4 4",
  more: "M4.5 12h1M11.5 12h1M18.5 12h1",
  panel: "M4 5h16v14H4zM14 5v14",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const iconButton = (name, label, onclick) =>
  h("button", { class: "square", "data-icon": name, title: label, "aria-label": label, onclick }, icon(name));

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
