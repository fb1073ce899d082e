// Puts pictures on the table, and moves the cards that differ from the picture before.

import { playSound } from "../device/sound.js";
import { playerFace } from "../protocol/views.js";
import { avatar, cardBack, cardFront, element, icon } from "./dom.js";
import { bounce, fly, motionAllowed, slideIn, turnOver, turnSlowly } from "./moves.js";
import { TOP_CARDS } from "./seat.js";

/** @import { Picture } from "./picture.js" */
/** @import { Table } from "./table.js" */

export const LAY_MS = 200;
export const TURN_MS = 280;
export const SLOW_TURN_MS = 1200;
const SWEEP_MS = 420;
const DEALT_CARDS = 24;
const SHUFFLED_CARDS = 7;
const SPOILS_IN_A_ROW = 12;
// Any faster and a moving card is only a flicker.
const FASTEST_VISIBLE_TEMPO = 0.12;

/** @param {Element} node */
const placeOf = (node) => node.getBoundingClientRect();

export class Stage {
  /** Scales every duration: 1 at a person's pace, less when the game runs fast, 0 to skip. */
  tempo = 1;
  /** @type {Map<number, DOMRect>} Where a seat's dragged card was let go. */
  drops = new Map();
  /** @type {HTMLElement | null} */
  #spoils = null;
  /** @type {Animation[]} */
  #turning = [];
  #onTap = () => {};
  #table;
  #draw;

  /** @param {Table} table @param {(picture: Picture) => ReturnType<Table["draw"]>} draw */
  constructor(table, draw) {
    this.#table = table;
    this.#draw = draw;
    table.node.addEventListener("click", () => this.tap());
  }

  /** Tells whatever is lingering that somebody has seen enough. */
  tap() {
    this.#onTap();
  }

  /** @returns {Promise<void>} */
  nextTap() {
    return new Promise((resolve) => (this.#onTap = resolve));
  }

  get #moving() {
    return this.tempo > FASTEST_VISIBLE_TEMPO && motionAllowed();
  }

  /** @param {Picture} picture @param {{turnsSlowly?: boolean}} [manner] Of each seat's last card. */
  show(picture, { turnsSlowly = false } = {}) {
    for (const { number, seat, backs, faces } of this.#draw(picture)) {
      if (backs.length) this.#sound("lay");
      if (faces.length) this.#sound("turn");
      if (!this.#moving) continue;
      for (const card of backs)
        slideIn(card, this.drops.get(number) ?? placeOf(seat.deck.node), LAY_MS * this.tempo);
      if (backs.length) this.drops.delete(number);
      this.#turn(faces, turnsSlowly);
    }
  }

  /** @param {Element[]} faces @param {boolean} isLastSlow */
  #turn(faces, isLastSlow) {
    for (const [index, face] of faces.entries()) {
      if (isLastSlow && index === faces.length - 1)
        this.#turning.push(...turnSlowly(face, SLOW_TURN_MS * this.tempo));
      else turnOver(face, TURN_MS * this.tempo);
    }
  }

  /** Lays flat any card that is still turning slowly. */
  finishTurning() {
    for (const animation of this.#turning.splice(0)) animation.finish?.();
  }

  /** Keeps the felt glowing while a war is fought. @param {boolean} isOn */
  glow(isOn) {
    this.#table.node.classList.toggle("fighting-war", isOn);
  }

  /** @param {number[]} seats @param {number} durationMs */
  deal(seats, durationMs) {
    this.#sound("shuffle");
    if (!this.#moving) return;
    const decks = seats.map((seat) => placeOf(this.#table.seat(seat).deck.node));
    const middle = placeOf(this.#table.middle);
    const { width, height } = decks[0];
    const from = new DOMRect(
      middle.x + (middle.width - width) / 2,
      middle.y + (middle.height - height) / 2,
      width,
      height,
    );
    for (let card = 0; card < DEALT_CARDS; card++) {
      fly(
        cardBack(),
        this.#table.air,
        from,
        decks[card % decks.length],
        0.3 * durationMs,
        (0.7 * durationMs * card) / DEALT_CARDS,
      );
    }
  }

  /** @param {number} seat @param {number} durationMs */
  reshuffle(seat, durationMs) {
    this.#sound("shuffle");
    if (!this.#moving) return;
    const { won, deck } = this.#table.seat(seat);
    for (let card = 0; card < SHUFFLED_CARDS; card++) {
      fly(
        cardBack(),
        this.#table.air,
        placeOf(won.node),
        placeOf(deck.node),
        0.5 * durationMs,
        (0.5 * durationMs * card) / SHUFFLED_CARDS,
      );
    }
  }

  /** The server does not say whose stake was which, so all that was captured is turned over together
   * in the middle, beside its taker's face.
   * @param {string[]} cards @param {import("../protocol/views.js").Face} taker */
  showSpoils(cards, taker) {
    const faces = cards.map(cardFront);
    const length = Math.ceil(faces.length / Math.ceil(faces.length / SPOILS_IN_A_ROW));
    const slots = faces.map((face) => element("span", {}, face));
    const rows = element("div", "rows");
    while (slots.length) rows.append(element("div", "spoils-row", ...slots.splice(0, length)));
    this.#spoils = this.#table.middle.appendChild(
      element("div", `spoils colour-${taker.seat}`, avatar(taker), rows),
    );
    if (!this.#moving) return;
    faces.forEach((face, index) =>
      turnOver(face, TURN_MS * this.tempo, (TURN_MS * this.tempo * index) / faces.length),
    );
  }

  /** Slides every card on the table to a seat's pile. @param {number} taker @param {"deck" | "won"} pile */
  sweep(taker, pile) {
    const seat = this.#table.seat(taker);
    const durationMs = SWEEP_MS * Math.max(this.tempo, 0.5);
    if (this.#moving) {
      const to = placeOf(seat[pile].node);
      const cards = [...this.#table.node.querySelectorAll(`${TOP_CARDS}, .spoils-row > * > .card`)];
      cards.map(placeOf).forEach((from, index) => {
        const copy = /** @type {HTMLElement} */ (cards[index].cloneNode(true));
        fly(copy, this.#table.air, from, to, durationMs, (durationMs * index) / (3 * cards.length));
      });
      bounce(seat[pile].node, durationMs);
      this.#sound("sweep");
    }
    this.#spoils?.remove();
  }

  /** Holds a player up for all to see. @param {Picture} picture @param {number[]} seats @param {"crown" | "star" | "trophy" | "flag"} badge */
  spotlight({ game, caption }, seats, badge) {
    const faces = seats.map((seat) => avatar(playerFace(game, seat)));
    const card = element(
      "div",
      `spotlight spotlight-${badge}`,
      icon(badge),
      element("div", "faces", ...faces),
      element("strong", { translate: "no" }, caption),
    );
    return this.#table.air.appendChild(card);
  }

  /** @param {Parameters<typeof playSound>[0]} name */
  #sound(name) {
    if (this.tempo > FASTEST_VISIBLE_TEMPO) playSound(name);
  }
}
