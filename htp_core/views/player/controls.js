import { h, icon, iconButton, refill } from "./dom.js";
import { Menu } from "./menu.js";

const SPEEDS = [0.5, 1, 2, 4];
const FORMATS = { png: "Save this step as PNG", svg: "Save this step as SVG" };
const MOST_PHASE_BUTTONS = 6;

/** The bar under the panes. It holds no state of its own. */
export class Controls {
  constructor(player) {
    this.player = player;
    this.play = iconButton("play", "Play", () => player.toggle());
    this.play.classList.add("primary");
    this.scrubber = h("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      oninput: () => player.jump(Number(this.scrubber.value)),
    });
    this.mark = h("span", { class: "parting-mark", title: "Where the fork leaves its parent" }, "◆");
    this.counter = h("output", { class: "counter" });
    this.phases = h("span", { class: "segments", role: "group", "aria-label": "Jump to a phase" });
    this.clocks = h("span", { class: "segments", role: "group", "aria-label": "Clock" });
    this.speed = h(
      "select",
      { "aria-label": "Speed", title: "Speed", onchange: () => (player.speed = Number(this.speed.value)) },
      SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
    );
    this.menu = new Menu(h("button", { class: "square" }), player.leaving.signal);
    const save = (format) => () => {
      this.menu.close();
      player.save(format);
    };
    this.saves = Object.entries(FORMATS).map(([format, label]) => h("button", { onclick: save(format) }, icon("image"), label));
    this.sideButton = iconButton("panel", "Show or hide the side panel", () => player.toggleSide());
    this.sideButton.append(h("span", {}, "Notes"));
    this.element = h(
      "div",
      { class: "controls" },
      iconButton("first", "First step", () => player.jump(0)),
      iconButton("back", "Step back", () => player.jump(player.tick - 1)),
      this.play,
      iconButton("forward", "Step forward", () => player.jump(player.tick + 1)),
      iconButton("last", "Last step", () => player.jump(Infinity)),
      h("span", { class: "progress" }, h("span", { class: "scrubber" }, this.scrubber, this.mark), this.counter),
      this.sideButton,
      this.menu.element,
    );
    this.arrange(false);
  }

  /** A compact bar keeps the phases, the clock and the speed in its menu, which otherwise only saves the picture. */
  arrange(compact) {
    if (compact === this.compact) return;
    this.compact = compact;
    const { panel, button } = this.menu;
    refill(panel, compact && [this.phases, this.clocks, h("label", {}, "Speed", this.speed)], this.saves);
    if (!compact) this.sideButton.before(this.phases, this.clocks, this.speed);
    button.title = button.ariaLabel = compact ? "More: phases, speed and saving" : "Save this step as an image";
    refill(button, icon(compact ? "more" : "image"));
  }

  draw() {
    const { player } = this;
    const { tick, last, playing, parting, phases, clock, data } = player;
    this.scrubber.max = last;
    this.scrubber.value = tick;
    this.counter.textContent = `Step ${tick} of ${last}`;
    this.counter.style.setProperty("--digits", String(last).length);
    this.mark.hidden = parting === null;
    this.mark.style.setProperty("--at", parting / Math.max(last, 1));
    // An icon that is replaced under a press would lose the click.
    const label = playing ? "Pause" : "Play";
    if (this.play.title !== label) refill(this.play, icon(playing ? "pause" : "play"));
    this.play.title = this.play.ariaLabel = label;

    const segment = (name, pressed, onclick) =>
      h("button", { "data-key": name, "aria-pressed": String(pressed), onclick }, name);
    const current = phases.findLast((phase) => phase.tick <= tick);
    const from = Math.max(0, Math.min(phases.indexOf(current) - 2, phases.length - MOST_PHASE_BUTTONS));
    const shown = phases.length > 1 ? phases.slice(from, from + MOST_PHASE_BUTTONS) : [];
    refill(this.phases, shown.map((phase) => segment(phase.name, phase === current, () => player.jump(phase.tick))));
    const clocks = data.clocks.length > 1 ? data.clocks : [];
    refill(this.clocks, clocks.map((other) => segment(`By ${other.name}`, other === clock, () => player.setClock(other))));
  }
}
