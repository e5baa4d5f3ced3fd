// Draws each of the page's graphs with vis-network. Labels are painted on a canvas, and never read as markup.

/** @typedef {"chosen" | "dropped" | "live"} State */
/** @typedef {{ id: string, kind: string, state: State, about: string, x: number, y: number }} GraphNode */
/** @typedef {{ from: string, to: string, state: State }} GraphEdge */
/** @typedef {{ nodes: GraphNode[], edges: GraphEdge[], options: object }} Graph */

const { Network, DataSet } = Reflect.get(window, "vis");
const dark = matchMedia("(prefers-color-scheme: dark)");
const SMALLEST_OPENING_SCALE = 0.3;

/** @param {Element} element */
function looks(element) {
  const style = getComputedStyle(element);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const line = (/** @type {State} */ state) => colour(state === "chosen" ? "blue" : "soft-ink");
  const node = (/** @type {GraphNode} */ { id, kind, state }) => {
    const wash = { divisible: "blue-wash", step: "green-wash" }[kind] ?? "paper";
    const background = kind === "all" ? line(state) : colour(state === "dropped" ? "paper" : wash);
    return {
      id,
      shape: { all: "dot", or: "circle" }[kind] ?? "box",
      size: 8,
      margin: kind === "or" ? 5 : 8,
      borderWidth: kind === "step" ? 0 : state === "chosen" ? 2.5 : 1.3,
      borderWidthSelected: 3.5,
      labelHighlightBold: false,
      color: { background, border: line(state), highlight: { background, border: colour("orange") } },
      font: { size: kind === "or" ? 14 : 17, face: style.fontFamily, color: colour(state === "dropped" ? "soft-ink" : "ink") },
      shapeProperties: { borderDashes: state === "dropped" && [5, 4], borderRadius: kind === "leaf" ? 15 : 6 },
    };
  };
  const edge = (/** @type {GraphEdge} */ { from, to, state }) => ({
    id: `${from} ${to}`,
    width: state === "chosen" ? 2.5 : 1.3,
    dashes: state === "dropped",
    color: { color: line(state), highlight: colour("orange") },
    arrows: { to: { enabled: to.startsWith("n"), scaleFactor: 0.5 } },
  });
  return { node, edge };
}

/**
 * @param {Element} section
 * @param {Graph} graph
 */
function mount(section, graph) {
  const look = looks(section);
  const nodes = new DataSet(graph.nodes.map((node) => ({ ...node, ...look.node(node) })));
  const edges = new DataSet(graph.edges.map((edge) => ({ ...edge, ...look.edge(edge) })));
  const box = section.querySelector(".network");
  const network = new Network(box, { nodes, edges }, graph.options);
  Object.assign(section, { network });
  dark.addEventListener("change", () => {
    const { node, edge } = looks(section);
    nodes.update(graph.nodes.map(node));
    edges.update(graph.edges.map(edge));
  });

  const about = section.querySelector(".about");
  const hint = about?.textContent;
  network.on("click", (/** @type {{ nodes: string[] }} */ { nodes: [id] }) => {
    about?.replaceChildren(id ? nodes.get(id).about : hint);
  });
  /** @type {(id: string) => string[]} */
  const branchOf = (id) => [id, ...network.getConnectedNodes(id, "to").flatMap(branchOf)];
  network.on("dragStart", (/** @type {{ nodes: string[] }} */ { nodes: [id] }) => {
    if (id) network.selectNodes(id.startsWith("e") ? branchOf(id) : [id], false);
  });
  network.on("dragEnd", () => network.unselectAll());

  const setSprings = (/** @type {boolean} */ enabled) => {
    network.setOptions({ physics: { enabled } });
    section.querySelector("[data-action=springs]")?.setAttribute("aria-pressed", String(enabled));
  };
  const fit = () => network.fit({ maxZoomLevel: 1.3 });
  const actions = {
    fit,
    springs: () => setSprings(!section.querySelector("[data-action=springs][aria-pressed=true]")),
    tidy() {
      setSprings(false);
      nodes.update(graph.nodes.map(({ id, x, y }) => ({ id, x, y })));
      fit();
    },
  };
  for (const [name, action] of Object.entries(actions)) {
    section.querySelector(`[data-action=${name}]`)?.addEventListener("click", action);
  }

  // A frame may get its size only after it has loaded. A graph that is too large to read whole opens at its root.
  const open = () => {
    fit();
    if (network.getScale() < SMALLEST_OPENING_SCALE) {
      network.focus(graph.nodes[0].id, { scale: 0.7, offset: { x: 70 - (box?.clientWidth ?? 0) / 2, y: 0 } });
      network.releaseNode();
    }
  };
  const observer = new ResizeObserver(() => {
    network.redraw();
    open();
  });
  if (box) observer.observe(box);
  box?.addEventListener("pointerdown", () => observer.disconnect(), true);
}

const setTheme = () => document.querySelector("main")?.setAttribute("data-theme", dark.matches ? "dark" : "light");
setTheme();
dark.addEventListener("change", setTheme);
/** @type {Graph[]} */
const graphs = JSON.parse(document.getElementById("graphs")?.textContent ?? "[]");
for (const [index, section] of document.querySelectorAll(".graph").entries()) mount(section, graphs[index]);
