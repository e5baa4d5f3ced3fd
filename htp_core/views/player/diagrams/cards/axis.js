import { clamp, classes, svg } from "../../dom.js";

/** @typedef {import("payload").Card} Card */
/** @typedef {import("../../hypertree/figure.js").Room} Room */

const EDGE = 16;
const GAP = 5;

/**
 * The cards over an axis of conditions, each tied to its place, and the task under it.
 * Where there is no room for all, those farthest from the task are only dots.
 * @param {Room} room
 * @param {import("payload").CardsData} data
 * @param {number} told
 * @param {{ card(card: Card): void, task(): void }} open
 */
export function axis(room, { cards, conditions, lanes }, told, open) {
  const size = room.width < 560 ? 14 : 18;
  const [high, line] = [size + 14, room.height - size - 18];
  const end = Math.max(...cards.map((card) => card.conditions), conditions.length, 4) + 1;
  const xOf = (/** @type {number} */ count) => EDGE + (count / end) * (room.width - 2 * EDGE);
  const followed = (/** @type {Card} */ card) => told > 1 && lanes.includes(card.actions);
  const boxes = spread(room, cards, size, xOf);

  const drawn = boxes.map(({ card, x, width }) => {
    const lane = followed(card) ? `, followed in lane ${lanes.indexOf(card.actions) + 1}` : "";
    const look = classes("cards-card", { "cards-followed": followed(card), "cards-lit": told === 2 && followed(card) });
    return [
      svg("line", { class: "cards-tie", x1: x + width / 2, y1: 3 + high, x2: xOf(card.conditions), y2: line }),
      button(
        { class: look, "data-key": card.actions, "aria-label": `Card ${card.actions}${lane}` },
        () => open.card(card),
        svg("rect", { x, y: 3, width, height: high, rx: 5 }),
        svg("text", { x: x + width / 2, y: 3 + high / 2, "font-size": size }, card.actions),
      ),
    ];
  });

  const count = conditions.length;
  const words = count ? `This task: ${count} condition${count === 1 ? "" : "s"}` : "This task: conditions unknown";
  const half = room.widthOf(words, size) / 2 + 8;
  const middle = clamp(count ? xOf(count) : room.width / 2, half + 2, room.width - half - 2);
  const step = 5 * Math.ceil(end / 30);
  const ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
  const top = line + 9;
  return [
    svg("line", { class: "cards-rule", x1: EDGE, x2: room.width - EDGE, y1: line, y2: line }),
    ticks.map((tick) => [
      svg("line", { class: "cards-rule", x1: xOf(tick), x2: xOf(tick), y1: line, y2: line + 6 }),
      Math.abs(xOf(tick) - middle) > half + 16 &&
        svg(
          "text",
          { class: "cards-tick", x: xOf(tick), y: top + (size + 7) / 2, "font-size": size - 1 },
          String(tick),
        ),
    ]),
    drawn,
    cards.map((card) =>
      svg("circle", {
        class: classes("cards-dot", { "cards-followed": followed(card) }),
        cx: xOf(card.conditions),
        cy: line,
        r: 4,
      }),
    ),
    button(
      { class: classes("cards-task", { "cards-lit": told === 1 }), "data-key": "task", "aria-label": words },
      open.task,
      count > 0 && svg("path", { d: `M${xOf(count)} ${line - 1}l7 11h-14z` }),
      svg("rect", { x: middle - half, y: top, width: 2 * half, height: size + 7, rx: 6 }),
      svg("text", { x: middle, y: top + (size + 7) / 2, "font-size": size }, words),
    ),
  ];
}

/**
 * As many cards as fit in a row, in the order of the axis, each as near to its place as the others let it be.
 * @param {Room} room
 * @param {Card[]} cards The nearest first.
 * @param {number} size
 * @param {(count: number) => number} xOf
 */
function spread(room, cards, size, xOf) {
  let left = room.width - GAP;
  const boxes = cards
    .map((card) => ({ card, width: room.widthOf(card.actions, size) + size * 0.8, x: 0 }))
    .filter(({ width }) => {
      left -= width + GAP;
      return left >= 0;
    })
    .sort((one, other) => one.card.conditions - other.card.conditions);
  let edge = GAP;
  for (const box of boxes) {
    box.x = Math.max(edge, xOf(box.card.conditions) - box.width / 2);
    edge = box.x + box.width + GAP;
  }
  edge = room.width;
  for (const box of [...boxes].reverse()) {
    box.x = Math.min(box.x, edge - GAP - box.width);
    edge = box.x;
  }
  return boxes;
}

/**
 * @param {object} attributes
 * @param {() => void} press
 * @param {unknown[]} shapes
 */
function button(attributes, press, ...shapes) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    press();
  };
  return svg("g", { ...attributes, role: "button", tabindex: 0, onclick: press, onkeydown }, shapes);
}
