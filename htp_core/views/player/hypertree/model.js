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
    this.decidedAt = pane.steps.findIndex((step) => step.line === "decide");
  }

  edgesAt(node, step) {
    return node.out.filter((edge) => edge.born <= step);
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
    for (const edge of node.out) if (edge.born <= step) for (const child of edge.children) size += 1 + this.sizeBelow(child, step);
    return size;
  }

  /** The live hyperchains, and those that this very step dropped. */
  chainsAt(step) {
    const shown = (chain) => chain.ended === null || chain.ended > step || (chain.ended === step && chain.fate !== "expanded");
    const byName = (one, other) => one.name.length - other.name.length || one.name.localeCompare(other.name);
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

  /** The nodes that a step is about. */
  focusAt(step) {
    const { node, edges = [] } = this.pane.steps[step];
    const own = this.nodes.has(node) ? [this.nodes.get(node)] : [];
    return [...own, ...edges.flatMap((index) => [this.edges[index].parent, ...this.edges[index].children])];
  }
}

export function* ancestorsOf(node) {
  for (let above = node.parent; above; above = above.parent) yield above;
}
