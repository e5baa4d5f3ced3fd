// What lies over the tree: the search, the camera's buttons and the legend.
import { h, iconButton, svg } from "../dom.js";

const COMPACT_WIDTH = 480;
const LOW_HEIGHT = 300;
const GAP = 4;
const SYMBOLS = {
  find: "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M15 15l5 5",
  follow: "M6 12a6 6 0 1 0 12 0a6 6 0 1 0-12 0M12 2v6M12 16v6M2 12h6M16 12h6",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

/** @param {keyof typeof SYMBOLS} name */
const symbol = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: SYMBOLS[name] }));

export class Tools {
  /**
   * @param {boolean} divides Whether the tree is a hypertree, and not one of thoughts.
   * @param {string} query
   * @param {object} actions
   * @param {(camera: string) => void} actions.setCamera
   * @param {(factor: number) => void} actions.zoom
   * @param {(text: string) => void} actions.search
   * @param {() => void} actions.nextFound
   * @param {() => void} actions.nextPickable
   */
  constructor(divides, query, { setCamera, zoom, search, nextFound, nextPickable }) {
    /** @type {(camera: "follow" | "whole", label: string, title: string) => HTMLElement} */
    const mode = (camera, label, title) =>
      h(
        "button",
        { title, "aria-label": label, "data-camera": camera, onclick: () => setCamera(camera) },
        symbol(camera),
        h("span", {}, label),
      );
    this.modes = [
      mode("follow", "Follow", "Keep the current step in view"),
      mode("whole", "Whole tree", "Unfold and fit everything"),
    ];
    const input = h("input", {
      type: "search",
      value: query,
      placeholder: "Find a node",
      "aria-label": "Find a node",
      enterkeyhint: "search",
      oninput: () => search(input.value),
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && nextFound(),
    });
    this.count = h("output");
    this.bar = h(
      "div",
      { class: "tools" },
      h("div", { class: "find" }, symbol("find"), input, this.count),
      this.modes,
      iconButton("minus", "Zoom out", () => zoom(0.8)),
      iconButton("plus", "Zoom in", () => zoom(1.25)),
    );
    this.more = h("button", { class: "more-to-pick", hidden: true, onclick: nextPickable });
    this.legend = legend(divides);
    this.elements = [this.bar, this.legend, this.more];
  }

  /**
   * Suit the tools to a stage's size, and give the room that they leave for the tree.
   * @param {HTMLElement} stage
   * @param {{ width: number, height: number }} size
   */
  fit(stage, { width, height }) {
    this.compact = width < COMPACT_WIDTH;
    this.low = height < LOW_HEIGHT;
    stage.classList.toggle("compact", this.compact);
    stage.classList.toggle("low", this.low);
    const side = this.compact ? 6 : 14;
    const button = this.modes[0].offsetHeight;
    if (this.low) return { left: side, top: GAP, right: width - button - 3 * GAP, bottom: height - GAP };
    const top = this.bar.offsetHeight;
    return { left: side, top, right: width - side, bottom: height - this.legend.offsetHeight - GAP };
  }

  /**
   * @param {string} camera
   * @param {number} unseen How many of the nodes that can be picked are out of view.
   */
  show(camera, unseen) {
    for (const button of this.modes) button.setAttribute("aria-pressed", String(button.dataset.camera === camera));
    this.more.hidden = !unseen;
    if (!unseen) return;
    this.more.ariaLabel = `Show ${unseen} more to pick`;
    this.more.textContent = this.low ? `+${unseen}` : this.more.ariaLabel;
  }
}

/** @param {boolean} divides */
function legend(divides) {
  const entries = divides
    ? { divisible: "divisible", leaf: "leaf", step: "step", all: "all of these", or: "alternatives" }
    : { divisible: "thought", leaf: "last thought", or: "alternatives" };
  const items = Object.entries(entries).map(([kind, text]) =>
    h("li", {}, h("i", { class: kind }, kind === "or" && "or"), text),
  );
  return h("ul", { class: "legend" }, items);
}
