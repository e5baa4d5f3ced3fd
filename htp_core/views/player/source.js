import { h } from "./dom.js";

/** Where an imported run is from. The line that says who answered opens it over the picture. A saved step has it below. */
export class Source {
  /**
   * @param {string} who
   * @param {string[]} sentences
   */
  constructor(who, sentences) {
    const attributes = { class: "who", title: `${who}. Where is it from?`, "aria-expanded": "false" };
    this.button = h("button", attributes, h("i", { "aria-hidden": "true" }, "i"), who);
    this.element = h(
      "aside",
      { class: "source", "aria-label": "Where this run is from" },
      sentences.map((sentence) => h("p", {}, `${sentence} `)),
      h("button", { onclick: () => this.close() }, "Close"),
    );
    this.button.addEventListener("click", () => this.show(this.button.ariaExpanded === "false"));
    for (const part of [this.button, this.element]) {
      part.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.close());
    }
  }

  /** @param {boolean} open */
  show(open) {
    this.element.style.setProperty("--below", `${this.button.parentElement.offsetHeight + 4}px`);
    this.element.classList.toggle("open", open);
    this.button.ariaExpanded = String(open);
  }

  close() {
    this.show(false);
    this.button.focus();
  }
}
