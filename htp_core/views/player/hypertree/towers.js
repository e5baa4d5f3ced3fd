import { h, refill, svg } from "../dom.js";
import { clipped, Figure } from "./figure.js";

/** @typedef {import("payload").GoalTower} Tower */
/** @typedef {{ title: string, towers: Tower[], ranks?: (string | null)[] }} Scene */

const TITLE = 22;
const FOOT = 16;
const GAP = 14;
const BADGE = 20;

/**
 * A block that is named after a colour has that colour, with its name in whichever ink reads better on it.
 * @param {string} name
 */
export function blockColours(name) {
  const colour = name.match(/[a-z]{3,}/gi)?.find((word) => CSS.supports("color", word));
  const probe = document.createElement("canvas").getContext("2d");
  if (!colour || !probe) return "";
  probe.fillStyle = colour;
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(String(probe.fillStyle).slice(at, at + 2), 16));
  const ink = 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? "#111" : "#fff";
  return `--block: color-mix(in srgb, ${colour} 80%, #9a9a9a); --on-block: ${ink}`;
}

/** Blocksworld: the towers at the start and in the goal, whose blocks are numbered as a hyperchain places them. */
export class TowersPicture {
  /**
   * @param {import("payload").BlocksTask} task
   * @param {number} scale How much larger than usual the blocks may grow.
   */
  constructor(task, scale = 1) {
    this.scale = scale;
    this.task = task;
    this.start = task.start.map((blocks) => ({ blocks, on_table: true, clear: false }));
    this.colours = new Map(task.start.flat().map((name) => [name, blockColours(name)]));
    this.bandHeight = Math.max(140, TITLE + FOOT + 34 + 19 * tallest([...this.start, ...task.goal]));
    this.figure = new Figure("towers");
    this.note = h("p", { class: "task-note soft", tabindex: 0 });
    this.element = h("div", { class: "blocks-task" }, this.figure.element, this.note);
  }

  /** @param {import("./stage.js").Moment} moment */
  show({ chain }) {
    const { goal, orders } = this.task;
    const ranks = chain ? orders[chain.id] : undefined;
    const scenes = [
      { title: "Start", towers: this.start },
      { title: "Goal", towers: goal, ranks },
    ];
    const said = scenes.map(({ title, towers }) => `${title}: ${towers.map(inWords).join("; ")}.`);
    this.figure.show(said.join(" "), (room) => this.draw(scenes, room));
    refill(
      this.note,
      chain && ranks?.some(Boolean) && `Numbers: the order of ${chain.name}’s sub-goals. `,
      goal.some((tower) => !tower.on_table) && "Dashes: it may stand on anything. ",
      goal.flatMap((tower) => tower.blocks).length < this.colours.size && "The other blocks may be anywhere.",
    );
  }

  /** The goal in one line. */
  glance() {
    const block = (/** @type {string} */ name) => h("b", { style: this.colours.get(name) }, name);
    const tower = (/** @type {Tower} */ { blocks, on_table, clear }) => {
      const fromTop = blocks.toReversed().map((name, index) => [index > 0 && "on", block(name)]);
      return h("span", {}, clear && "nothing on", fromTop, on_table && "on the table");
    };
    return h("p", { class: "goal-line" }, h("strong", {}, "Goal"), this.task.goal.map(tower));
  }

  /**
   * @param {Scene[]} scenes
   * @param {import("./figure.js").Room} room
   */
  draw(scenes, room) {
    const longest = Math.max(...[...this.colours.keys()].map((name) => room.widthOf(name, 100) / 100));
    const fit = bestFit(scenes, room, Math.min(longest, 5), this.scale);
    let [left, top] = [0, fit.top];
    return scenes.map((scene, index) => {
      const shelves = fit.shelves[index];
      const width = fit.widths[index];
      const title = svg("text", { class: "title", x: left + 2, y: top + 9 }, scene.title);
      let floor = top + TITLE - FOOT;
      const drawn = shelves.map((shelf) => {
        floor += FOOT + tallest(shelf) * fit.height;
        const onTable = shelf.every((tower) => tower.on_table);
        const table = onTable && svg("path", { class: "tabletop", d: `M${left},${floor + 3}h${width}` });
        const pitch = width / shelf.length;
        const middleOf = (/** @type {number} */ column) => left + pitch * (column + 0.5) - (index && BADGE / 2);
        return [table, shelf.map((tower, column) => this.tower(tower, scene, middleOf(column), floor, fit, room))];
      });
      if (fit.abreast) left += width + GAP;
      else top = floor + FOOT;
      return svg("g", { "data-scene": scene.title }, title, drawn);
    });
  }

