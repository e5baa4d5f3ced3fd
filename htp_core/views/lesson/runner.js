// Takes a student through the lessons, in the app and on a static site. Only opening another lesson needs the host.
import { h, refill } from "../player/dom.js";
import { Presses } from "../player/presses.js";
import { LessonPage } from "./page.js";
import { LessonPicker } from "./picker.js";
import { readPlace, writePlace } from "./place.js";

/** @import { LessonData } from "payload" */
/** @import { Listed } from "./picker.js" */
/** @import { Where } from "./place.js" */

/**
 * @typedef {object} RunnerHost
 * @property {Where} address
 * @property {string} styles The player's style sheet.
 * @property {boolean} dark
 * @property {Listed[]} contents At least one lesson.
 * @property {LessonData | null} lesson The one that has arrived.
 * @property {(name: string) => void} request Asks for a lesson. The host answers with another `update`.
 * @property {(lesson: LessonData) => Node | null} onward A link for the end of a lesson.
 */

const TYPED_IN = "input:not([type=range]), select, textarea, [contenteditable]";

export class LessonRunner {
  /**
   * @param {Element | ShadowRoot} parent It must have a height.
   * @param {RunnerHost} host
   */
  constructor(parent, host) {
    this.host = host;
    this.view = new LessonPage(parent);
    /** The host gives its element a place. */
    this.picker = new LessonPicker((name) => this.go(name, 0));
    this.back = h("button", { title: "Page Up", onclick: () => this.turn(-1) }, "Back");
    this.next = h("button", { class: "lesson-next", title: "Page Down", onclick: () => this.turn(1) });
    this.counter = h("span", { class: "lesson-counter", role: "status" });
    this.ending = h("div", { class: "lesson-ending" });
    this.name = "";
    this.index = 0;
    this.requested = "";
    /** @type {Map<string, Map<number, number>>} */
    this.guessesByLesson = new Map();
    this.path = location.pathname;
    this.leaving = new AbortController();
    this.listen();
    this.follow();
  }

  /** @param {RunnerHost} host */
  update(host) {
    this.host = host;
    this.draw();
  }

  listen() {
    const { signal } = this.leaving;
    addEventListener("popstate", () => this.isOpen() && this.follow(), { signal });
    addEventListener("keydown", (event) => this.isOpen() && this.key(event), { signal });
    // The second click of two would land on a button that nobody has read yet.
    const { seat } = this.view;
    const presses = new Presses(seat);
    const once = (/** @type {MouseEvent} */ event) => {
      const byMouse = event.detail > 0 && presses.last?.pointerType === "mouse";
      if (!(byMouse ? event.detail > 1 : presses.repeated)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    seat.addEventListener("click", once, true);
  }

  /** Streamlit takes a component off the page without telling it. */
  isOpen() {
    if (!this.view.element.isConnected) this.leaving.abort();
    return this.view.element.isConnected && location.pathname === this.path;
  }

  get guesses() {
    const guesses = this.guessesByLesson.get(this.name) ?? new Map();
    this.guessesByLesson.set(this.name, guesses);
    return guesses;
  }

  /** Null while it is on its way. */
  get lesson() {
    return this.host.lesson?.name === this.name ? this.host.lesson : null;
  }

  get following() {
    const { contents } = this.host;
    return contents.at(contents.findIndex(({ name }) => name === this.name) + 1 || contents.length);
  }

  get isWaiting() {
    return Boolean(this.lesson?.pages[this.index].quiz) && !this.guesses.has(this.index);
  }

  /** Go where the address says. An earlier entry of the history takes back no guess. */
  follow() {
    const { lesson, page, guesses } = readPlace(this.host.address);
    this.name = lesson || this.host.contents[0].name;
    this.index = page;
    for (const [at, option] of guesses) if (!this.guesses.has(at)) this.guesses.set(at, option);
    this.draw();
    if (this.guesses.size) this.note("replaceState");
  }

  /**
   * @param {string} name
   * @param {number} index
   */
  go(name, index) {
    this.name = name;
    this.index = index;
    this.note("pushState");
    this.draw();
  }

  /** @param {1 | -1} by */
  turn(by) {
    const { lesson, following } = this;
    if (!lesson || (by > 0 && this.isWaiting)) return;
    if (this.index + by in lesson.pages) this.go(this.name, this.index + by);
    else if (by > 0 && following) this.go(following.name, 0);
  }

  /** @param {number} option */
  guess(option) {
    if (!this.isWaiting || !this.lesson?.pages[this.index].quiz?.options[option]) return;
    this.guesses.set(this.index, option);
    this.note("replaceState");
    this.draw();
  }

  /** @param {"pushState" | "replaceState"} how */
  note(how) {
    writePlace(this.host.address, { lesson: this.name, page: this.index || 0, guesses: this.guesses }, how);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const [target] = event.composedPath();
    const elsewhere =
      (target instanceof Element && target.closest(TYPED_IN)) || document.querySelector("[role=dialog]");
    if (elsewhere || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const by = event.key === "PageDown" ? 1 : event.key === "PageUp" ? -1 : 0;
    if (!by && !/^[1-9]$/.test(event.key)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (by) this.turn(by);
    else this.guess(Number(event.key) - 1);
  }

  draw() {
    const { contents, dark, styles } = this.host;
    const listed = contents.find(({ name }) => name === this.name) ?? contents[0];
    this.name = listed.name;
    this.picker.show(contents, listed, dark);
    const { lesson } = this;
    this.view.element.ariaBusy = String(!lesson);
    // Going back to the lesson that is here must also call off the request for another.
    if (this.requested !== this.name && (!lesson || this.requested)) this.host.request(this.name);
    this.requested = lesson ? "" : this.name;
    if (!lesson) return;

    this.dropWhatIsNotIn(lesson);
    const page = lesson.pages[this.index];
    const chosen = this.guesses.get(this.index) ?? null;
    this.drawFooter(lesson);
    this.view.show(page, lesson.runs[page.runs], {
      styles,
      dark,
      key: `${this.name} ${this.index} ${page.step}`,
      chosen,
      revealed: chosen !== null,
      onChoose: (option) => this.guess(option),
      footer: [this.ending, this.back, this.counter, this.next],
    });
  }

  /**
   * An address may be mistyped, or older than the lesson's file.
   * @param {LessonData} lesson
   */
  dropWhatIsNotIn({ pages }) {
    if (!(this.index in pages)) this.index = 0;
    for (const [at, option] of this.guesses) if (!pages[at]?.quiz?.options[option]) this.guesses.delete(at);
  }

  /**
   * Its buttons are never truly disabled, since they would lose the keyboard's focus.
   * @param {LessonData} lesson
   */
  drawFooter(lesson) {
    const { index, isWaiting } = this;
    const isLast = index + 1 === lesson.pages.length;
    this.back.ariaDisabled = String(index === 0);
    this.next.ariaDisabled = String(isWaiting || (isLast && !this.following));
    this.next.textContent = isLast ? "Next lesson" : "Next";
    this.counter.textContent = `Page ${index + 1} of ${lesson.pages.length}${isWaiting ? ": answer first" : ""}`;
    refill(this.ending, isLast && !isWaiting && [h("strong", {}, "End of the lesson."), this.host.onward(lesson)]);
  }
}
