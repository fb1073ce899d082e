// A player's name plate: face, name, what they are doing, and how many cards they hold.

import { cardsHeld, hasScore, playerFace, scoreOf, seatOf } from "../protocol/views.js";
import { graphemes, shortened } from "../words/names.js";
import { numeral, t } from "../words/t.js";
import { avatar, element, fill, icon, setText } from "./dom.js";
import { stateOf } from "./picture.js";

/** @import { Player } from "../protocol/types.js" */
/** @import { Picture } from "./picture.js" */

const STATE_ICONS = /** @type {const} */ ({
  ready: "check",
  thinking: "dots",
  away: "moon",
  cardsLeft: "moon",
  covered: "forward",
  left: "door",
  auto: "forward",
  sittingOut: "pause",
  out: "flag",
});
// Each is added to those before it. plate.css draws them.
const NAME_FITS = ["full", "small", "two-lines", "two-small-lines", "no-total", "any-break"];
const FEWEST_LETTERS = 4;

export class Plate {
  #portrait = element("span", "portrait");
  #nameText = element("bdi");
  #name = element("span", { class: "name", translate: "no" }, this.#nameText);
  #state = element("span", "state");
  #total = element("span", { class: "total", "aria-hidden": "true" });
  #counts = element("span", "unseen");
  #wins = element("span", { class: "score-badge", role: "img", hidden: "" });
  node = element(
    "div",
    "plate",
    this.#portrait,
    this.#name,
    this.#wins,
    this.#state,
    this.#total,
    this.#counts,
  );
  #drawnFace = "";
  #drawnState = "";

  /** @param {Picture} picture @param {Player} player */
  draw(picture, player) {
    const { seat, deck, won } = player;
    const state = stateOf(picture, player);
    const own = playerFace(picture.game, seat);
    const face = state === "covered" ? { ...own, walter: true } : own;
    if (JSON.stringify(face) !== this.#drawnFace) fill(this.#portrait, avatar(face));
    if (state !== this.#drawnState)
      fill(this.#state, icon(STATE_ICONS[state]), element("span", {}, t(`seat.${state}`)));
    this.#drawnFace = JSON.stringify(face);
    this.#drawnState = state;
    setText(this.#total, numeral(cardsHeld(player)));
    setText(this.#counts, t("seat.counts", { count: cardsHeld(player), deck, won }));
    this.#drawWins(picture, seat);
    return state;
  }

  /** @param {Picture} picture @param {number} seat */
  #drawWins({ room, game }, seat) {
    // The room has already counted the game whose last cards are still being turned.
    if (room.phase !== "playing" && !game.result) return;
    const sitter = seatOf(room, seat);
    const count = sitter ? scoreOf(room, sitter) : 0;
    this.#wins.hidden = !hasScore(room);
    if (this.#wins.dataset.wins === String(count)) return;
    this.#wins.dataset.wins = String(count);
    this.#wins.setAttribute("aria-label", t("score.wins", { count }));
    fill(this.#wins, icon("star"), numeral(count));
  }

  /** Shows all of a name if any size or wrapping allows, and else what tells it from the others.
   * @param {string} name @param {string[]} others */
  fitName(name, others) {
    const box = this.#name;
    // Letters reach a little beyond their lines, but by less than another line would.
    const fits = () =>
      box.scrollWidth <= box.clientWidth && box.scrollHeight < box.clientHeight * 1.25;
    setText(this.#nameText, name);
    for (const index of NAME_FITS.keys()) {
      this.node.dataset.fit = NAME_FITS.slice(0, index + 1).join(" ");
      if (fits()) return;
    }
    for (let length = graphemes(name).length - 1; length >= FEWEST_LETTERS && !fits(); length--)
      setText(this.#nameText, shortened(name, others, length));
  }
}
