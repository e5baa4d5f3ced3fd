const DOUBLE_CLICK = { milliseconds: 500, pixels: 12 };

/** Tells the second press of a double click, or of a double tap, even if the picture was redrawn after the first. */
export class Presses {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.repeated = false;
    /** @type {PointerEvent | null} */
    this.last = null;
    element.addEventListener("pointerdown", (event) => this.note(event), true);
    element.addEventListener("keydown", (event) => this.note(event), true);
  }

  /** @param {PointerEvent | KeyboardEvent} event */
  note(event) {
    const { last } = this;
    if (event instanceof KeyboardEvent) {
      this.repeated = event.repeat;
      return;
    }
    this.repeated =
      last !== null &&
      event.timeStamp - last.timeStamp < DOUBLE_CLICK.milliseconds &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_CLICK.pixels;
    this.last = event;
  }
}
