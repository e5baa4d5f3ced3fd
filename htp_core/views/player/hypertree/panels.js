// The side panel's tabs. Each takes the run that the panel is about: { pane, model, step, state } and its actions.
import { classes, h } from "../dom.js";
import { questionView } from "../tabs.js";

const MOST_CHAINS = 40;
const MOST_OUTLINE_LINES = 500;
const LOOP_LINES = ["prune", "select", "expand"];

export function methodPanel(run) {
  const { pane, model, step } = run;
  const loops = pane.method.some(([key]) => key === "prune");
  const line = ([key, text]) =>
    h("li", { class: classes({ indented: (loops && LOOP_LINES.includes(key)) || text.startsWith("  ") }), "aria-current": key === pane.steps[step].line && "step" }, text);
  const chains = model.chainsAt(step);
  return [
    h("ol", { class: "method" }, pane.method.map(line)),
    loops && [
      h("h3", {}, pane.divides ? "Hyperchains " : "Paths ", h("small", { class: "soft" }, "click one to light it")),
      h("ul", { class: "chains" }, chains.slice(0, MOST_CHAINS).map((chain) => h("li", {}, chainButton(run, chain)))),
      chains.length > MOST_CHAINS && h("p", { class: "soft" }, `and ${chains.length - MOST_CHAINS} more`),
    ],
  ];
}

function chainButton({ pane, model, step, state, light }, chain) {
  const rating = pane.steps[step].ratings?.[chain.id];
  const dropped = chain.ended === step;
  // What sets it apart: its choices at the nodes that have alternatives.
  const choice = (edge) => {
    const children = edge.children.map((child) => child.label).join(", ");
    return edge.parent === model.root || !pane.divides ? children : `${edge.parent.label}: ${children}`;
  };
  const choices = model.edgesOf(chain).filter((edge) => model.edgesAt(edge.parent, step).filter((other) => !other.grown).length > 1);
  const about = (dropped ? chain.why : rating?.why) || choices.slice(0, 3).map(choice).join(" · ") || "no alternatives so far";
  const judged = rating?.score != null;
  return h(
    "button",
    { class: classes({ dropped }), "data-key": `chain ${chain.name}`, "aria-pressed": String(state.chain === chain.id), title: about, onclick: () => light(chain.id) },
    h("b", {}, chain.name),
    h("span", {}, dropped && h("em", { class: "bad" }, `✕ ${chain.fate} `), about),
    h("small", {}, h("b", {}, (judged ? rating.score : chain.score).toFixed(2)), judged ? "score" : "confidence"),
  );
}

export function detailsPanel({ pane, model, step, state, part, amendable, amend }) {
  if (part) return partDetails(pane, part);
  const node = model.nodes.get(state.selected);
  if (!node || node.born > step) {
    const { question, note } = pane.steps[step];
    if (pane.bare) return pane.questions.length ? questionView(pane, 1) : h("p", { class: "soft" }, "Its file holds the plan, and no prompt or reply.");
    if (pane.imported.length) return [note && h("p", { class: "prose" }, note), h("p", { class: "soft" }, "Click a node for its part of the working."), wholeWorking(pane)];
    const hint = h("p", { class: "soft" }, pane.diagram ? "Click a part of the picture for more about it." : "Click a node for its rule, prompt and reply.");
    return [note && h("p", { class: "prose" }, note), question ? questionView(pane, question) : h("p", {}, "This step took no call."), hint];
  }
  const worked = model.workedOutAt(node, step);
  const concerns = (past, index) => !past.waiting && (past.node === node.id || index === node.born || index === worked);
  const about = pane.steps.slice(0, step + 1).filter(concerns);
  const subtask = worked >= 0 && worked <= step && model.nodes.get(pane.steps[worked].node);
  const made = model.edges[node.edge];
  const fade = made && model.fadeAt(made, step);
  const rules = (title, texts) => texts.length > 0 && [h("h4", {}, title), texts.map((text) => h("pre", {}, text))];
  const questions = [...new Set(about.map((past) => past.question).filter(Boolean))];
  return [
    h("h3", {}, node.label),
    amendable.has(node.id) && h("button", { class: "amend", "data-key": "amend", onclick: () => amend(node.id) }, node.parent ? "Amend this part of the plan" : "Amend the whole plan"),
    fade && h("p", { class: "bad" }, `✕ ${fade.fate}${fade.why && `: ${fade.why}`}`),
    subtask && h("p", { class: "soft" }, `Worked out as part of “${subtask.label}”:`),
    about.map((past) => past.note && h("p", { class: "prose" }, past.note)),
    rules("Made by the rule", made?.rule ? [made.rule] : []),
    rules("Divided by the rule", [...new Set(model.edgesAt(node, step).map((edge) => edge.rule).filter(Boolean))]),
    pane.imported.length ? wholeWorking(pane) : questions.length ? questions.reverse().map((number) => questionView(pane, number)) : h("p", { class: "soft" }, "No call has been about it so far."),
  ];
}

function partDetails(pane, { title, content, questions = [] }) {
  const numbers = [...new Set(questions)].map((id) => pane.diagram.questions.indexOf(id) + 1).filter(Boolean);
  return [h("h3", {}, title), content, numbers.map((number) => questionView(pane, number))];
}

