// The teacher's commands: see commands.py.
import { post } from "./server.js";

/** Tells this tab from the teacher's others. */
export const TAB = Math.random().toString(36).slice(2);

/**
 * @param {string} name
 * @param {object} [given]
 * @param {string | null} [slide] The key of the slide that it is meant for.
 */
export function command(name, given = {}, slide = null) {
  return post(`teacher/do/${name}`, () => ({ tab: TAB, slide, arguments: given }));
}

/** @type {{ step: number, slide: string } | null} */
let waiting = null;

/**
 * Of the steps that pile up while one is under way, only the last is sent.
 * @param {number} step
 * @param {string} slide
 */
export function reportStep(step, slide) {
  const isQueued = waiting !== null;
  waiting = { step, slide };
  if (isQueued) return;
  post("teacher/do/step", () => {
    const latest = waiting;
    waiting = null;
    return { tab: TAB, slide: latest?.slide, arguments: { step: latest?.step } };
  });
}
