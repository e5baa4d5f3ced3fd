// The final plan as a picture. Each kind gives { element, show(step) }, and destroy() if it needs that.
import { classes, h, refill } from "../dom.js";
import { factsPicture } from "./facts.js";
import { Figure } from "./figure.js";
import { drawFlights, flightsInWords } from "./flights.js";
import { bringIntoView } from "./reply.js";
import { blockColours } from "./towers.js";

const money = (amount) => `$${Math.round(amount).toLocaleString("en-US")}`;

export function planPicture({ picture, plan, verdict, taskPicture, faultyItems }) {
  const draw = { blocks: blocksPicture, facts: factsPicture, trip: tripPicture, itinerary: itineraryPicture }[picture?.kind];
  if (draw) return draw(picture, { verdict, taskPicture, faultyItems });
  return { element: h("p", { class: classes("picture prose written", { soft: !plan }), tabindex: 0 }, plan || "There is no plan."), show() {} };
}

function blocksPicture({ frames, goal }, { verdict }) {
  const columns = Math.max(3, ...frames.map((frame) => frame.towers.length));
  const levels = Math.max(3, ...frames.flatMap((frame) => frame.towers.map((tower) => tower.length))) + 1.8;
  const names = [...frames[0].towers.flat(), ...(frames[0].held ? [frames[0].held] : [])];
  const blocks = new Map(names.map((name) => [name, h("div", { class: "block", "data-block": name, style: blockColours(name) }, name)]));
  const hand = h("div", { class: "hand", title: "The hand" });
  const goals = h("ul");
  const fault = h("div", { class: "fault" });
  const table = h("div", { class: "table", style: `--columns: ${columns}; --levels: ${levels}` }, hand, [...blocks.values()]);
  const aims = h("div", { class: "goal" }, h("h3", {}, "Goal"), goals, fault);
  const aim = (line, checked) => {
    const passed = checked ? verdict.checks.find((check) => check.name === line)?.passed : null;
    return h("li", { class: classes({ good: passed, bad: passed === false }) }, passed ? "✓ " : passed === false && "✕ ", line);
  };
  const put = (element, column, level) => {
    element.style.setProperty("--column", column);
    element.style.setProperty("--level", level);
  };
  const columnOf = (frame, name) => frame?.towers.findIndex((tower) => tower.includes(name)) ?? -1;

  function show(step) {
    const frame = frames[step.frame];
    frame.towers.forEach((tower, column) => tower.forEach((name, level) => put(blocks.get(name), column, level)));
    // The hand stays over the tower that it last touched.
    const [before, moved] = [frames[step.frame - 1], frame.held ?? frames[step.frame - 1]?.held];
    const over = Math.max(columnOf(frame, moved), columnOf(before, moved));
    const column = over < 0 ? (columns - 1) / 2 : over;
    if (frame.held) put(blocks.get(frame.held), column, levels - 1.5);
    put(hand, column, levels - 1.5);
    refill(goals, goal.map((line) => aim(line, step.checked)));
    refill(fault, frame.fault && [h("h3", {}, "✕ Impossible action"), `${frame.action}: ${frame.fault}`]);
  }
  return { element: h("div", { class: "picture blocks" }, table, aims), show };
}

function tripPicture({ days, stays }, { taskPicture: trip }) {
  const last = Math.min(Math.max(days, ...stays.map((stay) => stay.last)), 120);
  const every = Math.ceil(last / 31);
  const sparse = (day) => day % (2 * every) !== 0 && last > 12;
  const across = (row, first, end) => `grid-row: ${row}; grid-column: ${Math.max(first, 1) + 1} / ${Math.min(end, last) + 2}`;
  const dayLine = (day) =>
    h("span", { class: classes("day", { late: day > days, sparse: sparse(day) }), style: across(`1 / ${stays.length + 2}`, day, day) }, day % every === 0 && day);
  const row = (stay, index, checked) => [
    h("strong", { style: `grid-row: ${index + 2}` }, stay.city),
    h(
      "span",
      { class: classes("stay", { wrong: checked && stay.fault }), title: stay.fault, style: across(index + 2, stay.first, stay.last) },
      `${checked && stay.fault ? "✕ " : ""}${stay.first}–${stay.last}`,
    ),
    stay.window && h("span", { class: "window", style: across(index + 2, ...stay.window) }),
  ];
  const grid = h("div", { class: "timeline", style: `--days: ${last}; --stays: ${stays.length}` });
  const key = h(
    "p",
    { class: "soft" },
    "Bars are stays. A day of flying counts for both cities.  ",
    h("i", { class: "window" }),
    " marks the days of an appointment.",
  );
  const flights = trip && new Figure("flights");
  function show({ moves, checked }) {
    const drawn = stays.slice(0, moves);
    const played = moves !== undefined;
    refill(
      grid,
      h("span", { class: "soft" }, "Day"),
      Array.from({ length: last }, (_, index) => dayLine(index + 1)),
      drawn.map((stay, index) => row(stay, index, checked || played)),
      // The names of the stays to come keep their room, so that the days stand still.
      stays.slice(drawn.length).map((stay, index) => h("strong", { class: "to-come", style: `grid-row: ${drawn.length + index + 2}` }, stay.city)),
    );
    const route = { stays: drawn.map(({ first, last: end, city }) => [first, end, city]), missing: [], focus: (played && drawn.at(-1)?.city) || null };
    flights?.show(flightsInWords(trip), (room) => drawFlights(trip, route, room));
  }
  const element = h("div", { class: "picture trip" }, h("div", { class: "schedule" }, grid, key), flights?.element);
  return { element, show, destroy: () => flights?.destroy() };
}

function itineraryPicture({ days, cost, budget }, { faultyItems }) {
  const priced = cost ?? days.flatMap((day) => day.items).reduce((sum, item) => sum + (item.cost ?? 0), 0);
  const over = priced > budget;
  const spent = cost === null ? `${over ? "✕ " : ""}At least ${money(priced)}` : `${over ? "✕" : "✓"} ${money(cost)}`;
  const said = `${spent} of a budget of ${money(budget)}${cost === null ? "; some prices are unknown" : ""}`;
  const bar = h("i", { style: `width: ${Math.min(100, (100 * priced) / Math.max(budget, 1))}%` });
  const spending = budget !== null && h("div", { class: classes("spending", { over }) }, h("strong", {}, said), h("span", {}, bar));
  const list = h("div", { class: "days", tabindex: 0 });

  function show({ moves, checked }) {
    const judged = checked || moves !== undefined;
    const item = (day) => ({ slot, text, cost: price }, place) => {
      const wrong = judged && faultyItems.some(([d, p]) => d === day && p === place);
      return h("li", { class: wrong && "wrong" }, h("small", {}, `${wrong ? "✕ " : ""}${slot}`, price ? h("b", {}, money(price)) : null), text);
    };
    const day = ({ place, items }, index) =>
      h("section", { class: index >= moves && "to-come", "aria-current": index + 1 === moves && "step" }, h("h3", {}, `Day ${index + 1}: ${place}`), h("ul", {}, items.map(item(index))));
    refill(list, days.map(day));
    if (spending) spending.hidden = moves !== undefined;
    const current = list.querySelector("[aria-current]");
    list.scrollTop = current?.offsetTop ?? 0;
    bringIntoView(list, (current ?? list).querySelector(".wrong"));
  }
  return { element: h("div", { class: "picture itinerary" }, spending, list), show };
}
