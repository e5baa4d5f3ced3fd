// A small drawing for each kind of receptacle. A kind that is not listed is drawn as a plain box.
import { svg } from "../dom.js";

const DRAWINGS = {
  cabinet: "M4 4h16v16H4zM12 4v16M9 11v2M15 11v2",
  drawer: "M3 8h18v9H3zM10 12.5h4",
  dresser: "M4 4h16v14H4zM4 11h16M11 7.5h2M11 14.5h2M6 18v3M18 18v3",
  shelf: "M4 3v18M20 3v18M4 10h16M4 18h16M8 10V5M11 10V6M16 18v-5",
  countertop: "M2 8h20M4 8v12h16V8M4 12h16",
  "diningtable coffeetable sidetable tvstand": "M2 8h20M6 8L4 20M18 8l2 12M6 12h12",
  desk: "M2 7h20M4 7v13M13 7v13h7V7M13 13h7",
  fridge: "M6 2h12v20H6zM6 10h12M9 5.5v1.5M9 13v3",
  microwave: "M2 6h20v13H2zM5.5 9.5h9v6h-9zM18.5 10v1M18.5 14v1",
  stoveburner: "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  toaster: "M3 20v-7a3 3 0 0 1 3-3h12a3 3 0 0 1 3 3v7zM8 10V5h8v5M16 14v2",
  coffeemachine: "M19 3H5v5h10v10H5v3h14zM7 12h4v3H7z",
  sinkbasin: "M2 13h20M4 13c0 9 16 9 16 0M10 13V6a3 3 0 0 1 6 0v1",
  bathtubbasin: "M2 12h20M3 12c0 9 18 9 18 0M6 12V5a2 2 0 0 1 4 0M7 19l-1 2M17 19l1 2",
  toilet: "M5 12V3h5v9M4 12h16c0 4-3 5-5 6v3H8v-4c-3-1-4-3-4-5",
  garbagecan: "M4 6h16M10 3h4M6 6l1 15h10l1-15M10 10v7M14 10v7",
  laundryhamper: "M3 7h18l-3 14H6zM5 14h14M10 7v14M14 7v14",
  bed: "M2 6v14M2 17h20v3M22 17v-5H10v5M5 13h2",
  "sofa armchair": "M5 11V6h14v5M2 11h4v4h12v-4h4v8H2z",
  ottoman: "M3 12a3 3 0 0 1 3-3h12a3 3 0 0 1 3 3v4H3zM6 16v4M18 16v4",
  safe: "M3 4h18v16H3zM9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0M18 10v4",
  cart: "M4 4v13h16V4M4 9h16M7 20.5h.1M17 20.5h.1",
  "towelholder handtowelholder": "M2 6h20M7 6v14h10V6M7 16h10",
  toiletpaperhanger: "M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0M10 10h.1M10 4h4a6 6 0 0 1 6 6v11h-4V10",
};
const BY_KIND = new Map(Object.entries(DRAWINGS).flatMap(([kinds, d]) => kinds.split(" ").map((kind) => [kind, d])));

/**
 * Such as "mug" for "mug 2".
 * @param {string} name
 */
export const kindOf = (name) => name.replace(/ \d+$/, "");

/** @param {string} kind */
export function drawingOf(kind) {
  const path = svg("path", { d: BY_KIND.get(kind) ?? "M4 7h16v13H4zM4 11h16" });
  return svg("svg", { class: "symbol drawn-kind", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}
