import { h } from "./dom.js";

/** A button that opens a small panel above itself. Escape, or a press elsewhere, closes it. */
export class Menu {
  /**
   * @param {HTMLElement} button
   * @param {AbortSignal} signal
   */
  constructor(button, signal) {
    this.button = button;
    this.panel = h("div", { class: "menu-panel" });
    this.element = h("span", { class: "menu" }, button, this.panel);
    this.show(false);
    button.addEventListener("click", () => this.show(Boolean(this.panel.hidden)));
    const outside = (/** @type {Event} */ event) => event.composedPath().includes(this.element) || this.show(false);
    addEventListener("pointerdown", outside, { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && this.close(), { signal });
  }

  /** @param {boolean} open */
  show(open) {
    this.panel.hidden = !open;
    this.button.ariaExpanded = String(open);
  }

  /** The keyboard goes on from the button. */
  close() {
    if (!this.panel.hidden) this.button.focus();
    this.show(false);
  }
}
