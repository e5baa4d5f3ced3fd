import { h } from "../dom.js";
import { symbol } from "./symbols.js";

const treeSigns = (swatch) => [
  [swatch("of-tree doing"), "current leaf"],
  [swatch("of-tree or", "or"), "alternatives"],
  [swatch("of-tree pursued"), "acted on"],
  [h("b", { class: "of-tree good" }, "✓"), "done"],
  [h("s", { class: "of-tree" }, "pruned")],
];

/** The legend under the panes, for the worlds that they show. `toggle` is the switch that reveals, if there is one. */
export function mapKey(panes, toggle) {
  const some = (test) => panes.some(test);
  const [house, grid, room] = ["house", "grid", "room"].map((floor) => some((pane) => pane.floor === floor));
  const [told, doors] = [some((pane) => !pane.observed), some((pane) => pane.observed && pane.floor === "grid")];
  const swatch = (look, text = "") => h("i", { class: `swatch ${look}` }, text);
  const entries = [
    [symbol("agent"), "agent"],
    [symbol("prize"), house || room ? "object" : "coin"],
    (house || room) && [symbol("target"), "target"],
    [swatch("walked"), room ? "visited" : "walked"],
    [swatch("seen"), room ? "not visited" : "seen"],
    grid && [swatch("walled"), "wall"],
    doors && [symbol("shut-door"), "closed door"],
    doors && [symbol("open-door"), "open door"],
    doors && [swatch("unknown", "?"), "unknown room"],
    house && [symbol("surface"), "surface"],
    (house || room) && [house ? symbol("closed") : swatch("shut", symbol("closed")), "closed"],
    (house || room) && [symbol("open"), "open"],
    room && [symbol("empty"), "empty"],
    room && [h("span", { class: "dots" }, h("i"), h("i"), h("i")), "things in it"],
    some((pane) => !pane.imported.length || pane.plans.length) && [swatch("planned"), "plan"],
    some((pane) => !pane.imported.length) && [swatch("assumed", "?"), "assumed"],
    some((pane) => pane.priors.length) && [h("b", { class: "chance" }, "%"), "prior"],
    [h("b", { class: "setback" }, "✕"), told ? "rejected" : "refused"],
    // A low tree has no room for its own legend.
    ...(some((pane) => pane.tree?.guesses) ? treeSigns(swatch) : []),
    some((pane) => pane.loops.length) && [swatch("circling"), "loop"],
    some((pane) => pane.floor === "grid" && !pane.observed) && [h("b", { class: "setback mismatch" }, "≠"), "direction mismatch"],
  ];
  const mixed = new Set(panes.map((pane) => pane.problem)).size > 1;
  return h(
    "div",
    { class: "map-key" },
    mixed && h("p", { class: "notice" }, "These runs are of different problems: each has its own map, and their counts do not compare."),
    h("ul", { "aria-label": "Legend" }, entries.map((entry) => entry && h("li", {}, entry))),
    toggle,
  );
}
