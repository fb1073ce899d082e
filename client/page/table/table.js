// Draws pictures of the table. It knows nothing of time: the director decides which, and when.

import { MIN_SEATS } from "../protocol/declared.js";
import { hasSums } from "../protocol/sums.js";
import { beatWidth } from "../words/phrases.js";
import { language, t } from "../words/t.js";
import { element, fill, setText } from "./dom.js";
import { chooseLayout, placeSeats } from "./layout.js";
import { SeatView } from "./seat.js";
import { loadSums, sums } from "./sums-part.js";
import { warCry, warsIn } from "./war-cry.js";

/** @import { Picture } from "./picture.js" */

const SMALLEST_COUNTABLE_PX = 52;

export class Table {
  /** @type {Map<number, SeatView>} */
  seats = new Map();
  /** @type {Picture | null} */
  picture = null;
  /** Cards in flight and other passing things go here. */
  air = element("div", { class: "air", "aria-hidden": "true" });
  #stamp = element("strong", "war-stamp");
  #pot = element("span", "pot");
  middle = element("div", "middle", this.#stamp, this.#pot);
  #far = element("div", "side far");
  #near = element("div", "side near");
  #arena = element("div", "arena", this.#far, this.middle, this.#near);
  /** Where those who are out sit, so that the others' cards can grow. */
  #bench = element("div", "bench");
  node = element("div", "table", this.#bench, this.#arena, this.air);
  /** @type {number[]} */
  #ours = [];
  /** @type {number[]} */
  #playing = [];
  #seating = "";
  #placing = "";
  #resizes = new ResizeObserver(() => this.#arrange());

  constructor() {
    this.#resizes.observe(this.node);
    // Names are fitted by measuring them, and the font may come later.
    document.fonts.ready.then(() => this.#arrange());
  }

  /** @param {Picture} picture @param {number[]} ours @returns For each seat, what is new on its spot. */
  draw(picture, ours) {
    const { room, game, war } = (this.picture = picture);
    const lacksSums = hasSums(room.rules) && !sums;
    if (lacksSums) loadSums().then(() => sums && this.#redraw());
    const seating = JSON.stringify([
      game.number,
      game.players.map((p) => p.name),
      ours,
      language(),
      room.rules.compare,
      lacksSums,
    ]);
    const isNew = seating !== this.#seating;
    if (isNew) {
      this.#seating = seating;
      this.#placing = "";
      this.#ours = ours;
      this.seats = new Map(
        game.players.map((player) => [player.seat, new SeatView(player, ours, room.rules)]),
      );
    }
    this.node.classList.toggle("at-war", Boolean(war));
    this.node.classList.toggle("in-scene", picture.caption !== undefined);
    this.node.classList.toggle("war-again", warsIn(game) > 1);
    this.#stamp.style.setProperty("--length", String(beatWidth(warCry(game))));
    setText(this.#stamp, war ? warCry(game) : "");
    const showsPot = game.pot > 0 && (war || picture.caption === undefined);
    setText(this.#pot, showsPot ? t("table.pot", { count: game.pot }) : "");
    const changes = game.players.map((player) => {
      const seat = this.seat(player.seat);
      return { number: player.seat, seat, ...seat.draw(picture, player) };
    });

    const stillIn = game.players.filter(({ out }) => !out).map(({ seat }) => seat);
    // The last picture of a game leaves everyone where they were.
    const isLast = game.result || stillIn.length < MIN_SEATS;
    const playing = !isLast ? stillIn : isNew ? [...this.seats.keys()] : this.#playing;
    if (isNew || String(playing) !== String(this.#playing)) {
      this.#playing = playing;
      this.#arrange();
    }
    return changes;
  }

  /** @param {number} number */
  seat(number) {
    return /** @type {SeatView} */ (this.seats.get(number));
  }

  close() {
    this.#resizes.disconnect();
  }

  #redraw() {
    if (this.picture) this.draw(this.picture, this.#ours);
  }

  #arrange() {
    const playing = this.#playing;
    if (!this.picture || !playing.length) return;
    const { rules } = this.picture.room;
    const nodesOf = (/** @type {number[]} */ seats) => seats.map((seat) => this.seat(seat).node);
    fill(this.#bench, ...nodesOf([...this.seats.keys()].filter((seat) => !playing.includes(seat))));

    const { clientWidth, clientHeight, dataset } = this.#arena;
    const { style } = this.node;
    const layout = chooseLayout(playing.length, clientWidth, clientHeight, (shape) =>
      hasSums(rules) ? sums?.spotSize(rules, shape) : undefined,
    );
    dataset.shape = layout.shape;
    style.setProperty("--card", `${layout.cardPx}px`);
    style.setProperty("--spot-width", String(layout.spot.width));
    style.setProperty("--spot-height", String(layout.spot.height));
    style.setProperty("--face-scale", String(layout.spot.face));
    this.node.classList.toggle(
      "small-faces",
      layout.cardPx * layout.spot.face < SMALLEST_COUNTABLE_PX,
    );
    style.setProperty("--plate", `${layout.platePx}px`);
    style.setProperty("--columns", String(layout.farSeats || playing.length));
    const ours = this.#ours.find((seat) => playing.includes(seat));
    const { far, near } = placeSeats(playing, ours, layout.farSeats);
    // Moving a seat would take the focus from its deck, so it is done only when it must be.
    if (`${far}/${near}` !== this.#placing) {
      this.#placing = `${far}/${near}`;
      fill(this.#far, ...nodesOf(far));
      fill(this.#near, ...nodesOf(near));
    }

    const everyone = [...this.seats.values()];
    for (const seat of everyone) {
      const others = everyone.filter((other) => other !== seat).map(({ name }) => name);
      seat.plate.fitName(seat.name, others);
    }
  }
}
