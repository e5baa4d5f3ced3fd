// The household's floor. It has no compass, so the rooms stand in two rows, the start in the middle of the first and
// the others in the order of their names. That says nothing of how they join. Passages cross the hall between the rows.
import { clamp, classes, h } from "../dom.js";
import { doorOf, pinned } from "./geometry.js";
import { symbol } from "./symbols.js";

const CARD_MARGIN = 4;
const LARGEST_CARD = { width: 240, height: 165 };
const NARROWEST_CARD = 135;
const PIECE_LINES = 2.05;
const SMALLEST_FURNISHED = { width: 135, height: 96 };
const CLOSE_UP_SHARE = 0.48;

export class HouseFloor {
  constructor(moment, size, pickable) {
    this.moment = moment;
    const card = this.arrange(size);
    if (card.width >= SMALLEST_FURNISHED.width && card.height >= SMALLEST_FURNISHED.height) return;

    // In a small pane the rooms show only their names, beside a close-up of the one that matters now.
    const [length, centre] = size.height > size.width ? ["height", "y"] : ["width", "x"];
    const share = Math.min(size[length] * CLOSE_UP_SHARE, LARGEST_CARD[length]);
    this.arrange({ ...size, [length]: size[length] - share - 2 * CARD_MARGIN }, true);
    const box = { x: size.width / 2, y: size.height / 2, width: size.width - 2 * CARD_MARGIN, height: Math.min(size.height, 210) - CARD_MARGIN };
    const offered = moment.furniture.find((piece) => Object.hasOwn(pickable, piece.name));
    this.closeUp = { name: offered?.room ?? moment.step.room, box: { ...box, [length]: share, [centre]: size[length] - share / 2 - CARD_MARGIN } };
    this.type = 14;
  }

  /** Give each room its place, and return the size of their cards. */
  arrange(size, bare = false) {
    const { moment } = this;
    const { start } = moment.pane;
    const perRow = Math.ceil(moment.rooms.length / 2);
    const names = moment.rooms.map((room) => room.name).filter((name) => name !== start).sort();
    names.splice(Math.floor(perRow / 2), 0, start);

    // In a narrow pane the rows stand upright, as columns.
    this.upright = size.width / perRow < (bare ? NARROWEST_CARD * 0.6 : NARROWEST_CARD) && size.height > size.width * 0.55;
    const [length, depth] = this.upright ? ["height", "width"] : ["width", "height"];
    const gap = clamp(size[length] * 0.042, 14, 48);
    const hall = clamp(size[depth] * (this.upright ? 0.14 : 0.2), bare ? 24 : 32, 110);
    const card = {
      [length]: Math.min((size[length] - 2 * CARD_MARGIN + gap) / perRow - gap, LARGEST_CARD[length]),
      [depth]: Math.min((size[depth] - hall) / 2 - CARD_MARGIN, LARGEST_CARD[depth]),
    };
    if (bare) card.height = Math.min(card.height, 64);
    this.reach = hall * 0.45;
    this.unit = bare ? 24 : clamp(hall * 0.62, 36, 56);
    this.type = clamp(Math.min(card.width / 10.6, card.height / 8.4), 12.5, 19);
    this.places = new Map(
      names.map((name, index) => {
        const side = index < perRow ? -1 : 1;
        const along = (index % perRow) - ((side < 0 ? perRow : names.length - perRow) - 1) / 2;
        const [a, b] = [size[length] / 2 + along * (card[length] + gap), size[depth] / 2 + (side * (hall + card[depth])) / 2];
        return [name, { side, along, box: { ...card, ...(this.upright ? { x: b, y: a } : { x: a, y: b }) } }];
      }),
    );
    return card;
  }

  /** Neighbours in a row share a door. Each other passage has its own on the hall, towards the room that it leads to. */
  door(name, towards) {
    const { box, side, along } = this.places.get(name);
    const other = this.places.get(towards);
    const offset = other.along - along;
    const facing = (...way) => (this.upright ? way.reverse() : way);
    if (other.side === side && Math.abs(offset) === 1) return doorOf(box, facing(offset, 0));
    const slide = other.side === side ? offset : Math.sign(offset) * 0.15 + offset * 0.25;
    return doorOf(box, facing(0, -side), clamp(slide, -0.82, 0.82));
  }

  doors({ start, end }) {
    return [this.door(start, end), this.door(end, start)];
  }

