// One player's place at the table: name plate, deck, won pile, and the spot where cards are laid.

import { hasSums } from "../protocol/sums.js";
import { asDrawn, cardsHeld } from "../protocol/views.js";
import { stakeBeats } from "../words/phrases.js";
import { numeral, shownName, t } from "../words/t.js";
import { cardBack, cardFront, element, fill, icon, setText } from "./dom.js";
import { isSettled } from "./picture.js";
import { Plate } from "./plate.js";
import { sums } from "./sums-part.js";

/** @import { Player, Values } from "../protocol/types.js" */
/** @import { Picture, Spot } from "./picture.js" */

/** Selects the face-up cards that no others lie on. */
export const TOP_CARDS = ".shown > .card:last-child, .shown > .sum > .card";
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
  #worth = element("div");
  spot = element(
    "div",
    "spot",
    this.stakes,
    this.shown,
    this.laid,
    this.#worth,
    element("span", "rosette", icon("crown")),
  );
  won = pile(element("div", "pile won"));
  plate = new Plate();
  #shownCards = "";

  /** @param {Player} player @param {number[]} ours The seats played on this device.
   * @param {Values} rules */
  constructor({ seat, name }, ours, rules) {
    const isOurs = ours.includes(seat);
    const several = hasSums(rules);
    const label =
      ours.length > 1 ? t("seat.flip", { name, several }) : t("seat.flipMine", { several });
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
    this.node.classList.toggle("holds-cards", cardsHeld(player) > 0);
    const spot = picture.spots[seat];
    const { rules } = picture.room;
    const stakes = this.#drawStakes(spot.stakes, Number(rules.face_down));
    const turned = this.#drawShown(spot, rules);
    const laid = this.#drawLaid(spot.laid, rules);
    if (hasSums(rules)) this.#drawWorth(spot, rules, isSettled(picture));
    return { backs: [...stakes, ...laid], faces: turned };
  }

  /** Like the next two, it returns the cards that were not there before.
   * @param {number} stakes @param {number} down */
  #drawStakes(stakes, down) {
    const backs = [];
    this.stakes.dataset.down = String(down);
    while (this.stakes.childElementCount > stakes) this.stakes.lastElementChild?.remove();
    while (this.stakes.childElementCount < stakes) {
      backs.push(
        this.stakes.appendChild(cardBack(stakeBeats(down)[this.stakes.childElementCount])),
      );
    }
    return backs;
  }

  /** @param {Spot} spot @param {Values} rules */
  #drawShown({ shown, latest }, rules) {
    if (String(shown) === this.#shownCards) return [];
    this.#shownCards = String(shown);
    if (hasSums(rules)) fill(this.shown, shown.length > 0 && sums?.sumFaceUp(latest, rules));
    else fill(this.shown, ...shown.slice(-2).map((card) => cardFront(asDrawn(card, rules))));
    return [...this.spot.querySelectorAll(TOP_CARDS)];
  }

  /** @param {boolean} isLaid @param {Values} rules */
  #drawLaid(isLaid, rules) {
    if (isLaid === this.laid.hasChildNodes()) return [];
    fill(this.laid, isLaid && (hasSums(rules) ? sums?.sumFaceDown(rules) : cardBack()));
    return [...this.laid.querySelectorAll(".card")];
  }

  /** @param {Spot} spot @param {Values} rules @param {boolean} isKnown */
  #drawWorth({ latest, laid }, rules, isKnown) {
    this.spot.classList.toggle("filled", laid || latest.length > 0);
    this.spot.classList.toggle("covered", laid);
    fill(this.#worth, isKnown && latest.length > 0 && sums?.worthLabel(latest, rules));
  }
}
