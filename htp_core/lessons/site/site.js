// What the pages of a static site run. Each finds this as `htp`.
import { LessonRunner } from "../../views/lesson/runner.js";
import { h } from "../../views/player/dom.js";
import { mountPlayer } from "../../views/player/player.js";

/** @import { LessonData, PlayerData } from "payload" */
/** @import { Listed } from "../../views/lesson/picker.js" */
/** @import { RunnerHost } from "../../views/lesson/runner.js" */

export class Site {
  /** @param {string} styles The player's style sheet. */
  constructor(styles) {
    this.styles = styles;
    this.dark = matchMedia("(prefers-color-scheme: dark)");
    /**
     * A lesson's script calls this.
     * @type {(lesson: LessonData) => void}
     */
    this.receive = () => {};
  }

  /** @param {object} host More for the player's host. */
  play(host) {
    /** @type {PlayerData} */
    const data = JSON.parse(part("runs").textContent);
    const mount = () => mountPlayer(part("picture"), data, { ...host, styles: this.styles, dark: this.dark.matches });
    this.dark.addEventListener("change", mount);
    mount();
  }

  /** @param {(Listed & { source: string })[]} contents */
  teach(contents) {
    /** @type {Map<string, LessonData>} */
    const arrived = new Map();
    let wanted = "";
    const request = (/** @type {string} */ name) => {
      wanted = name;
      part("missing").hidden = true;
      if (arrived.has(name)) return queueMicrotask(update);
      const onerror = () => part("missing").toggleAttribute("hidden", wanted !== name);
      document.head.append(h("script", { src: contents.find((each) => each.name === name)?.source, onerror }));
    };
    /** @returns {RunnerHost} */
    const host = () => ({
      address: "hash",
      styles: this.styles,
      dark: this.dark.matches,
      contents,
      lesson: arrived.get(wanted) ?? null,
      request,
      onward: () => h("a", { href: "gallery.html" }, "Watch more runs →"),
    });
    const update = () => runner.update(host());
    const runner = new LessonRunner(part("lesson"), host());
    part("picker").append(runner.picker.element);
    this.dark.addEventListener("change", update);
    this.receive = (lesson) => {
      arrived.set(lesson.name, lesson);
      update();
    };
  }
}

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
