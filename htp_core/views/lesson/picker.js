import { h, refill } from "../player/dom.js";

/** @typedef {{ name: string, title: string, minutes: number }} Listed A lesson, as a list of them has it. */

/** The list of lessons, and beside it a line on the one that is open. */
export class LessonPicker {
  /** @param {(name: string) => void} onPick */
  constructor(onPick) {
    this.select = h("select", { "aria-label": "Lesson" });
    this.tip = h("span");
    this.element = h("div", { class: "lesson-picker palette" }, this.select, this.tip);
    this.listed = "";
    let byPointer = false;
    for (const type of ["pointerdown", "keydown"]) {
      this.select.addEventListener(type, () => {
        byPointer = type === "pointerdown";
      });
    }
    this.select.addEventListener("change", () => {
      if (byPointer) this.select.blur(); // or the arrow keys would change the lesson, and not the step
      onPick(this.select.value);
    });
  }

  /**
   * @param {Listed[]} contents
   * @param {Listed} open
   * @param {boolean} dark
   */
  show(contents, open, dark) {
    const listed = JSON.stringify(contents);
    if (listed !== this.listed) {
      const options = contents.map(({ name, title }, at) => h("option", { value: name }, `Lesson ${at + 1}: ${title}`));
      refill(this.select, options);
    }
    this.listed = listed;
    this.select.value = open.name;
    this.element.dataset.theme = dark ? "dark" : "light";
    const minutes = open.minutes === 1 ? "a minute" : `${open.minutes} minutes`;
    this.tip.textContent = `About ${minutes}. The ← and → keys step the picture.`;
  }
}
