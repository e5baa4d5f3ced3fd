// The teacher's slide, on the projector or on a phone that follows it.
import { LessonPage } from "../../views/lesson/page.js";
import { DARK } from "./frame.js";
import { get } from "./server.js";

/** @import { PlayerData, Slide } from "payload" */

/**
 * @typedef {object} Showing
 * @property {Slide} slide
 * @property {number} step Where the teacher's player stands.
 * @property {boolean} leads This tab moved it there, and so does not follow.
 * @property {number | null} limit The last step that may be looked at.
 * @property {number | null} chosen
 * @property {number[] | null} tally
 * @property {((option: number) => void) | undefined} onChoose
 * @property {Node[]} footer
 * @property {boolean} [large]
 */

export class SlideView {
  /**
   * @param {HTMLElement} parent
   * @param {(step: number) => void} [onMove] Told when the player leaves the step that the server has.
   */
  constructor(parent, onMove) {
    this.page = new LessonPage(parent);
    this.onMove = onMove;
    /** @type {Showing | null} */
    this.showing = null;
    /** @type {{ name: string, data: PlayerData | null }} */
    this.runs = { name: "", data: null };
    this.cued = { slide: "", step: 0, cue: {} };
    this.tick = 0;
  }

  /** @param {Showing} showing */
  show(showing) {
    this.showing = showing;
    if (showing.slide.runs === this.runs.name) this.draw();
    else this.fetchRuns(showing.slide.runs);
  }

  /** @param {string} name */
  async fetchRuns(name) {
    /** @type {typeof this.runs} */
    const runs = { name, data: null };
    this.runs = runs;
    runs.data = await get(`class/runs/${name}`).catch(() => null);
    if (runs.data) this.draw();
    else setTimeout(() => this.runs === runs && this.page.element.isConnected && this.fetchRuns(name), 1500);
  }

  draw() {
    if (!this.showing || !this.runs.data || !this.page.element.isConnected) return;
    const { slide, limit, chosen, tally, onChoose, footer, large } = this.showing;
    const onPick = (/** @type {string} */ target) =>
      onChoose?.(slide.page.quiz?.options.indexOf(slide.targets[target]) ?? -1);
    const cue = { ...this.cue(this.showing), limit };
    const onStep = (/** @type {number} */ step) => this.moved(step);
    this.page.show(slide.page, this.runs.data, {
      ...{ styles: "", dark: DARK.matches, key: `${slide.about} ${slide.ballot}`, label: "", large, footer },
      ...{ chosen, onChoose, revealed: slide.closed, tally: tally ?? undefined },
      player: { cue, side: false, pickable: onChoose ? slide.targets : {}, onPick, onStep },
    });
  }

  /**
   * The tab that turned to a slide plays on to its step, and the others follow step by step.
   * @param {Showing} showing
   */
  cue({ slide, step, leads }) {
    const { start, panel } = slide.page;
    const isNew = slide.key !== this.cued.slide;
    if (isNew || (!leads && step !== this.cued.step)) {
      const to = isNew && leads && step === start ? { start, step: slide.page.step } : { step };
      this.cued.cue = { key: `${slide.key} ${performance.now()}`, ...to, panel: isNew ? panel : undefined };
      this.tick = step;
    }
    Object.assign(this.cued, { slide: slide.key, step });
    return this.cued.cue;
  }

  /** @param {number} step */
  moved(step) {
    if (step === this.tick) return;
    this.tick = step;
    this.onMove?.(step);
  }
}
