// One player's place at the table: name plate, deck, won pile, and the spot where cards are laid.

import { avatar } from "../art/avatars.js";
import { icon } from "../art/icons.js";
import { cardBack, cardFront } from "../draw/card.js";
import { element, fill, playerName, region, setText, unseen } from "../draw/dom.js";
import { cardsHeld, playsItself, seatOf } from "../state/views.js";
import { words } from "../words.js";

/** @import { Player } from "../net/protocol.js" */
/** @import { Picture } from "./picture.js" */

const CARDS_PER_LAYER = 7;
const MOST_LAYERS = 4;
const STATE_ICONS = /** @type {const} */ ({
  ready: "check",
  thinking: "dots",
  away: "moon",
  covered: "forward",
  auto: "forward",
  sittingOut: "pause",
  out: "flag",
});

/** @param {Picture} picture @param {Player} player @returns {keyof typeof STATE_ICONS} */
function stateOf({ room, game, fighting }, { seat: number, out }) {
  const seat = seatOf(room, number);
  if (out && !game.result?.winners.includes(number)) return "out";
  if (seat?.covered) return "covered";
  if (seat && !seat.walter && !seat.connected) return "away";
  if (!fighting.includes(number) && !game.result) return "sittingOut";
  if (seat?.auto) return "auto";
  return game.waiting.includes(number) && !playsItself(seat) ? "thinking" : "ready";
}

/** @param {HTMLElement} node */
function pile(node) {
  const count = element("span", { class: "count", "aria-hidden": "true" });
  node.append(cardBack(), count);
  return {
    node,
    /** @param {number} cards */
    draw(cards) {
      setText(count, String(cards));
      node.dataset.layers = String(Math.min(MOST_LAYERS, Math.ceil(cards / CARDS_PER_LAYER)));
    },
  };
}

export class SeatView {
  stakes = element("div", "stakes");
  shown = element("div", "shown");
  laid = element("div", "laid");
  spot = element(
    "div",
    "spot",
    this.stakes,
    this.shown,
    this.laid,
    element("span", "rosette", icon("crown")),
  );
  won = pile(element("div", "pile won"));
  #portrait = region(element("span", "portrait"));
  #state = region(element("span", "state"));
  #total = element("span", { class: "total", "aria-hidden": "true" });
  #counts = unseen("");
  #shownCards = "";

  /** @param {Player} player @param {number[]} ours The seats played on this device. */
  constructor({ seat, name }, ours) {
    const isOurs = ours.includes(seat);
    const label = ours.length > 1 ? words.seat.flip(name) : words.seat.flipMine;
    this.deck = pile(
      isOurs
        ? element(
            "button",
            { type: "button", class: "pile deck", "aria-label": label },
            element("span", "pointer", icon("hand")),
          )
        : element("div", "pile deck"),
    );
    this.plate = element(
      "div",
      "plate",
      this.#portrait.node,
      playerName(name),
      this.#state.node,
      this.#total,
      this.#counts,
    );
    const attributes = {
      class: `seat colour-${seat} ${isOurs ? "ours" : ""}`,
      role: "group",
      "aria-label": name,
      "data-seat": seat,
    };
    this.node = element("div", attributes, this.plate, this.deck.node, this.won.node, this.spot);
  }

  /** @param {Picture} picture @param {Player} player */
  draw(picture, player) {
    const { seat } = player;
    const state = stateOf(picture, player);
    const isWalter = seatOf(picture.room, seat)?.walter || state === "covered";
    this.node.dataset.state = state;
    this.node.classList.toggle(
      "bystander",
      !picture.game.result && !picture.fighting.includes(seat),
    );
    this.node.classList.toggle("marked", picture.marked?.includes(seat) ?? false);
    this.#portrait.show(isWalter, () => [avatar(seat, isWalter)]);
    this.#state.show(state, () => [
      icon(STATE_ICONS[state]),
      element("span", {}, words.seat[state]),
    ]);
    setText(this.#total, String(cardsHeld(player)));
    setText(this.#counts, words.seat.counts(player.deck, player.won));
    this.deck.draw(player.deck);
    this.won.draw(player.won);
    return this.#drawSpot(picture.spots[seat]);
  }

  /** @param {import("./picture.js").Spot} spot @returns The cards that were not there before. */
  #drawSpot({ shown, stakes, laid }) {
    const isNewFace = String(shown) !== this.#shownCards;
    this.#shownCards = String(shown);
    if (isNewFace) fill(this.shown, ...shown.slice(-2).map(cardFront));

    const backs = [];
    while (this.stakes.childElementCount > stakes) this.stakes.lastElementChild?.remove();
    while (this.stakes.childElementCount < stakes) {
      backs.push(
        this.stakes.appendChild(cardBack(words.stakeLetters[this.stakes.childElementCount])),
      );
    }
    if (!laid) fill(this.laid);
    else if (!this.laid.firstChild) backs.push(this.laid.appendChild(cardBack()));
    return { backs, face: isNewFace ? this.shown.lastElementChild : null };
  }
}
