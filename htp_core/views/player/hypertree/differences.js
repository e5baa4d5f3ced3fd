// Hyperchains as separate trees, compared by their labels: two branches may hold the same sub-goals in another order.

/**
 * @typedef {{ id: number, label: string, kind: string }} TreeNode
 * @typedef {{ parent: TreeNode, children: TreeNode[] }} TreeEdge
 */

/**
 * @typedef {object} Twig A node as one hyperchain has it.
 * @property {TreeNode} node
 * @property {Twig[]} children
 * @property {boolean} divided
 * @property {"own" | "moved" | null} mark Some other hyperchain lacks it, or has it elsewhere among its siblings.
 * @property {boolean} differs Whether it or anything below it has a mark.
 * @property {number} size
 */

/**
 * @param {TreeNode} root
 * @param {TreeEdge[][]} chains The hyperedges of each.
 * @returns {Twig[]}
 */
export function compared(root, chains) {
  /** @type {Map<string, number>} */
  const paths = new Map();
  /** @type {Map<number, { twig: Twig, place: number }[]>} */
  const holders = new Map();
  const trees = chains.map((edges) => {
    const below = new Map(edges.map((edge) => [edge.parent, edge.children]));
    /** @type {(node: TreeNode, name: string, place: number) => Twig} */
    const grow = (node, name, place) => {
      const path = paths.get(name) ?? paths.size;
      paths.set(name, path);
      /** @type {Map<string, number>} */
      const seen = new Map();
      const children = (below.get(node) ?? []).map((child, index) => {
        const label = child.label.toLowerCase();
        seen.set(label, (seen.get(label) ?? 0) + 1);
        return grow(child, `${path} ${seen.get(label)} ${label}`, index);
      });
      const size = children.reduce((sum, child) => sum + child.size, 1);
      const twig = { node, children, divided: below.has(node), mark: null, differs: false, size };
      holders.set(path, [...(holders.get(path) ?? []), { twig, place }]);
      return twig;
    };
    return grow(root, "", 0);
  });
  for (const alike of holders.values()) {
    const moved = alike.some(({ place }) => place !== alike[0].place);
    for (const { twig } of alike) twig.mark = alike.length < chains.length ? "own" : moved ? "moved" : null;
  }
  trees.forEach(noteDifferences);
  return trees;
}

/** @param {Twig} twig */
function noteDifferences(twig) {
  twig.children.forEach(noteDifferences);
  twig.differs = twig.mark !== null || twig.children.some((child) => child.differs);
}
