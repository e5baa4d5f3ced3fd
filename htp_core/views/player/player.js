// The player gets its runs once and steps in the browser. A board draws them: see boards.js.
import { Address } from "./address.js";
import { BOARDS } from "./boards.js";
import { Controls } from "./controls.js";
import { clamp, h, icon, prefersStill, refill } from "./dom.js";
import { fit, watchRoom } from "./fitting.js";
import { Pane } from "./pane.js";
import { Presses } from "./presses.js";
import { saveImage } from "./snapshot.js";

const MILLISECONDS_A_STEP = 1800;
const MILLISECONDS_A_CUE = 4000;

/**
 * Show `data` in `parent`; again whenever the data or the theme changes.
 * `host`: styles, dark, and optionally address ("search" or "hash"), onFork(pane, question),
 * onAmend(pane, node) with amending (the node that is being amended, while a click picks another),
 * pickable ({ target: option }) with onPick(target), restarts (a count, whose rise goes back to the opening step),
 * autoplay, side (whether the panel starts open), follow (stay on a growing run's last step),
 * onStep(step), which is told each move, and cue: { key, step, start, limit, panel }, which moves the player once for
 * each new key. A cue whose panel is undefined leaves the side panel as it is.
 */
export function mountPlayer(parent, data, host) {
  parent.player ??= new Player(parent, host.address);
  parent.player.update(data, host);
}

class Player {
  constructor(parent, address) {
    Object.assign(this, { tick: 0, speed: 1, playing: false, leaving: new AbortController() });
    const { signal } = this.leaving;
    this.address = address ? new Address(address, () => this.followAddress(), signal) : null;
    this.sheet = h("style");
    this.banner = h("div", { class: "banner" });
    this.paneRow = h("div", { class: "panes" });
    this.side = h("aside", { class: "side", "aria-label": "About this step" });
    this.controls = new Controls(this);
    this.switcher = h("div", { class: "switcher", role: "group", "aria-label": "The run that is shown" });
    const back = h("button", { class: "side-back", onclick: () => this.showSide(false) }, icon("back"), "Back to the picture");
    const body = h("div", { class: "body" }, this.paneRow, this.side, back);
    this.root = h("div", { class: "player" }, this.banner, this.switcher, body, this.controls.element);
    parent.append(this.sheet, this.root);
    this.presses = new Presses(this.root);
    watchRoom(this.root, () => (this.root.isConnected ? this.fit() : this.leave()), signal);
    document.addEventListener("keydown", (event) => this.key(event), { signal });
    for (const type of ["pointerdown", "click", "input"]) body.addEventListener(type, () => this.yieldToViewer(), true);
  }

  update(data, host) {
    const sameRuns = this.data?.id === data.id;
    const newCue = host.cue && (!sameRuns || host.cue.key !== this.host.cue?.key);
    const wasAtEnd = sameRuns && this.tick === this.last;
    const restarted = sameRuns && host.restarts > this.host.restarts;
    this.host = host;
    if (this.sheet.textContent !== host.styles) this.sheet.textContent = host.styles;
    this.root.dataset.theme = host.dark ? "dark" : "light";
    this.root.classList.toggle("predicting", host.cue?.limit != null);

    // Streamlit sends the data again on every rerun, mostly unchanged.
    const ending = data.panes.map((pane) => JSON.stringify([pane.steps.length, pane.steps.at(-1), pane.cost, pane.questions.at(-1)?.tries])).join();
    if (!sameRuns || ending !== this.ending) this.load(data, sameRuns);
    this.ending = ending;

    if (newCue) this.takeCue(host.cue);
    else if (restarted) this.jump(this.firstTick);
    else if (sameRuns) this.go(wasAtEnd && host.follow ? Infinity : this.tick);
    else this.start();
    if (!sameRuns && host.autoplay && !prefersStill()) this.play();
  }

  load(data, sameRuns) {
    const state = sameRuns ? this.board.state : undefined;
    this.board?.destroy();
    this.data = data;
    const { onFork } = this.host;
    this.panes = data.panes.map((pane, index) => new Pane(pane, data.panes, data.kind, onFork && ((question) => this.fork(index, question))));
    this.root.dataset.kind = data.kind;
    this.paneRow.dataset.count = data.panes.length;
    refill(this.paneRow, this.panes.map((pane) => pane.element));
    this.fit();
    if (!sameRuns) this.offerSide(this.host.side ?? BOARDS[data.board].opensSide(data));
    this.useClock(this.clockNamed(sameRuns ? this.clock.name : this.address?.read().clock));
    const named = Number(this.address?.parameters.get("pane")) - 1;
    const shown = sameRuns ? this.shownPane : named in this.panes ? named : 0;
    this.board = new BOARDS[data.board]({ panes: this.panes, side: this.side, player: this, state, shown });
    const go = h("button", { "aria-label": "Go to where they part", onclick: () => this.jump(this.parting) }, "◆ Go", h("span", {}, " to where they part"));
    refill(this.banner, data.parting && [h("span", {}, data.parting.text), go]);
    this.showPane(shown);
  }

