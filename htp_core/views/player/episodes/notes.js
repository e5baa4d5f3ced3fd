// The side panel's tabs, each about one pane at one step: { pane, index }.
import { classes, h } from "../dom.js";
import { noQuestion, questionView } from "../tabs.js";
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
  // A rejected action is the first that is not done; a mismatch is the last that is.
  const signs = new Map();
  for (const setback of setbacks) {
    const then = pane.steps[setback.step];
    if (then.plan === step.plan && setback.kind === "rejection") signs.set(then.done, "✕");
    if (then.plan === step.plan && setback.kind === "mismatch") signs.set(then.done - 1, "≠");
  }
  const current = signs.has(step.done) ? step.done : step.done - 1;
  const action = (text, number) => {
    const [look, sign] = signs.has(number) ? ["bad", signs.get(number)] : number < step.done ? ["good", "✓"] : ["soft", number + 1];
    return h("li", { "aria-current": number === current && "step" }, h("b", { class: look }, sign), text);
  };
  const assumption = (claim) =>
    h("li", {}, truthMark(verdictAt(claim, index)), h("span", {}, claim.text, claim.chance !== null && h("em", {}, ` prior: ${percent(claim.chance)}`)));
  const failure = ({ verdict }) =>
    h("li", {}, h("b", { class: "bad" }, verdict.attempt), h("span", {}, verdict.cause && [h("strong", {}, verdict.cause), ` (${verdict.meaning}). `], verdict.reason));
  const failures = setbacks.filter((setback) => setback.verdict).reverse();
  return [
    plan ? h("ol", { class: "marked" }, plan.actions.map(action)) : softly(step.round ? "This round has no plan so far." : pane.about || "No plan is recorded so far."),
    plan?.assumes.length > 0 && [h("h3", {}, "It assumes"), h("ul", { class: "marked" }, plan.assumes.map(assumption))],
    failures.length > 0 && [h("h3", {}, "Failed attempts"), h("ul", { class: "marked" }, failures.map(failure))],
  ];
}

export function callNotes({ pane, index }) {
  const asked = pane.steps.findLast((step, other) => other <= index && step.question);
  const inferred = pane.callsAre === "inferred" && softly("The log does not mark its calls. They are inferred.");
  return asked ? [inferred, questionView(pane, asked.question)] : noQuestion(pane);
}

export const writesPddl = (pane) => pane.strategy.endsWith("formalizer") || pane.versions.length > 0;

/** What is new in a version: its changes, or the problem file of the first. */
export function pddlChanges({ files, changes, solved, message }) {
  const news = changes ? Object.entries(changes).map(changedFile) : [h("h4", {}, "The problem file"), h("pre", {}, files.problem)];
  return [!solved && message && h("p", { class: "prose" }, message), news];
}

function changedFile([name, lines]) {
  const line = (text) => h({ "+": "ins", "-": "del" }[text[0]] ?? "span", {}, text);
  return lines.length ? [h("h4", {}, `Changes to the ${name} file`), h("pre", { class: "diff" }, lines.map(line))] : softly(`The ${name} file is unchanged.`);
}

export function pddlNotes({ pane, index }) {
  const count = pane.steps[index].versions;
  if (!count) return softly(writesPddl(pane) ? "No PDDL has been written so far." : "Only formalizers write PDDL, for a solver to plan from.");
  const { files, changes, solved, message } = pane.versions[count - 1];
  const whole = ([name, text]) => h("details", { open: !changes && name === "problem" }, h("summary", {}, `The ${name} file`), h("pre", {}, text));
  return [
    h("h3", { class: solved ? "good" : "bad" }, `Version ${count}: ${solved ? "✓ the solver found a plan" : "✕ no plan"}`),
    message && h("p", { class: "prose" }, message),
    changes && Object.entries(changes).map(changedFile),
    Object.entries(files).map(whole),
  ];
}

export function taskNotes({ pane, index, revealed }) {
  return [
    h("p", { class: "prose" }, pane.task),
    revealed && pane.floor !== "room" && pane.hidden.shortest !== null && h("p", {}, `The shortest way takes ${pane.hidden.shortest} moves from room to room.`),
    pane.imported.map(softly),
    pane.priors.length ? priorList(pane, index) : !pane.observed && softly("This agent was given no priors (stated chances of what lies where)."),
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
