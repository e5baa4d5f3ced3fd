import { h } from "../dom.js";

/** @typedef {import("payload").HypertreePane["steps"][number]} Step */
/** @typedef {{ element: HTMLElement, show(step: Step): void, destroy?(): void }} Picture */

/** A saved picture has this many lines of the reply on each side of the marked one. */
const LINES_SAVED = 7;

/**
 * Scroll a box, and nothing around it, until one of its parts can be seen. The box must be positioned.
 * @param {HTMLElement} box
 * @param {HTMLElement | null | undefined} part
 */
export function bringIntoView(box, part) {
  if (!part) return;
  const seen =
    part.offsetTop >= box.scrollTop && part.offsetTop + part.offsetHeight <= box.scrollTop + box.clientHeight;
  if (!seen) box.scrollTop = part.offsetTop - Math.max(box.clientHeight - part.offsetHeight, 0) / 2;
}

/**
 * Markdown's bold, which most replies are full of. All else stays as it was written.
 * @param {string} line
 */
const withBold = (line) => line.split(/\*\*(\S[^*]*)\*\*/).map((part, at) => (at % 2 ? h("b", {}, part) : part));

/**
 * An imported plan's picture, with the model's reply beside it or below it. The line of the current move is marked.
 * @param {Picture} picture
 * @param {import("payload").Reply | null} reply
 * @returns {Picture}
 */
export function besideReply(picture, reply) {
  if (!reply) return picture;
  const lines = reply.lines.map((line) => h("p", {}, withBold(line)));
  const text = h("div", { class: "reply-text", tabindex: 0, role: "group", "aria-label": reply.title }, lines);
  const beside = h(
    "div",
    { class: "reply" },
    h("h3", {}, reply.title, h("span", { class: "in-part" }, ", in part")),
    text,
  );
  const element = h("div", { class: "with-reply" }, h("div", { class: "replayed" }, picture.element), beside);
  /** @type {HTMLElement | undefined} */
  let marked;
  // A pane that is hidden has no size, and so cannot be scrolled until it is shown.
  const observer = new ResizeObserver(() => bringIntoView(text, marked));
  observer.observe(text);
  return {
    element,
    show(step) {
      picture.show(step);
      marked?.removeAttribute("aria-current");
      marked = lines[step.replyLine ?? -1];
      marked?.setAttribute("aria-current", "step");
      const middle = Math.max(Math.min(step.replyLine ?? 0, lines.length - 1 - LINES_SAVED), LINES_SAVED);
      for (const [at, line] of lines.entries()) line.classList.toggle("far", Math.abs(at - middle) > LINES_SAVED);
      bringIntoView(text, marked);
    },
    destroy() {
      observer.disconnect();
      picture.destroy?.();
    },
  };
}
