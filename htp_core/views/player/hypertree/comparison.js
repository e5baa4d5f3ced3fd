import { classes, h, refill } from "../dom.js";
import { compared } from "./differences.js";

/** @typedef {import("./differences.js").Twig} Twig */
/** @typedef {import("payload").DrawnChain} Chain */

const MOST_CARDS = 12;
const MOST_UNFOLDED = { roomy: 28, cramped: 8 };
const MOST_ROWS = 60;
const MARKS = { own: ["◆", "not in all of them"], moved: ["↕", "in another place"] };

/** The hyperchains of a step side by side, each as a small tree of its own. */
export class Comparison {
  /**
   * @param {import("./stage.js").Model} model
   * @param {(id: number) => void} light
   * @param {((chain: Chain) => unknown) | null} summary A small picture of what a hyperchain makes of the task.
   */
  constructor(model, light, summary) {
    this.model = model;
    this.light = light;
    this.summary = summary;
    this.mostUnfolded = MOST_UNFOLDED.roomy;
    this.noun = model.pane.divides ? "hyperchain" : "path";
    this.cards = h("div", { class: "chain-cards", tabindex: 0, "aria-label": `The ${this.noun}s side by side` });
    this.key = h("p", { class: "chain-key" });
    this.element = h("div", { class: "comparison" }, this.cards, this.key);
  }

  /**
   * @param {number} step
   * @param {Chain[]} all
   * @param {Chain | null} followed
   * @param {boolean} cramped Whether even a small tree has its common parts folded.
   */
  show(step, all, followed, cramped) {
    this.mostUnfolded = cramped && all.length > 1 ? MOST_UNFOLDED.cramped : MOST_UNFOLDED.roomy;
    const chains = all.filter((chain, index) => index < MOST_CARDS || chain === followed);
    const edges = chains.map((chain) => this.model.edgesOf(chain));
    const trees = compared(this.model.root, edges);
    const cards = chains.map((chain, index) => this.card(chain, trees[index], step, chain === followed));
    refill(this.cards, cards);
    const used = Object.entries(MARKS).filter(([mark]) => this.cards.querySelector(`.${mark}`));
    refill(
      this.key,
      chains.length === 1 && `There is only one ${this.noun} at this step.`,
      used.map(([, [sign, meaning]]) => h("span", {}, h("b", {}, sign), ` ${meaning}`)),
      all.length > chains.length && h("span", {}, `${chains.length} of ${all.length} are shown`),
    );
    const card = followed && cards[chains.indexOf(followed)];
    if (card) this.cards.scrollTop = card.offsetTop - cards[0].offsetTop;
  }

  /**
   * @param {Chain} chain
   * @param {Twig} tree
   * @param {number} step
   * @param {boolean} followed
   */
  card(chain, tree, step, followed) {
    const { steps, divides } = this.model.pane;
    const now = steps[step];
    const rating = now.ratings?.[chain.id];
    const dropped = chain.ended !== null && chain.ended <= step;
    const chosen =
      !dropped &&
      this.model.decidedAt(step) >= 0 &&
      this.model.chainsAt(step).filter((other) => other.ended !== step).length === 1;
    const why = (dropped && chain.why) || rating?.why;
    const heading = h(
      "button",
      {
        "data-key": `card ${chain.name}`,
        title: `Light ${this.noun} ${chain.name}`,
        onclick: () => this.light(chain.id),
      },
      h("b", {}, chain.name),
      dropped
        ? h("em", { class: "bad" }, `✕ ${chain.fate}`)
        : h("em", { class: chosen && "good" }, chosen ? "✓ chosen" : "live"),
      h(
        "small",
        {},
        h("b", {}, (rating?.score ?? chain.score).toFixed(2)),
        rating?.score == null ? "confidence" : "score",
      ),
    );
    const current = followed ? now.node : null;
    return h(
      "section",
      { class: classes("chain-card", { dropped, followed }), "aria-label": `${this.noun} ${chain.name}` },
      heading,
      h("div", { class: "chain-summary" }, this.summary?.(chain)),
      h(
        "ul",
        { class: classes("twigs", { path: !divides }) },
        divides ? smallTree(tree, current, tree.size > this.mostUnfolded) : smallPath(tree, current),
      ),
      h("p", { class: "chain-why" }, why),
    );
  }
}

/**
 * @param {Twig} twig
 * @param {number | null | undefined} current
 */
function label({ node, mark, divided }, current) {
  const look = classes("twig", node.kind, mark ?? {}, {
    open: node.kind === "divisible" && !divided,
    now: node.id === current,
  });
  return h("span", { class: look }, mark && h("b", { title: MARKS[mark][1] }, `${MARKS[mark][0]}\u00a0`), node.label);
}

/**
 * @param {Twig} tree
 * @param {number | null | undefined} current
 * @param {boolean} folds Whether to fold away what all the hyperchains have in common.
 */
function smallTree(tree, current, folds) {
  let rows = MOST_ROWS;
  /** @type {(twig: Twig) => boolean} */
  const matters = (twig) => twig.differs || twig.node.id === current || twig.children.some(matters);
  /** @type {(twig: Twig) => Element} */
  const item = (twig) => {
    rows--;
    const [first, second] = twig.children;
    if (first && !second && first.node.kind !== "divisible" && first.size === 1 && twig !== tree)
      return h("li", { class: "pair" }, label(twig, current), label(first, current));
    const items = [];
    let folded = 0;
    for (const [index, child] of twig.children.entries()) {
      const shown = rows > 0 && (!folds || matters(child) || (twig === tree && !tree.differs));
      if (!shown) folded += child.size;
      if (folded && (shown || index === twig.children.length - 1)) {
        items.push(h("li", { class: "folded" }, `+${folded} ${rows > 0 ? "in common" : "more"}`));
        folded = 0;
      }
      if (shown) items.push(item(child));
    }
    return h("li", {}, label(twig, current), items.length > 0 && h("ul", {}, items));
  };
  return item(tree);
}

/**
 * A path of thoughts is one column, and a long one begins just before it parts from the others.
 * @param {Twig} tree
 * @param {number | null | undefined} current
 */
function smallPath(tree, current) {
  const thoughts = [];
  for (let twig = tree.children[0]; twig; twig = twig.children[0]) thoughts.push(twig);
  const parting = thoughts.findIndex((twig) => twig.mark);
  const skipped = thoughts.length > 4 ? Math.max((parting < 0 ? thoughts.length - 2 : parting) - 1, 0) : 0;
  return [
    h("li", {}, label(tree, current)),
    skipped > 0 && h("li", { class: "folded" }, `+${skipped} in common`),
    thoughts.slice(skipped).map((twig) => h("li", {}, label(twig, current))),
  ];
}
