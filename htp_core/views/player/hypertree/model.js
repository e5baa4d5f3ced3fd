const MOST_NAMED_CHAINS = 9;

/** One run's hypertree, to be asked how it stood at any step. */
export class TreeModel {
  constructor(pane) {
    this.pane = pane;
    this.nodes = new Map(pane.nodes.map((node) => [node.id, { ...node, out: [] }]));
    this.edges = pane.edges.map((edge, index) => ({
      ...edge,
      index,
      parent: this.nodes.get(edge.parent),
      children: edge.children.map((id) => this.nodes.get(id)),
    }));
    for (const edge of this.edges) edge.parent.out.push(edge);
    for (const node of this.nodes.values()) node.parent = this.nodes.get(node.parent);
    this.root = this.nodes.get(pane.nodes[0].id);
    this.chains = new Map(pane.chains.map((chain) => [chain.id, chain]));
  }

  /** The step of the latest decision, or -1. A repair may decide again. */
  decidedAt(step) {
    return this.pane.steps.findLastIndex((past, index) => index <= step && past.line === "decide" && !past.waiting);
  }

  edgesAt(node, step) {
    const isMade = (edge) => edge.born <= step && !(edge.grown && this.fadeAt(edge, step)?.fate === "repeated");
    return node.out.every(isMade) ? node.out : node.out.filter(isMade);
  }

  /** Why no live hyperchain holds this hyperedge, or nothing if one does. */
  fadeAt(edge, step) {
    return edge.fades.find((fade) => fade.since <= step && step < (fade.until ?? Infinity));
  }

  isFaded(node, step) {
    return node.edge !== null && Boolean(this.fadeAt(this.edges[node.edge], step));
  }

  sizeBelow(node, step) {
    let size = 0;
    for (const edge of this.edgesAt(node, step)) for (const child of edge.children) size += 1 + this.sizeBelow(child, step);
    return size;
  }

  /** The live hyperchains, and those that this very step dropped. */
  chainsAt(step) {
    const shown = (chain) => chain.ended === null || chain.ended > step || (chain.ended === step && chain.fate !== "expanded");
    const byName = (one, other) => one.name.length - other.name.length || (one.name < other.name ? -1 : 1);
    return this.pane.chains.filter((chain) => chain.born <= step && shown(chain)).sort(byName);
  }

  /** A hyperchain's hyperedges, the newest first. */
  edgesOf(chain) {
    const edges = [];
    for (let link = chain; link.parent !== null; link = this.chains.get(link.parent)) edges.push(this.edges[link.edge]);
    return edges;
  }

  /** For each hyperedge, the names of the hyperchains that hold it; nothing where they are too many to help. */
  holdersAt(step) {
    const chains = this.chainsAt(step);
    const holders = new Map();
    if (chains.length < 2 || chains.length > MOST_NAMED_CHAINS) return holders;
    for (const chain of chains) {
      for (const edge of this.edgesOf(chain)) holders.set(edge, [...(holders.get(edge) ?? []), chain.name]);
    }
    return holders;
  }

  /**
   * The step whose call settled a node of the outline, or -1: the one that worked it out, else the one that gave it
   * its branch, else the one that worked out the sub-task that it is part of.
   */
  settledAt(node) {
    const { steps, chains } = this.pane;
    const outline = chains.find((chain) => chain.ended === null);
    const own = steps.findLastIndex((step) => step.line === "guide" && step.node === node.id && !step.waiting);
    if (own >= 0 || !outline) return own;
    for (let link = outline; link.parent !== null; link = this.chains.get(link.parent)) {
      const edge = this.edges[link.edge];
      const at = steps[link.born].line === "expand" ? link.born : edge.born;
      if (edge.parent === node && steps[at].question) return at;
    }
    return this.workedOutAt(node);
  }

  /** The step that last worked out the sub-task which a node is part of, or -1. */
  workedOutAt(node, until = Infinity) {
    if (node.kind === "step") return node.born;
    const above = new Set([...ancestorsOf(node)].map(({ id }) => id));
    const at = this.pane.steps.findLastIndex((step, index) => index <= until && step.line === "guide" && step.edges && above.has(step.node) && !step.waiting);
    return at >= 0 && this.isFaded(node, at) ? -1 : at;
  }

  /** The nodes that a step is about, with the one that its caption names first. */
  focusAt(step) {
    const { node, edges = [], waiting, line, reopened = [] } = this.pane.steps[step];
    const own = this.nodes.has(node) ? [this.nodes.get(node)] : [];
    if (line === "reopen" || line === "amend") own.push(...reopened.map((id) => this.nodes.get(id)));
    const below = (parent) => this.edgesAt(parent, step).filter((edge) => !this.fadeAt(edge, step)).flatMap((edge) => edge.children);
    // A question that waits is about what the node was divided into, too.
    if (waiting) own.push(...own.flatMap(below).flatMap((child) => [child, ...below(child)]));
    return [...own, ...edges.flatMap((index) => [...this.edges[index].children, this.edges[index].parent])];
  }
}

export function* ancestorsOf(node) {
  for (let above = node.parent; above; above = above.parent) yield above;
}