const wholeWorking = (pane) => h("details", {}, h("summary", {}, "The whole working, as the file has it"), h("pre", {}, pane.questions[0]?.tries[0]?.reply));

/** The tree as indented text, which is also the keyboard's way to any node. A large one is folded like the picture. */
export function outlinePanel({ pane, model, step, showNode, fold, isOpen }) {
  if (pane.bare) return h("p", { class: "soft" }, "Its file holds a plan, and no outline.");
  if (pane.diagram) return h("p", { class: "soft" }, "This method builds no outline.");
  let left = MOST_OUTLINE_LINES;
  const fits = model.sizeBelow(model.root, step) < left;
  const branch = (edge, number, count) => {
    const fade = model.fadeAt(edge, step);
    const children = edge.children.map(item);
    if (edge.grown || (count === 1 && !fade)) return children;
    const title = `alternative ${number} of ${count}${fade ? ` (${fade.fate})` : ""}`;
    return h("li", { class: classes({ faded: fade }) }, h("em", {}, title), h("ul", {}, children));
  };
  const item = (node) => {
    if (left-- <= 0) return left === -1 && h("li", { class: "soft" }, "… use Find a node for the rest");
    const edges = model.edgesAt(node, step);
    const count = edges.filter((edge) => !edge.grown).length;
    const action = isOpen(node) ? "Fold" : "Unfold";
    return h(
      "li",
      {},
      h("button", { "data-key": `node ${node.id}`, "aria-current": node.id === pane.steps[step].node && "step", onclick: () => showNode(node) }, node.kind === "step" ? node.label : `[${node.label}]`),
      edges.length > 0 && [
        h("button", { class: "soft", "data-key": `fold ${node.id}`, title: `${action} in the picture`, "aria-label": `${action} ${node.label}`, onclick: () => fold(node) }, isOpen(node) ? "⊟" : "⊞"),
        (fits || isOpen(node) || node === model.root) && h("ul", {}, edges.map((edge, index) => branch(edge, index + 1, count))),
      ],
    );
  };
  return h("ul", { class: "outline" }, item(model.root));
}

export function planPanel({ pane, model, step, showNode }) {
  const now = pane.steps[step];
  if (now.frame === undefined) return h("p", { class: "soft" }, pane.plan ? "The plan is written in the last phase." : "This run has no plan.");
  const mark = ({ passed }) => h("b", { class: passed ? "good" : passed === false ? "bad" : "soft" }, passed ? "✓" : passed === false ? "✕" : "–");
  // A leaf such as "cost" says little without the node above it.
  const name = (node) => (node.kind === "leaf" && node.parent && !pane.imported.length ? `${node.parent.label} › ${node.label}` : node.label);
  const link = ({ node, at }) => h("button", { title: `Show it in the hypertree${pane.imported.length ? "" : `, at question ${pane.steps[at].question}`}`, onclick: () => showNode(node, at) }, name(node));
  // A node that only a fixed rule touched decided nothing.
  const deciders = ({ nodes, passed }) => {
    const known = nodes.map((id) => model.nodes.get(id)).filter(Boolean);
    const links = known.map((node) => ({ node, at: model.settledAt(node) })).filter(({ at }) => at >= 0).map(link);
    return links.length > 0 && h("details", { open: passed === false }, h("summary", { class: "soft" }, "Where it was decided"), links);
  };
  const check = (one) =>
    h("li", {}, mark(one), h("div", {}, h("strong", {}, one.name), one.detail && h("p", {}, one.detail), one.warning && h("p", { class: "warning" }, `Warning: ${one.warning}`), deciders(one)));
  const reached = pane.verdict?.checks.filter(({ name }) => now.checked || now.failing?.includes(name)) ?? [];
  const checks = reached.toSorted((one, other) => (other.passed === false) - (one.passed === false));
  const imported = pane.imported.length > 0;

  const frames = pane.picture?.frames;
  const action = (frame, index) => h("li", { class: classes({ bad: frame.fault }), "aria-current": index + 1 === now.frame && "step", "data-follow": index + 1 === now.frame && !now.checked }, `${index + 1}. ${frame.action}`);
  const text = h("details", { open: !frames && !now.checked && !imported && !pane.formatted }, h("summary", {}, pane.bare && frames ? "The plan as it was checked" : "The plan as written"), h("pre", {}, pane.plan));
  return [
    now.checked && h("h3", { class: pane.status }, pane.verdict.summary),
    checks.length > 0 && h("ul", { class: "checks" }, checks.map(check)),
    frames && h("ol", { class: "method" }, frames.slice(1).map(action)),
    imported && !frames && !now.checked && [h("h4", {}, "The task"), h("p", { class: "prose" }, pane.task)],
    pane.formatted && [h("h4", {}, "The task"), h("p", { class: "prose" }, pane.task)],
    pane.plan && text,
  ];
}

export const taskPanel = ({ pane }) => [
  h("p", { class: "prose" }, pane.task),
  pane.library && h("details", {}, h("summary", {}, "The rule library"), h("pre", {}, pane.library)),
];
