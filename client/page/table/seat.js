// One player's place at the table: name plate, deck, won pile, and the spot where cards are laid.

import { asDrawn } from "../protocol/views.js";
import { stakeBeats } from "../words/phrases.js";
import { numeral, shownName, t } from "../words/t.js";
import { cardBack, cardFront, element, fill, icon, setText } from "./dom.js";
import { Plate } from "./plate.js";

/** @import { Player } from "../protocol/types.js" */
/** @import { Picture } from "./picture.js" */

const CARDS_PER_LAYER = 7;
const MOST_LAYERS = 4;

/** @param {HTMLElement} node */
function pile(node) {
  const count = element("span", { class: "count", "aria-hidden": "true" });
  node.append(cardBack(), count);
  return {
    node,
    /** @param {number} cards */
    draw(cards) {
      setText(count, numeral(cards));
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
  plate = new Plate();
  #shownCards = "";

  /** @param {Player} player @param {number[]} ours The seats played on this device. */
  constructor({ seat, name }, ours) {
    const isOurs = ours.includes(seat);
    const label = ours.length > 1 ? t("seat.flip", { name }) : t("seat.flipMine");
    this.deck = pile(
      isOurs
        ? element(
            "button",
            { type: "button", class: "pile deck", "aria-label": label },
            element("span", "pointer", icon("hand")),
          )
        : element("div", "pile deck"),
    );
    this.name = shownName(name);
    const attributes = {
      class: `seat colour-${seat} ${isOurs ? "ours" : ""}`,
      role: "group",
      "aria-label": this.name,
      "data-seat": seat,
    };
    this.node = element(
      "div",
      attributes,
      this.plate.node,
      this.deck.node,
      this.won.node,
      this.spot,
    );
  }

  /** @param {Picture} picture @param {Player} player */
  draw(picture, player) {
    const { seat } = player;
    this.node.dataset.state = this.plate.draw(picture, player);
    this.node.classList.toggle(
      "bystander",
      !picture.game.result && !picture.fighting.includes(seat),
    );
    this.node.classList.toggle("marked", picture.marked?.includes(seat) ?? false);
    this.deck.draw(player.deck);
    this.won.draw(player.won);
    const spot = picture.spots[seat];
    const shown = spot.shown.map((card) => asDrawn(card, picture.room.rules));
    return this.#drawSpot({ ...spot, shown }, Number(picture.room.rules.face_down));
  }

  /** @param {import("./picture.js").Spot} spot @param {number} down @returns The cards that were not there before. */
  #drawSpot({ shown, stakes, laid }, down) {
    const isNewFace = String(shown) !== this.#shownCards;
    this.#shownCards = String(shown);
    if (isNewFace) fill(this.shown, ...shown.slice(-2).map(cardFront));

    const backs = [];
    this.stakes.dataset.down = String(down);
    while (this.stakes.childElementCount > stakes) this.stakes.lastElementChild?.remove();
    while (this.stakes.childElementCount < stakes) {
      backs.push(
        this.stakes.appendChild(cardBack(stakeBeats(down)[this.stakes.childElementCount])),
      );
    }
    if (!laid) fill(this.laid);
    else if (!this.laid.firstChild) backs.push(this.laid.appendChild(cardBack()));
    return { backs, face: isNewFace ? this.shown.lastElementChild : null };
  }
}
