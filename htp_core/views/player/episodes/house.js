// The household's floor. It has no compass, so the rooms stand in two rows in the order of their names,
// which says nothing of how they join. Passages run through the space between the rows.
import { clamp, classes, h } from "../dom.js";
import { doorOf, pinned } from "./geometry.js";
import { symbol } from "./symbols.js";

const CARD_GAP = 7;
const LARGEST_CARD = { width: 250, height: 170 };
const TWO_LINE_HEIGHT = 104;

export class HouseFloor {
  constructor(moment, size) {
    this.moment = moment;
    const perRow = Math.ceil(moment.rooms.length / 2);
    this.upright = size.width / perRow < 135 && size.height > size.width * 0.8;
    const [length, depth] = this.upright ? ["height", "width"] : ["width", "height"];
    const pitch = Math.min((size[length] - CARD_GAP) / perRow, LARGEST_CARD[length] + 4 * CARD_GAP);
    const hall = clamp(size[depth] * (this.upright ? 0.16 : 0.22), 36, 130);
    const card = {
      [length]: Math.min(pitch - CARD_GAP, LARGEST_CARD[length]),
      [depth]: Math.min((size[depth] - hall - CARD_GAP) / 2, LARGEST_CARD[depth]),
    };
    this.reach = hall * 0.6;
    this.unit = clamp(hall * 0.7, 38, 60);
    this.type = clamp(Math.min(card.width / 10, card.height / 8.4), 12.5, 19);
    this.places = new Map(
      moment.rooms.map(({ name }, index) => {
        const side = index < perRow ? -1 : 1;
        const inRow = side < 0 ? perRow : moment.rooms.length - perRow;
        const along = ((index % perRow) - (inRow - 1) / 2) * pitch;
        const [a, b] = [size[length] / 2 + along, size[depth] / 2 + (side * (hall + card[depth])) / 2];
        return [name, { side, along: along / pitch, box: { ...card, ...(this.upright ? { x: b, y: a } : { x: a, y: b }) } }];
      }),
    );
  }

  /** Each passage has a door of its own, towards the room that it leads to. */
  door(name, towards) {
    const { box, side, along } = this.places.get(name);
    const other = this.places.get(towards);
    const offset = other.along - along;
    const slide = other.side === side ? Math.sign(offset) * (0.92 - 0.14 * Math.abs(offset)) : offset * 0.3;
    return doorOf(box, this.upright ? [-side, 0] : [0, -side], clamp(slide, -0.8, 0.8));
  }

  doors({ start, end }) {
    return [this.door(start, end), this.door(end, start)];
  }

  setbackSpot({ room }) {
    return doorOf(this.places.get(room).box, [0, -1], 0.8);
  }

  rooms() {
    return this.moment.rooms.map((room) => this.room(room));
  }

  room({ name, status }) {
    const { step, furniture, claims } = this.moment;
    const { box } = this.places.get(name);
    const pieces = furniture.filter((piece) => piece.room === name);
    const guesses = claims.filter((claim) => claim.kind === "receptacle" && claim.place === name && !pieces.some((piece) => piece.name === claim.subject));
    const here = name === step.room;
    const cramped = box.height < (TWO_LINE_HEIGHT * (pieces.length + guesses.length + 0.6)) / 3.6;
    return pinned(
      box,
      { class: classes("room card", status, { here, cramped }), "data-room": name },
      h("header", {}, h("i", { class: classes("slot", { spot: here && !step.at }) }), h("b", { title: name }, name)),
      pieces.map((piece) => this.piece(piece)),
      guesses.map((claim) => this.guessedPiece(claim)),
      pieces.length + guesses.length === 0 && h("p", { class: "soft" }, { unlocated: "not located", seen: "not entered" }[status]),
    );
  }

  piece({ name, opens, items, secret, secretItems }) {
    const { pane, step } = this.moment;
    const state = !opens ? "surface" : step.open.includes(name) ? "open" : "closed";
    const item = (one) => (one === pane.item ? h("b", { class: "wanted" }, symbol("prize"), one) : one);
    const wantedFirst = items?.toSorted((one, other) => (other === pane.item) - (one === pane.item));
    const contents = wantedFirst?.map((one, index) => [index > 0 && ", ", item(one)]) ?? [];
    return h(
      "div",
      { class: classes("piece", { secret, at: name === step.at }), "data-piece": name, title: `${name} (${state}): ${items ? items.join(", ") || "empty" : "contents unseen"}` },
      h("i", { class: classes("slot", { spot: name === step.at }) }, symbol(state)),
      this.pieceName(name, name),
      h("small", { class: classes({ secret: items && secretItems }) }, !items?.includes(pane.item) && this.guessedItems(name), contents, items?.length === 0 && "empty"),
    );
  }

  guessedPiece({ subject, holds }) {
    const attributes = { class: classes("piece guess", { refuted: holds === false }), "data-ghost": subject, title: `The plan assumes ${subject} here` };
    return h("div", attributes, h("i", { class: "slot" }), this.pieceName(subject, `${subject}?`), h("small", {}, this.guessedItems(subject)));
  }

  pieceName(name, text) {
    return h("span", {}, name === this.moment.pane.goal && symbol("target"), text);
  }

  guessedItems(place) {
    return this.moment.claims
      .filter((claim) => claim.kind === "item" && claim.place === place && !claim.holds)
      .map((claim) => [h("b", { class: classes("guess", { refuted: claim.holds === false }) }, `${claim.subject}?`), " "]);
  }

  tray() {
    const { pane, step, furniture } = this.moment;
    const found = step.holding === pane.item || furniture.some((piece) => !piece.secretItems && piece.items.includes(pane.item));
    const placed = furniture.some((piece) => !piece.secret && piece.name === pane.goal);
    const chip = (name, text, known) => h("span", { class: classes("chip", { known }) }, symbol(name), text, !known && h("small", {}, "not found"));
    return [chip("prize", pane.item, found), "→", chip("target", pane.goal, placed), step.holding && h("b", {}, `holding ${step.holding}`)];
  }
}