  /**
   * @param {Tower} tower
   * @param {Scene} scene
   * @param {number} middle
   * @param {number} floor
   * @param {{ width: number, height: number, size: number }} fit
   * @param {import("./figure.js").Room} room
   */
  tower({ blocks, on_table, clear }, { ranks = [] }, middle, floor, { width, height, size }, room) {
    const block = (/** @type {string} */ name, /** @type {number} */ level) => {
      const y = floor - (level + 0.5) * height;
      // A block that is placed twice stands at last where the later sub-goal puts it.
      const rank = ranks.lastIndexOf(name) + 1;
      const radius = Math.min(height, BADGE) / 2;
      const badge = { x: middle + width / 2 + radius, radius };
      return svg(
        "g",
        { class: "toy", style: this.colours.get(name), "data-toy": name },
        svg("title", {}, name),
        svg("rect", { x: middle - width / 2, y: y - height / 2, width, height, rx: 4 }),
        svg("text", { x: middle, y, "font-size": size }, clipped(room, name, size, width)),
        rank > 0 && [
          svg("circle", { cx: badge.x, cy: y, r: badge.radius }),
          svg("text", { class: "rank", x: badge.x, y, "font-size": badge.radius * 1.35 }, rank),
        ],
      );
    };
    const ground = `M${middle - width / 2 - 3},${floor + 3}h${width + 6}`;
    const over = { class: "clear", x: middle, y: floor - (blocks.length + 0.5) * height, "font-size": size };
    return [
      svg("path", { class: on_table ? "tabletop" : "anywhere", d: ground }),
      blocks.map(block),
      clear && svg("text", over, "clear"),
    ];
  }

  destroy() {
    this.figure.destroy();
  }
}

/** @param {Tower[]} towers */
const tallest = (towers) => Math.max(1, ...towers.map((tower) => tower.blocks.length + Number(tower.clear)));

/** @param {Tower} tower */
const inWords = ({ blocks, on_table }) => [...blocks.toReversed(), ...(on_table ? ["the table"] : [])].join(" on ");

/**
 * The arrangement with the largest type: the scenes abreast or one over the other, with some towers to a shelf.
 * @param {Scene[]} scenes
 * @param {import("./figure.js").Room} room
 * @param {number} longest The width of the longest name, in ems.
 * @param {number} scale
 */
function bestFit(scenes, room, longest, scale) {
  const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);
  const greatest = (/** @type {number[]} */ values) => Math.max(...values);
  /** @type {(abreast: boolean, most: number) => { abreast: boolean, shelves: Tower[][][], widths: number[], top: number, width: number, height: number, size: number }} */
  const arrange = (abreast, most) => {
    const shelves = scenes.map(({ towers }) =>
      towers.flatMap((_, index) => (index % most ? [] : [towers.slice(index, index + most)])),
    );
    const columns = shelves.map((scene) => scene[0]?.length ?? 1);
    const badges = [0, columns[1] * BADGE]; // beside the goal's blocks
    const down = abreast ? greatest : sum;
    const pitch = abreast
      ? (room.width - GAP - sum(badges)) / sum(columns)
      : Math.min(...columns.map((count, index) => (room.width - badges[index]) / count));
    const fixed = down(shelves.map((scene) => TITLE + FOOT * scene.length));
    const levels = down(shelves.map((scene) => sum(scene.map(tallest))));
    const height = Math.max(Math.min((room.height - fixed) / levels, 42 * scale), 2);
    const size = Math.max(Math.min(height * 0.8, (pitch - 11) / longest, 18 * scale), 1);
    const width = Math.max(Math.min(pitch - 6, Math.max(size * longest + 18 * scale, 48)), 2);
    const widths = columns.map((count, index) => (abreast ? count * pitch + badges[index] : room.width));
    const shown = Math.min(height, size * 2.3);
    const top = (room.height - fixed - levels * shown) / 2;
    return { abreast, shelves, widths, top: Math.max(top, 0), width, height: shown, size };
  };
  const most = Math.max(...scenes.map((scene) => scene.towers.length));
  const wide = room.width > room.height;
  const fits = Array.from({ length: most }, (_, fewer) => [arrange(wide, most - fewer), arrange(!wide, most - fewer)]);
  // One table reads better than several shelves, so those must gain something.
  return fits.flat().reduce((best, fit) => (best.size < 14 && fit.size > best.size * 1.1 ? fit : best));
}
