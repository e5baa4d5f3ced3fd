// Learn is two components. This one never changes, so it is sent once, and it stands where the list of lessons goes.
// The other brings a lesson, and leaves itself in `htpLearn`. Either may be the first to run.
import { LessonRunner } from "../views/lesson/runner.js";
import { h } from "../views/player/dom.js";
import { isDark } from "./theme.js";

/**
 * @typedef {object} LessonComponent
 * @property {ShadowRoot & { runner?: LessonRunner }} parentElement
 * @property {{ contents: import("../views/lesson/picker.js").Listed[], lesson: string, exercise: string | null }} data
 * @property {(name: string, value: object) => void} setStateValue
 * @property {(name: string, value: boolean) => void} setTriggerValue
 */

/**
 * Streamlit runs this again whenever the theme changes.
 * @param {{ parentElement: ShadowRoot, data: { lesson: string, player: string } }} component With the style sheets.
 */
export function hostLessons({ parentElement: bar, data: styles }) {
  const shared = /** @type {{ htpLearn?: { component?: LessonComponent, draw?: () => void } }} */ (globalThis);
  shared.htpLearn ??= {};
  const learn = shared.htpLearn;
  learn.draw = () => {
    if (!learn.component?.parentElement.isConnected) return;
    const { parentElement: parent } = learn.component;
    const host = hostOf(learn.component, styles.player);
    if (parent.runner) parent.runner.update(host);
    else {
      parent.append(h("style", {}, styles.lesson, ".lesson { height: 100cqh; }"));
      parent.runner = new LessonRunner(parent, host);
    }
    const { element } = parent.runner.picker;
    if (element.parentNode === bar) return;
    for (const old of bar.querySelectorAll(".lesson-picker, .lesson-sheet")) old.remove();
    bar.append(h("style", { class: "lesson-sheet" }, styles.lesson), element);
  };
  learn.draw();
}

/**
 * @param {LessonComponent} component
 * @param {string} styles
 * @returns {import("../views/lesson/runner.js").RunnerHost}
 */
function hostOf({ parentElement, data, setStateValue, setTriggerValue }, styles) {
  // Following the link itself would load the whole app anew.
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setTriggerValue("exercise", true);
  };
  return {
    address: "search",
    styles,
    dark: isDark(parentElement.host),
    contents: data.contents,
    lesson: JSON.parse(data.lesson),
    request: (name) => setStateValue("wanted", { name, at: Date.now() }),
    onward: () => (data.exercise ? h("a", { href: data.exercise, onclick }, "Now be the model →") : null),
  };
}
