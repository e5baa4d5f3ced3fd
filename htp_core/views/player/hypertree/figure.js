import { h, refill, svg } from "../dom.js";

/** @typedef {{ width: number, height: number, widthOf: (text: string, size: number) => number }} Room */

const ruler = document.createElement("canvas").getContext("2d");

/** A drawing that fills its box pixel for pixel, so that its type keeps its size. Drawing never waits for a layout. */
export class Figure {
  /** @param {string} name */
  constructor(name) {
    this.canvas = svg("svg", { role: "img" });
    this.element = h("div", { class: `figure ${name}` }, this.canvas);
    /** @type {Room | null} */
    this.room = null;
    /** @type {((room: Room) => unknown) | null} */
    this.draw = null;
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      const font = getComputedStyle(this.element).fontFamily;
      /** @type {Room["widthOf"]} */
      const widthOf = (text, size) => {
        if (ruler) ruler.font = `600 ${size}px ${font}`;
        return ruler?.measureText(text).width ?? 0;
      };
      this.room = { width: contentRect.width, height: contentRect.height, widthOf };
      this.paint();
    });
    this.observer.observe(this.element);
  }

  /**
   * @param {string} inWords What the drawing shows, for a screen reader.
   * @param {(room: Room) => unknown} draw
   */
  show(inWords, draw) {
    this.canvas.setAttribute("aria-label", inWords);
    this.draw = draw;
    this.paint();
  }

  paint() {
    if (this.room?.width && this.room.height) refill(this.canvas, this.draw?.(this.room));
  }

  destroy() {
    this.observer.disconnect();
  }
}

/**
 * As much of a text as fits a width.
 * @param {Room} room
 * @param {string} text
 * @param {number} size
 * @param {number} width
 */
export function clipped(room, text, size, width) {
  let shown = text;
  for (let end = text.length - 1; end > 1 && room.widthOf(shown, size) > width; end--) shown = `${text.slice(0, end)}…`;
  return shown;
}
