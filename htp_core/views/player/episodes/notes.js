// The side panel's tabs, each about one pane at one step: { pane, index }.
import { classes, h } from "../dom.js";
import { questionView } from "../tabs.js";
import { percent, roomLabeller, setbacksAt, verdictAt } from "./moment.js";

const softly = (text) => h("p", { class: "soft" }, text);

function truthMark(holds) {
  const [look, title, sign] = { true: ["good", "seen to be true", "✓"], false: ["bad", "seen to be false", "✕"], null: ["soft", "not known yet", "?"] }[holds];
  return h("b", { class: look, title }, sign);
}

export function planNotes({ pane, index }) {
  const step = pane.steps[index];
  const plan = pane.plans[step.plan];
  const setbacks = setbacksAt(pane, index);
  const rejected = setbacks.some((setback) => setback.kind === "rejection" && pane.steps[setback.step].plan === step.plan);
  const action = (text, number) => {
    const holds = number < step.done ? true : number === step.done && rejected ? false : null;
    const current = number === (rejected ? step.done : step.done - 1);
    return h("li", { "aria-current": current && "step" }, holds === null ? h("b", { class: "soft" }, number + 1) : h("b", { class: holds ? "good" : "bad" }, holds ? "✓" : "✕"), text);
  };
  const assumption = (claim) =>
    h("li", {}, truthMark(verdictAt(claim, index)), h("span", {}, claim.text, claim.chance !== null && h("em", {}, ` prior: ${percent(claim.chance)}`)));
  const failure = ({ verdict }) =>
    h("li", {}, h("b", { class: "bad" }, verdict.attempt), h("span", {}, h("strong", {}, verdict.cause), ` (${verdict.meaning}). ${verdict.reason}`));
  const failures = setbacks.filter((setback) => setback.verdict).reverse();
  return [
    plan ? h("ol", { class: "marked" }, plan.actions.map(action)) : softly(step.round ? "This round has no plan so far." : pane.about),
    plan?.assumes.length > 0 && [h("h3", {}, "It assumes"), h("ul", { class: "marked" }, plan.assumes.map(assumption))],
    failures.length > 0 && [h("h3", {}, "Failed attempts"), h("ul", { class: "marked" }, failures.map(failure))],
  ];
}

export function callNotes({ pane, index }) {
  const asked = pane.steps.findLast((step, other) => other <= index && step.question);
  return asked ? questionView(pane, asked.question) : softly("No call has been made so far.");
}

export function pddlNotes({ pane, index }) {
  const count = pane.steps[index].versions;
  if (!count) return softly(pane.strategy.endsWith("formalizer") ? "No PDDL has been written so far." : "Only formalizers write PDDL, for a solver to plan from.");
  const { files, changes, solved, message } = pane.versions[count - 1];
  const line = (text) => h({ "+": "ins", "-": "del" }[text[0]] ?? "span", {}, text);
  const changed = ([name, lines]) => (lines.length ? [h("h4", {}, `Changes to the ${name} file`), h("pre", { class: "diff" }, lines.map(line))] : softly(`The ${name} file is unchanged.`));
  const whole = ([name, text]) => h("details", { open: !changes && name === "problem" }, h("summary", {}, `The ${name} file`), h("pre", {}, text));
  return [
    h("h3", { class: solved ? "good" : "bad" }, `Version ${count}: ${solved ? "✓ the solver found a plan" : "✕ no plan"}`),
    message && h("p", { class: "prose" }, message),
    changes && Object.entries(changes).map(changed),
    Object.entries(files).map(whole),
  ];
}

export function taskNotes({ pane, index, revealed }) {
  return [
    h("p", { class: "prose" }, pane.task),
    revealed && h("p", {}, `The shortest way takes ${pane.hidden.shortest} moves from room to room.`),
    pane.priors.length ? priorList(pane, index) : softly("This agent was given no priors (stated chances of what lies where)."),
    pane.about && softly(`${pane.strategy}: ${pane.about}`),
  ];
}

export function priorList(pane, index) {
  const label = roomLabeller(pane);
  const prior = (claim) => {
    const holds = verdictAt(claim, index);
    const text = `${label(claim.subject)} is ${claim.direction} of ${label(claim.place)}`;
    return h("li", { class: classes({ soft: holds === false }), title: claim.text }, truthMark(holds), h("span", {}, text), h("em", {}, percent(claim.chance)));
  };
  return [
    h("h3", {}, "Priors ", h("small", { class: "soft" }, "stated chances")),
    h("ul", { class: "marked priors" }, pane.priors.toSorted((one, other) => other.chance - one.chance).map(prior)),
  ];
}