  /** Streamlit takes a component off the page without telling it. */
  leave() {
    if (this.leaving.signal.aborted) return;
    this.leaving.abort();
    this.pause();
    this.board.destroy();
  }

  fit() {
    const wasSmall = this.small;
    fit(this.root, this.panes.length);
    this.controls.arrange(this.root.classList.contains("compact"));
    if (this.small !== wasSmall) this.offerSide(this.sideOffered);
  }

  get small() {
    return this.root.matches(".narrow, .flat");
  }

  /** In a small player the panel would crowd out the picture, so there it opens only when the viewer asks for it. */
  offerSide(open) {
    this.sideOffered = open;
    this.showSide(open && !this.small);
  }

  showSide(open) {
    this.root.classList.toggle("no-side", !open);
  }

  toggleSide() {
    this.root.classList.toggle("no-side");
  }

  /** The pane that is shown where there is room for only one. */
  showPane(index) {
    this.shownPane = index;
    const choose = (other) => () => {
      this.showPane(other);
      this.board.activate(other);
      this.go(this.tick);
    };
    // Runs of one method by different models are told apart by who answered.
    const name = ({ title, who }) => (this.data.panes.some((pane) => pane.title === title && pane.who !== who) ? `${title}, ${who}` : title);
    const choice = ({ data }, other) =>
      h("button", { "data-key": `pane ${other}`, title: data.title, "aria-pressed": String(other === index), onclick: choose(other) }, h("span", {}, name(data)));
    refill(this.switcher, this.panes.map(choice));
    this.panes.forEach((pane, other) => pane.element.classList.toggle("shown", other === index));
  }

  /** What a click can pick, as { target: option }. A target is a node's id or a place's name. */
  get pickable() {
    return this.host.pickable ?? {};
  }

  pick(target) {
    if (Object.hasOwn(this.pickable, target) && !this.presses.repeated) this.host.onPick(String(target));
  }

  start() {
    const step = this.address?.read().step ?? NaN;
    this.pause();
    this.go(Number.isNaN(step) ? this.firstTick : step);
  }

  get firstTick() {
    const isPasted = this.data.panes.every((pane) => pane.status === "unchecked" && !pane.questions.length && !pane.imported.length);
    const isAmended = this.data.panes.some((pane) => pane.differences?.wish);
    return this.host.follow || isPasted || isAmended ? Infinity : (this.parting ?? 0);
  }

  /** A lesson moves the player: straight to `step`, or by playing there from `start`. */
  takeCue({ step, start, panel }) {
    this.pause();
    const plays = start != null && start < step && !prefersStill();
    this.go(plays ? start : step);
    if (panel !== undefined) {
      this.offerSide(Boolean(panel));
      this.root.classList.toggle("side-cued", Boolean(panel));
    }
    if (panel in this.board.tabs.views) this.board.tabs.select(panel);
    if (plays) this.play(step, Math.min(MILLISECONDS_A_STEP / 2, MILLISECONDS_A_CUE / (step - start)));
  }

  clockNamed(name) {
    return this.data.clocks.find((clock) => clock.name === name) ?? this.data.clocks[0];
  }

  useClock(clock) {
    this.clock = clock;
    const { panes, parting } = this.data;
    // The phases are those of the pane with most steps.
    const longest = panes.reduce((best, pane, index) => (pane.steps.length > panes[best].steps.length ? index : best), 0);
    const starts = new Map();
    clock.ticks.forEach((steps, tick) => {
      const { phase } = panes[longest].steps[steps[longest]];
      if (!starts.has(phase)) starts.set(phase, tick);
    });
    this.allPhases = [...starts].map(([name, tick]) => ({ name, tick }));
    this.parting = parting ? this.tickOf(parting.pane, parting.step) : null;
  }

  setClock(clock) {
    const shown = this.clock.ticks[this.tick];
    const furthest = shown.indexOf(Math.max(...shown));
    this.useClock(clock);
    this.jump(this.tickOf(furthest, shown[furthest]));
  }

  /** The first tick at which a pane has reached a step. */
  tickOf(pane, step) {
    return this.clock.ticks.findIndex((steps) => steps[pane] >= step);
  }

