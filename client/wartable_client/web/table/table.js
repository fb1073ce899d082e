// Draws pictures of the table. It knows nothing of time: motion/ decides which picture, and when.

import { element, fill, setText } from "../draw/dom.js";
import { words } from "../words.js";
import { chooseLayout, placeSeats } from "./layout.js";
import { SeatView } from "./seat.js";

/** @import { Picture } from "./picture.js" */

export class Table {
  /** @type {Map<number, SeatView>} */
  seats = new Map();
  /** @type {Picture | null} */
  picture = null;
  /** Cards in flight and other passing things go here. */
  air = element("div", { class: "air", "aria-hidden": "true" });
  offers = element("div", "offers");
  #stamp = element("strong", "war-stamp");
  #pot = element("span", "pot");
  middle = element("div", "middle", this.#stamp, this.#pot);
  #far = element("div", "side far");
  #near = element("div", "side near");
  node = element("div", "table", this.#far, this.middle, this.#near, this.offers, this.air);
  /** @type {number[]} */
  #ours = [];
  #seating = "";

  constructor() {
    new ResizeObserver(() => this.#arrange()).observe(this.node);
  }

  /** @param {Picture} picture @param {number[]} ours @returns For each seat, what is new on its spot. */
  draw(picture, ours) {
    const { game, war } = (this.picture = picture);
    const seating = JSON.stringify([game.number, ours]);
    if (seating !== this.#seating) {
      this.#seating = seating;
      this.#ours = ours;
      this.seats = new Map(game.players.map((player) => [player.seat, new SeatView(player, ours)]));
      fill(this.#far);
      fill(this.#near);
      this.#arrange();
    }
    this.node.classList.toggle("at-war", Boolean(war));
    this.node.classList.toggle("in-scene", picture.caption !== undefined);
    setText(this.#stamp, war ? words.table.war : "");
    setText(
      this.#pot,
      game.pot && (war || picture.caption === undefined) ? words.table.pot(game.pot) : "",
    );
    return game.players.map((player) => {
      const seat = this.seat(player.seat);
      return { number: player.seat, seat, ...seat.draw(picture, player) };
    });
  }

  /** @param {number} number */
  seat(number) {
    return /** @type {SeatView} */ (this.seats.get(number));
  }

  #arrange() {
    const { clientWidth, clientHeight, style, dataset } = this.node;
    if (!this.seats.size) return;
    const { shape, farSeats, cardPx, platePx } = chooseLayout(
      this.seats.size,
      clientWidth,
      clientHeight,
    );
    dataset.shape = shape;
    style.setProperty("--card", `${cardPx}px`);
    style.setProperty("--plate", `${platePx}px`);
    style.setProperty("--columns", String(farSeats || this.seats.size));
    const { far, near } = placeSeats([...this.seats.keys()], this.#ours[0], farSeats);
    // Moving a seat would take the focus from its deck, so it is done only when it must be.
    if (this.#near.childElementCount === near.length) return;
    fill(this.#far, ...far.map((seat) => this.seat(seat).node));
    fill(this.#near, ...near.map((seat) => this.seat(seat).node));
  }
}
