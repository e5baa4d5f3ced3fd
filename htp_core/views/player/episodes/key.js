import { h } from "../dom.js";
import { symbol } from "./symbols.js";

/** The legend under the panes, for the worlds that they show. `toggle` is the switch that reveals, if there is one. */
export function mapKey(panes, toggle) {
  const [house, grid] = [panes.some((pane) => pane.floor === "house"), panes.some((pane) => pane.floor === "grid")];
  const swatch = (look, text = "") => h("i", { class: `swatch ${look}` }, text);
  const entries = [
    [symbol("agent"), "agent"],
    [symbol("prize"), house ? "object" : "coin"],
    house && [symbol("target"), "target"],
    [swatch("walked"), "walked"],
    [swatch("seen"), "seen"],
    grid && [swatch("walled"), "wall"],
    house && [symbol("surface"), "surface"],
    house && [symbol("closed"), "closed"],
    house && [symbol("open"), "open"],
    [swatch("planned"), "plan"],
    [swatch("assumed", "?"), "assumed"],
    panes.some((pane) => pane.priors.length) && [h("b", { class: "chance" }, "%"), "prior"],
    [h("b", { class: "setback" }, "✕"), "rejected"],
    grid && [h("b", { class: "setback mismatch" }, "≠"), "direction mismatch"],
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
