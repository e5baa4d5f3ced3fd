// Failed attempts against API calls, for all panes. The axes grow with the runs, so they do not tell how those end.
import { clamp, classes, h, svg } from "../dom.js";
import { paneLetter } from "./symbols.js";

const PLOT = { width: 290, height: 212, left: 28, right: 274, top: 58, bottom: 166 };
const LABEL_HEIGHT = 19;
const LETTER_WIDTH = 9;
const LONGEST_NAME = 22;

/** A run whose calls are unknown at its step is named under the chart, and is not drawn. */
export function costChart(all, steps) {
  const lines = all.map((pane, index) => ({ pane, index, step: steps[index] }));
  const { drawn = [], unknown = [] } = Object.groupBy(lines, ({ pane, step }) => (pane.steps[step].calls === null ? "unknown" : "drawn"));
  const letters = (some) => some.map(({ index }) => paneLetter(index)).join(", ");
  const inferred = drawn.filter(({ pane }) => pane.callsAre === "inferred");
  const notes = [
    inferred.length > 0 && inferred.length < drawn.length && `Dashed (${letters(inferred)}): calls are inferred. `,
    unknown.length > 0 && (drawn.length ? `Not drawn (${letters(unknown)}): calls are unknown.` : "No chart: the calls so far are unknown."),
  ];
  return [drawn.length > 0 && plot(drawn, all), notes.some(Boolean) && h("p", { class: "chart-note" }, notes)];
}

function plot(lines, all) {
  const panes = lines.map(({ pane }) => pane);
  const now = lines.map(({ pane, step }) => pane.steps[step]);
  const calls = axisTicks(Math.max(4, ...now.map((step) => step.calls)));
  const failures = axisTicks(Math.max(2, ...now.map((step) => step.failed)));
  const x = (value) => PLOT.left + (value / calls.at(-1)) * (PLOT.right - PLOT.left);
  const y = (value) => PLOT.bottom - (value / failures.at(-1)) * (PLOT.bottom - PLOT.top);
  // Lines that coincide are set a little apart.
  const point = (step, index) => {
    const shift = (index - (panes.length - 1) / 2) * 3;
    return { x: x(step.calls) + shift, y: y(step.failed) + shift };
  };
  const heads = now.map(point);
  const names = panes.map((pane, index) => (all.length > 1 ? `${paneLetter(lines[index].index)} ` : "") + distinctName(pane, all));
  // Names that have no room right by their lines give way to the letters, which are on the panes too.
  const short = names.map((name) => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name));
  const fit = panes.length <= 2 && labelSpots(heads, short).every(({ distance }) => distance <= LABEL_HEIGHT);
  const tags = fit ? short : lines.map(({ index }) => paneLetter(index));
  const labels = labelSpots(heads, tags);

  const series = (pane, index) => {
    const counted = pane.steps.slice(0, lines[index].step + 1).filter((step) => step.calls !== null);
    const points = new Set(counted.map((step) => Object.values(point(step, index)).join()));
    return svg(
      "g",
      { class: classes(`series series-${lines[index].index}`, { inferred: pane.callsAre === "inferred" }), "data-calls": now[index].calls, "data-failed": now[index].failed },
      svg("polyline", { points: [...points].join(" ") }),
      svg("circle", { cx: heads[index].x, cy: heads[index].y, r: 5.5 }),
    );
  };
  const summary = now.map((step, index) => `${names[index]}: ${step.calls} calls${panes[index].callsAre === "inferred" ? " (inferred)" : ""}, ${step.failed} failed`).join("; ");
  return svg(
    "svg",
    { class: "cost-chart", viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": summary },
    svg("text", { class: "axis-name", x: 10, y: 15 }, "↑ Failed attempts"),
    svg("text", { class: "axis-name", x: PLOT.right + 6, y: PLOT.height - 11, "text-anchor": "end" }, `${callsName(panes)} →`),
    failures.map((value) => [
      svg("path", { class: "rule", d: `M${PLOT.left} ${y(value)}H${PLOT.right}` }),
      svg("text", { x: PLOT.left - 10, y: y(value), "text-anchor": "end" }, value),
    ]),
    calls.map((value) => svg("text", { x: x(value), y: PLOT.bottom + 16, "text-anchor": "middle" }, value)),
    panes.map(series),
    labels.map(({ x, y, width }, index) => svg("text", { class: `series-name series-${lines[index].index}`, x: x + width / 2, y }, tags[index])),
  );
}

function callsName(panes) {
  if (panes.every((pane) => pane.callsAre === "inferred")) return "API calls (inferred)";
  return panes.every((pane) => pane.who === "rule-based") ? "Planning calls (rule-based)" : "API calls";
}

/** The strategy, without the "-planner" or "-formalizer" that all panes share. If they share it all, the rest of the title. */
function distinctName({ strategy, title }, panes) {
  const details = title.match(/\((.*)\)/)?.[1].replace("priors with ", "");
  if (details && panes.length > 1 && panes.every((pane) => pane.strategy === strategy)) return details;
  const ending = strategy.match(/-(planner|formalizer)$/)?.[0];
  return ending && panes.every((pane) => pane.strategy.endsWith(ending)) ? strategy.slice(0, -ending.length) : strategy;
}

function axisTicks(most) {
  const gap = [1, 2, 5, 10, 20, 50, 100].find((candidate) => most / candidate <= 5) ?? Math.ceil(most / 500) * 100;
  return Array.from({ length: Math.ceil(most / gap) + 1 }, (_, index) => index * gap);
}

/** Each name takes the nearest spot to its line's head that is free of names and heads. */
function labelSpots(heads, names) {
  const taken = heads.map(({ x, y }) => ({ x: x - 6, y: y + 3, width: 12 }));
  const free = (spot) =>
    taken.every((other) => Math.abs(other.y - spot.y) >= LABEL_HEIGHT || other.x >= spot.x + spot.width || spot.x >= other.x + other.width);
  return heads.map((head, index) => {
    const width = names[index].length * LETTER_WIDTH + 6;
    const spot = (row, column) => ({
      x: clamp(head.x + (column - 0.5) * width, PLOT.left, PLOT.width - width),
      y: head.y + row * LABEL_HEIGHT,
      width,
      distance: Math.hypot(row * LABEL_HEIGHT, column * width),
    });
    const spots = [-1, 1, -2, 2, -3, 3, -4, 4].flatMap((row) => [0, 1, -1, 2, -2].map((column) => spot(row, column)));
    const inside = spots.filter(({ y }) => y > 33 && y < PLOT.bottom - 4).sort((one, other) => one.distance - other.distance);
    taken.push(inside.find(free) ?? inside[0]);
    return taken.at(-1);
  });
}