  /** Go to one pane's step. The first clock shows every step, and another may pass over it. */
  showStep(pane, step) {
    if (!this.clock.ticks.some((steps) => steps[pane] === step)) this.useClock(this.data.clocks[0]);
    this.jump(this.tickOf(pane, step));
  }

  get last() {
    return Math.min(this.clock.ticks.length - 1, this.host.cue?.limit ?? Infinity);
  }

  get phases() {
    return this.allPhases.filter((phase) => phase.tick <= this.last);
  }

  go(tick) {
    this.draw(tick);
    this.remember();
    const shown = this.clock.ticks[this.tick];
    this.host.onStep?.(this.data.clocks[0].ticks.findIndex((steps) => steps.every((step, pane) => step >= shown[pane])));
  }

  remember() {
    const clock = this.clock === this.data.clocks[0] ? null : this.clock.name;
    const pane = this.shownPane ? this.shownPane + 1 : null;
    this.address?.write({ step: this.tick, clock, pane, ...this.board.inAddress });
  }

  draw(wanted) {
    const tick = clamp(wanted, 0, this.last);
    const animate = Math.abs(tick - this.tick) === 1 && !prefersStill();
    const steps = this.clock.ticks[tick];
    this.tick = this.root.dataset.step = tick;
    this.panes.forEach((pane, index) => pane.show(steps[index]));
    this.paneRow.classList.toggle("parted", this.parting !== null && tick >= this.parting);
    this.board.show(steps, animate);
    this.controls.draw();
  }

  jump(tick) {
    this.pause();
    this.go(tick);
  }

  /** The address may be that of other runs, which are yet to arrive. So it is read, and not written. */
  followAddress() {
    if (!this.root.isConnected) return;
    const { step, clock } = this.address.read();
    this.pause();
    this.useClock(this.clockNamed(clock));
    this.draw(Number.isNaN(step) ? this.firstTick : step);
  }

  fork(pane, question) {
    this.jump(this.tick);
    this.address?.flush();
    this.host.onFork(pane, question);
  }

  amend(pane, node) {
    this.jump(this.tick);
    this.address?.flush();
    this.host.onAmend(pane, node);
  }

  playFrom(pane, step) {
    this.showStep(pane, step);
    if (!prefersStill()) this.play();
  }

  play(until = Infinity, pace = MILLISECONDS_A_STEP) {
    const advance = () => {
      if (!this.root.isConnected) return;
      const again = this.host.autoplay && this.tick === this.last;
      this.playing = this.host.autoplay || this.tick + 1 < Math.min(until, this.last);
      this.go(again ? 0 : this.tick + 1);
      if (this.playing) wait();
    };
    const wait = () => (this.timer = setTimeout(advance, pace / this.speed));
    Object.assign(this, { playing: true, until });
    this.controls.draw();
    wait();
  }

  pause() {
    clearTimeout(this.timer);
    this.playing = false;
  }

  /** The next step would replace what the viewer is looking into. A cue plays on, to the step that its page is about. */
  yieldToViewer() {
    if (!this.playing || this.until !== Infinity) return;
    this.pause();
    this.controls.draw();
  }

  toggle() {
    if (this.playing) return this.jump(this.tick);
    this.go(this.tick === this.last ? 0 : this.tick + 1);
    if (this.tick < this.last) this.play();
  }

  save(format) {
    return saveImage(this.root, this.paneRow, `htp-step-${this.tick}`, format);
  }

  key(event) {
    if (!this.root.isConnected) return this.leave();
    const target = event.composedPath()[0];
    const fields = "input, select, textarea, [contenteditable], [role=slider], [role=dialog], [role=grid], [role=listbox]";
    const bracket = ["[", "]"].includes(event.key);
    const ours = target === this.controls.scrubber || (target === this.controls.speed && bracket);
    // Many keyboards type a bracket with Alt or AltGr.
    const modified = event.metaKey || ((event.ctrlKey || event.altKey) && !(bracket && event.altKey));
    if (event.defaultPrevented || modified || (target.closest(fields) && !ours)) return;
    const ticks = this.phases.map((phase) => phase.tick);
    const action = {
      ArrowRight: () => this.jump(this.tick + 1),
      ArrowLeft: () => this.jump(this.tick - 1),
      Home: () => this.jump(0),
      End: () => this.jump(Infinity),
      "]": () => this.jump(ticks.find((tick) => tick > this.tick) ?? Infinity),
      "[": () => this.jump(ticks.findLast((tick) => tick < this.tick) ?? 0),
      " ": target.closest("button, a, summary") ? null : () => this.toggle(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
