import { h, svg } from "../dom.js";

const SYMBOLS = {
  agent: "M12 4.5a3.6 3.6 0 1 0 0 7.2a3.6 3.6 0 0 0 0-7.2M5.5 19c0-8 13-8 13 0z",
  prize: "M12 4l2.4 5.2 5.6.6-4.2 3.9 1.2 5.6-5-2.9-5 2.9 1.2-5.6L4 9.8l5.6-.6z",
  target: "M6 22V3M6 4h14l-4 4.5 4 4.5H6",
  surface: "M2 9h20M6 9v11M18 9v11",
  closed: "M4 4h16v16H4zM12 4v16M9 11v2M15 11v2",
  empty: "M5 12a7 7 0 1 0 14 0a7 7 0 1 0-14 0M4 20L20 4",
  cross: "M7 7l10 10M17 7L7 17",
  bubble: "M6 3h12a4 4 0 0 1 4 4v6a4 4 0 0 1-4 4H9l-6 5 1-6a4 4 0 0 1-2-3V7a4 4 0 0 1 4-4M7.5 10h.1M12 10h.1M16.5 10h.1",
  "shut-door": "M12 4v16",
  "open-door": "M6 4h12M6 20h12",
  open: "M7 6h10v12H7zM7 6L2 3v18l5-3M17 6l5-3v18l-5-3",
};

export const symbol = (name) =>
  svg("svg", { class: `symbol ${name}`, viewBox: "0 0 24 24", role: "img", "aria-label": name }, svg("path", { d: SYMBOLS[name] }));

/** The letter that ties a pane to its line in the chart. */
export const paneLetter = (index) => "ABCD"[index];

export const paneBadge = (index) => h("b", { class: `pane-badge series-${index}` }, paneLetter(index));