  /** On a side that has no doors to the hall. */
  setbackSpot({ room }) {
    const { box, side } = this.places.get(room);
    return doorOf(box, [0, this.upright ? -1 : side], 0.45);
  }

  rooms() {
    const { closeUp, moment } = this;
    if (!closeUp) return moment.rooms.map((room) => this.room(room, this.places.get(room.name).box));
    return [this.room(moment.rooms.find((room) => room.name === closeUp.name), closeUp.box), moment.rooms.map((room) => this.bareRoom(room))];
  }

  bareRoom({ name, status }) {
    const { pane, step, furniture, claims } = this.moment;
    const pieces = furniture.filter((piece) => piece.room === name);
    const here = name === step.room;
    const marks = [
      pieces.some((piece) => piece.name === pane.goal) && symbol("target"),
      pieces.some((piece) => piece.items?.includes(pane.item)) && symbol("prize"),
      claims.some((claim) => claim.kind === "receptacle" && claim.place === name && claim.holds === null) && h("b", { class: "guess" }, "?"),
      here && name !== this.closeUp.name && h("i", { class: "slot spot" }),
    ];
    const attributes = { class: classes("room bare", status, { here, looped: this.moment.loop?.places.has(name) }), "data-room": name, title: name };
    return pinned(this.places.get(name).box, attributes, h("b", {}, name), h("span", {}, marks));
  }

  room({ name, status }, box) {
    const { step, furniture, claims } = this.moment;
    const pieces = furniture.filter((piece) => piece.room === name);
    const guesses = claims.filter((claim) => claim.kind === "receptacle" && claim.place === name && !pieces.some((piece) => piece.name === claim.subject));
    const here = name === step.room;
    const cramped = box.height < this.type * ((pieces.length + guesses.length) * PIECE_LINES + 1.5);
    return pinned(
      box,
      { class: classes("room card", status, { here, cramped, looped: this.moment.loop?.places.has(name) }), "data-room": !this.closeUp && name },
      h("header", {}, h("b", { title: name }, name), here && !step.at && h("i", { class: "slot spot" })),
      pieces.map((piece) => this.piece(piece)),
      guesses.map((claim) => this.guessedPiece(claim)),
      pieces.length + guesses.length === 0 && h("p", { class: "soft" }, { unlocated: "not located", seen: "not entered" }[status]),
    );
  }

  piece({ name, opens, items, secret, secretItems }) {
    const { pane, step, pending } = this.moment;
    const at = name === step.at;
    const state = opens === null ? "surface" : this.moment.open.includes(name) ? "open" : "closed";
    const item = (one) => (one === pane.item ? h("b", { class: "wanted" }, symbol("prize"), one) : one);
    const wantedFirst = items?.toSorted((one, other) => (other === pane.item) - (one === pane.item));
    const contents = items?.length === 0 ? "empty" : wantedFirst?.map((one, index) => [index > 0 && ", ", item(one)]);
    const guessed = !items?.includes(pane.item) && this.guessedItems(name);
    return h(
      "div",
      { class: classes("piece", { secret, at }), "data-piece": name, title: `${name} (${state}): ${items ? items.join(", ") || "empty" : "contents unseen"}` },
      h("i", { class: "slot" }, pending.includes(`go to ${name}`) && h("i", { class: "swatch planned" }), symbol(state)),
      h("div", {}, this.pieceName(name, name), h("small", { class: classes({ secret: items && secretItems }) }, guessed, contents)),
      at && h("i", { class: "slot spot" }),
    );
  }

  guessedPiece({ subject, holds }) {
    const attributes = { class: classes("piece guess", { refuted: holds === false }), "data-ghost": subject, title: `The plan assumes ${subject} here` };
    return h("div", attributes, h("i", { class: "slot" }, "?"), h("div", {}, this.pieceName(subject, subject), h("small", {}, this.guessedItems(subject))));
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
    const found = furniture.some((piece) => !piece.secretItems && piece.items.includes(pane.item));
    const placed = furniture.some((piece) => !piece.secret && piece.name === pane.goal);
    const held = step.holding === pane.item;
    const chip = (look, name, note) => h("span", { class: "chip" }, symbol(look), name, note && h("small", {}, note));
    return [
      chip("prize", pane.item, held ? "in hand" : !found && "not found"),
      "→",
      chip("target", pane.goal, !placed && "not found"),
      step.holding && !held && h("b", {}, `holding ${step.holding}`),
    ];
  }
}
