import { registerBoard } from "../boards.js";
import { DiagramStage } from "../diagrams/stage.js";
import { refill } from "../dom.js";
import { Tabs } from "../tabs.js";
import { TreeModel } from "./model.js";
import { detailsPanel, methodPanel, outlinePanel, planPanel, taskPanel } from "./panels.js";
import { PlanStage } from "./plan.js";
import { SearchStage, TaskStage } from "./stage.js";
import { TreeView } from "./tree.js";

/** Planning runs: the search on each stage until the plan's picture takes over, and a panel about the one last clicked. */
class HypertreeBoard {
  static opensSide = (data) => data.panes.length === 1 && !data.panes[0].differences?.wish;

  constructor({ panes, side, player, state, shown: first }) {
    this.player = player;
    player.root.classList.toggle("amending", this.amending !== null);
    this.active = state?.active ?? first;
    const shown = state?.shown ?? player.address?.parameters.get("show")?.split(".");
    const plans = state?.plans ?? player.address?.parameters.get("plan")?.split(".");
    this.runs = panes.map(({ data, stage, element }, index) => {
      const model = new TreeModel(data);
      const view = new TreeView(model, (node) => this.click(node), state?.views[index]);
      const amendable = new Set(player.host.onAmend ? data.amendable : []);
      const actions = {
        light: (id) => this.light(index, id),
        onSwitch: () => player.remember(),
        replay: (step) => player.playFrom(index, step),
        amend: amendable.size > 0 && this.amending === null && (() => player.amend(index, model.root.id)),
      };
      const picture = data.plan === null ? null : new PlanStage(data, actions, { alone: panes.length === 1, chosen: plans?.[index] });
      const own = data.diagram && new DiagramStage(data, { inspect: (part) => this.inspect(index, part) });
      const search = own || (data.bare ? new TaskStage(data) : new SearchStage(model, view, actions, shown?.[index]));
      refill(stage, search.element, picture?.element);
      search.watch(stage);
      for (const type of ["pointerdown", "focusin"]) element.addEventListener(type, () => this.activate(index));
      return { pane: data, model, view, search, picture, element, amendable };
    });
    const panels = { Method: methodPanel, Details: detailsPanel, Outline: outlinePanel, Plan: planPanel, Task: taskPanel };
    if (panes.every(({ data }) => data.diagram)) delete panels.Outline;
    this.tabs = new Tabs(side, Object.fromEntries(Object.entries(panels).map(([name, draw]) => [name, () => draw(this.subject)])));
    this.tabs.open = state?.tab ?? this.firstTab;
  }

  /** The tab that is open until the plan is written. An imported run has no algorithm of ours to follow. */
  get firstTab() {
    const { pane } = this.runs[this.active];
    return pane.bare ? "Task" : pane.imported.length ? "Details" : "Method";
  }

  /** The node that is being amended, on the page that asks what should change. */
  get amending() {
    return this.player.host.amending ?? null;
  }

  get state() {
    const [views, shown] = [this.runs.map((run) => run.view.state), this.runs.map((run) => run.search.view)];
    return { active: this.active, tab: this.tabs.open, views, shown, plans: this.runs.map((run) => run.picture?.chosen ?? "") };
  }

  /** The address holds each pane's view, unless all show their trees. */
  get inAddress() {
    const { shown, plans } = this.state;
    return { show: shown.every((view) => view === "tree") ? null : shown.join("."), plan: plans.some(Boolean) ? plans.join(".") : null };
  }

  /** The active run, as the panels need it. */
  get subject() {
    const { pane, model, view, step, part, amendable } = this.runs[this.active];
    return {
      pane,
      part,
      model,
      step,
      state: view.state,
      isOpen: (node) => Boolean(view.tree?.isOpen(node)),
      fold: (node) => {
        view.toggleFold(node);
        this.tabs.draw();
      },
      light: (id) => this.light(this.active, id),
      showNode: (node, at) => this.showNode(node, at),
      amendable,
      amend: (id) => this.player.amend(this.active, id),
    };
  }

  show(steps, animate) {
    this.runs.forEach((run, index) => {
      const step = steps[index];
      const planned = run.pane.steps[step].frame !== undefined;
      if (run.step !== undefined && step !== run.step) Object.assign(run.view.state, { chain: null, selected: null });
      if (step !== run.step) run.part = null;
      if (index === this.active && planned !== Boolean(run.planned)) this.followPhase(planned);
      Object.assign(run, { step, planned });
      run.search.element.hidden = planned;
      if (run.picture) run.picture.element.hidden = !planned;
      run.view.pickable = this.player.pickable;
      const amended = !planned && run.pane.steps[step + 1]?.frame !== undefined && run.model.nodes.get(this.amending);
      run.view.state.amended = amended?.id;
      if (planned) run.picture.show(run.pane.steps[step]);
      else run.search.show(step, animate);
      if (amended) this.markAmended(index, amended);
    });
    this.activate(this.active);
  }

  markAmended(index, node) {
    const { view, amendable } = this.runs[index];
    if (amendable.size < 2) return;
    const what = node.parent ? `“${node.label}” is to change. Click another node` : "The whole plan is to change. Click a node";
    this.player.panes[index].caption.textContent = `${what} to amend that instead.`;
    view.reveal(node);
  }

  light(index, id) {
    const { view, search, step } = this.runs[index];
    view.state.chain = view.state.chain === id ? null : id;
    search.show(step, false);
    this.tabs.draw();
  }

  followPhase(planned) {
    const [from, to] = planned ? [this.firstTab, "Plan"] : ["Plan", this.firstTab];
    if (this.tabs.open === from) this.tabs.open = to;
  }

  activate(index) {
    this.active = index;
    this.runs.forEach((run, other) => run.element.classList.toggle("active", this.runs.length > 1 && other === index));
    this.tabs.draw();
  }

  /** A click answers the open question if the node is one of its options. */
  click(node) {
    if (node && node.id in this.runs[this.active].view.pickable) this.player.pick(String(node.id));
    else if (this.amending === null || !this.runs[this.active].amendable.has(node?.id)) this.select(node);
    else this.player.amend(this.active, node.id);
  }

  select(node) {
    const { view } = this.runs[this.active];
    view.state.selected = node?.id ?? null;
    view.redraw(false);
    if (!node) return this.tabs.draw();
    this.player.root.classList.remove("no-side");
    this.tabs.select("Details");
  }

  /** A click in a diagram. */
  inspect(index, part) {
    this.runs[index].part = part;
    this.activate(index);
    this.player.root.classList.remove("no-side");
    this.tabs.select("Details");
  }

  /** From a check or a line of the outline to the node in the picture, at the step `at` if one is given. */
  showNode(node, at) {
    const { pane, view, planned } = this.runs[this.active];
    const lastWithTree = pane.steps.findLastIndex((step) => step.frame === undefined);
    if (planned) this.player.jump(this.player.tickOf(this.active, at ?? lastWithTree));
    this.runs[this.active].search.switchTo("tree");
    view.reveal(node);
    this.select(node);
    this.tabs.body.focus();
  }

  destroy() {
    for (const part of this.runs.flatMap((run) => [run.view, run.search, run.picture])) part?.destroy?.();
  }
}

registerBoard("hypertree", HypertreeBoard);
