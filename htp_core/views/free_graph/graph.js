// Draws each of the page's graphs with vis-network. Labels are painted on a canvas, and never read as markup.

/** @typedef {"chosen" | "dropped" | "live"} State */
/** @typedef {{ id: string, kind: string, state: State, about: string, x: number, y: number }} GraphNode */
/** @typedef {{ from: string, to: string, state: State }} GraphEdge */
/** @typedef {{ nodes: GraphNode[], edges: GraphEdge[], options: object }} Graph */

const { Network, DataSet } = Reflect.get(window, "vis");
const dark = matchMedia("(prefers-color-scheme: dark)");
const SCALE = { smallestOpening: 0.3, atRoot: 0.7, most: 1.3 };
const MOST_STRETCH = 3;

/** @param {Element} element */
function looks(element) {
  const style = getComputedStyle(element);
  const colour = (/** @type {string} */ name) => {
    const [light, dark] = style.getPropertyValue(`--${name}`).match(/#\w+/g) ?? [];
    return style.colorScheme === "dark" ? dark : light;
  };
  const line = (/** @type {State} */ state) => colour(state === "chosen" ? "blue" : "soft-ink");
  const node = (/** @type {GraphNode} */ { id, kind, state }) => {
    const wash = { divisible: "blue-wash", step: "green-wash" }[kind] ?? "paper";
    const background = kind === "all" ? line(state) : colour(state === "dropped" ? "paper" : wash);
    return {
      id,
      shape: { all: "dot", or: "circle" }[kind] ?? "box",
      size: 8,
      margin: kind === "or" ? 5 : { top: 6, right: 9, bottom: 6, left: 9 },
      borderWidth: kind === "step" ? 0 : state === "chosen" ? 2.5 : 1.3,
      borderWidthSelected: 3.5,
      labelHighlightBold: false,
      color: { background, border: line(state), highlight: { background, border: colour("orange") } },
      font: {
        size: kind === "or" ? 14 : 17,
        face: style.fontFamily,
        color: colour(state === "dropped" ? "soft-ink" : "ink"),
      },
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
  if (!box) return;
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
  const fit = () => network.moveTo(viewOfAll(network, graph, box));
  const tidy = () => {
    setSprings(false);
    const stretch = stretchFor(graph, box);
    nodes.update(graph.nodes.map(({ id, x, y }) => ({ id, x: x * stretch, y })));
    network.redraw();
    fit();
  };
  const springs = () => setSprings(!section.querySelector("[data-action=springs][aria-pressed=true]"));
  for (const [name, action] of Object.entries({ fit, springs, tidy })) {
    section.querySelector(`[data-action=${name}]`)?.addEventListener("click", action);
  }

  // A frame may get its size only after it has loaded. A graph that is too large to read whole opens at its root.
  const observer = new ResizeObserver(() => {
    if (!box.clientHeight) return;
    network.setSize("100%", "100%");
    tidy();
    if (network.getScale() >= SCALE.smallestOpening) return;
    const position = network.getPosition(graph.nodes[0].id);
    network.moveTo({ position, scale: SCALE.atRoot, offset: { x: 60 - box.clientWidth / 2, y: 0 } });
  });
  observer.observe(box);
  section.addEventListener("pointerdown", () => observer.disconnect(), true);
}

/** @param {number[]} values */
const rangeOf = (values) => [
  values.reduce((one, other) => Math.min(one, other)),
  values.reduce((one, other) => Math.max(one, other)),
];

/**
 * A tall tree is spread across the width that is left over, which keeps its edges apart.
 * @param {Graph} graph
 * @param {Element} box
 */
function stretchFor({ nodes }, box) {
  const [[, right], [, foot]] = [rangeOf(nodes.map(({ x }) => x)), rangeOf(nodes.map(({ y }) => y))];
  const scale = Math.min(Math.max(box.clientHeight / (foot + 40), SCALE.smallestOpening), SCALE.most);
  return Math.min(Math.max((box.clientWidth / scale - 400) / right, 1), MOST_STRETCH);
}

/**
 * vis-network's own fit leaves a wide margin, which costs the type its size.
 * @param {{ getBoundingBox(id: string): { left: number, right: number, top: number, bottom: number } }} network
 * @param {Graph} graph
 * @param {Element} box
 */
function viewOfAll(network, { nodes }, box) {
  const boxes = nodes.map(({ id }) => network.getBoundingBox(id));
  const [left, right] = rangeOf(boxes.flatMap((each) => [each.left, each.right]));
  const [top, bottom] = rangeOf(boxes.flatMap((each) => [each.top, each.bottom]));
  const scale = Math.min((box.clientWidth - 12) / (right - left), (box.clientHeight - 8) / (bottom - top), SCALE.most);
  return { scale, position: { x: (left + right) / 2, y: (top + bottom) / 2 } };
}

const setTheme = () => document.querySelector("main")?.setAttribute("data-theme", dark.matches ? "dark" : "light");
setTheme();
dark.addEventListener("change", setTheme);
/** @type {Graph[]} */
const graphs = JSON.parse(document.getElementById("graphs")?.textContent ?? "[]");
for (const [index, section] of document.querySelectorAll(".graph").entries()) mount(section, graphs[index]);
