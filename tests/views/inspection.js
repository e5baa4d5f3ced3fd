// Steps a player through its runs inside the page, and says what is wrong with each picture.

const TOUCHING = 4;
/** A line of text is taller than its letters. */
const LEADING = 0.2;

const nextFrames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
const isShown = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
const shared = (one, other) => ({
  left: Math.max(one.left, other.left),
  top: Math.max(one.top, other.top),
  right: Math.min(one.right, other.right),
  bottom: Math.min(one.bottom, other.bottom),
});
const hasArea = (box) => box.right - box.left > 1 && box.bottom - box.top > 1;
const isWithin = (box, outer) =>
  box.left > outer.left - 1 && box.right < outer.right + 1 && box.top > outer.top - 1 && box.bottom < outer.bottom + 1;

/** The visible part of each line of text in a picture. */
function labelsOf(picture) {
  const windows = new Map([[picture.parentElement, { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 }]]);
  const windowOf = (element) => {
    if (!windows.has(element)) {
      const outer = windowOf(element.parentElement);
      const inner = element instanceof SVGElement && element.ownerSVGElement;
      const clips = !inner && getComputedStyle(element).overflow !== "visible";
      windows.set(element, clips ? shared(outer, element.getBoundingClientRect()) : outer);
    }
    return windows.get(element);
  };
  const [labels, range] = [[], new Range()];
  const walker = document.createTreeWalker(picture, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    if (!data.trim() || parent.localName === "title" || !isShown(parent)) continue;
    if (picture.matches(".stage") && parent.closest(".tree-view")) continue; // the tree slides beneath its tools
    range.setStart(walker.currentNode, data.length - data.trimStart().length);
    range.setEnd(walker.currentNode, data.trimEnd().length);
    for (const { left, top, right, bottom, height } of range.getClientRects()) {
      const box = shared({ left, right, top: top + height * LEADING, bottom: bottom - height * LEADING }, windowOf(parent));
      if (hasArea(box)) labels.push({ box, node: walker.currentNode, text: data.trim().slice(0, 30) });
    }
  }
  return labels;
}

function* overlaps(picture) {
  const labels = labelsOf(picture);
  for (const [index, one] of labels.entries()) {
    for (const other of labels.slice(0, index)) {
      if (one.node !== other.node && hasArea(shared(one.box, other.box))) yield `overlap: “${other.text}” and “${one.text}”`;
    }
  }
}

/** Goes by the drawn lines: one must leave the parent, meet the next, and that must arrive at the node. */
function* missingLinks(tree, pane) {
  const boxes = new Map();
  for (const drawn of tree.querySelectorAll("[data-node]")) {
    const { e, f } = drawn.transform.baseVal.getItem(0).matrix;
    const { x, y, width, height } = drawn.querySelector("rect").getBBox();
    boxes.set(Number(drawn.dataset.node), { left: e + x, top: f + y, right: e + x + width, bottom: f + y + height });
  }
  const touches = ({ x, y }, box) =>
    x > box.left - TOUCHING && x < box.right + TOUCHING && y > box.top - TOUCHING && y < box.bottom + TOUCHING;
  for (const node of pane.nodes) {
    const [box, parentBox] = [boxes.get(node.id), boxes.get(node.parent)];
    if (!box || node.parent === null) continue;
    const [stem, bracket] = tree.querySelectorAll(`[data-edge="${node.edge}"] > path`);
    const isLinked = () => {
      const [start, end] = [stem.getPointAtLength(0), stem.getPointAtLength(stem.getTotalLength())];
      const arrives = touches(end, box) || bracket.isPointInStroke(new DOMPoint(box.left - 1, (box.top + box.bottom) / 2));
      return (!parentBox || touches(start, parentBox)) && bracket.isPointInStroke(end) && arrives;
    };
    const isDrawn = (path) => path?.getTotalLength() > 0 && isShown(path) && getComputedStyle(path).stroke !== "none";
    if (![stem, bracket].every(isDrawn) || !isLinked()) yield `no link: “${node.label}”`;
  }
}

function* hiddenCurrent(tree, step) {
  if (step.node == null) return;
  const box = tree.querySelector(`.current[data-node="${step.node}"] > rect`)?.getBoundingClientRect();
  const view = shared(tree.getBoundingClientRect(), { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  const covers = [...tree.parentElement.querySelectorAll(".tools > *, .legend, .task-card")].filter(isShown);
  const covered = box && covers.some((cover) => hasArea(shared(box, cover.getBoundingClientRect())));
  if (!box || !isWithin(box, view) || covered) yield `out of view: node ${step.node}`;
}

function* hiddenInSearchTree(view) {
  const box = view.querySelector("[aria-current]")?.getBoundingClientRect();
  if (!box || !isWithin(box, view.getBoundingClientRect())) yield "out of view: the search tree's current node";
}

function* faultsOf(player) {
  const steps = player.clock.ticks[player.tick];
  for (const [index, { data, stage }] of player.panes.entries()) {
    if (!isShown(stage)) continue;
    const step = data.steps[steps[index]];
    const tree = stage.querySelector(".tree-view > .tree");
    if (tree && isShown(tree)) yield* [...missingLinks(tree, data.tree ?? data), ...hiddenCurrent(tree, step), ...overlaps(tree)];
    else if (tree && !data.tree && step.frame === undefined) yield "out of view: the tree";
    const search = stage.querySelector(".search-tree-view");
    if (search && isShown(search)) yield* hiddenInSearchTree(search);
    yield* overlaps(stage);
  }
  for (const chart of player.side.querySelectorAll("svg:has(text)")) if (isShown(chart)) yield* overlaps(chart);
}

window.faultsNow = () => [...faultsOf(document.querySelector("main > div").player)];

window.mountRuns = async (json, host) => {
  const parent = document.createElement("div");
  document.querySelector("main > div")?.player.board.destroy();
  document.querySelector("main").replaceChildren(parent);
  mountPlayer(parent, JSON.parse(json), { styles: playerStyles, dark: false, ...host });
  await nextFrames();
  return parent.player;
};

/** Each fault with the steps at which it shows. Where one pane is shown at a time, each gets its turn. */
window.inspectRuns = async (json, host) => {
  const player = await mountRuns(json, host);
  const watched = () => [...player.root.querySelectorAll(".tree-view, .field, .stage")];
  const sizes = () => watched().flatMap((element) => [element.clientWidth, element.clientHeight]).join();
  const turns = player.root.classList.contains("switching") ? player.panes.length : 1;
  const faults = {};
  let [before, stepped] = [sizes(), 0];
  for (let turn = 0; turn < turns; turn++) {
    player.showPane(turn);
    for (let tick = 0; tick <= player.last; tick++, stepped++) {
      player.go(tick);
      // A picture whose room has changed is drawn again before it is painted. Waiting at every step would be slow.
      if (sizes() !== before) await nextFrames();
      before = sizes();
      for (const fault of new Set(faultsOf(player))) faults[fault] = [...(faults[fault] ?? []), tick];
    }
  }
  return { faults, stepped: stepped / turns };
};
