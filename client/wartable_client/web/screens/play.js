// The table and what surrounds it while a game runs.

import { icon } from "../art/icons.js";
import { createChart } from "../draw/chart.js";
import { openDialog } from "../draw/dialog.js";
import { button, element, region, setText } from "../draw/dom.js";
import { invitation } from "../draw/invite.js";
import { nameForm } from "../draw/name-form.js";
import { announce, report } from "../draw/notices.js";
import { prefer, preferences } from "../state/preferences.js";
import { awaitedSeats, hasFreeSeat, isAnyCovered, seatOf } from "../state/views.js";
import { statusOf } from "../table/commentary.js";
import { namesOf } from "../table/picture.js";
import { Table } from "../table/table.js";
import { words } from "../words.js";
import { homeButton, settingsButton } from "./bar.js";
import { claimButton } from "./claims.js";
import { emotePicker } from "./emotes.js";
import { StepClock } from "./step-clock.js";

/** @import { SeatRequest } from "../state/seat-request.js" */
/** @import { Visit } from "../state/visit.js" */
/** @import { Picture } from "../table/picture.js" */

/** @param {number} durationMs */
function clockFace(durationMs) {
  const seconds = Math.max(0, Math.ceil(durationMs / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class PlayScreen {
  table = new Table();
  #status = element("p", "status");
  #facts = region(element("p", "facts"));
  #controls = region(element("div", "controls"));
  #offers = region(this.table.offers);
  #gallery = region(element("div", "gallery"));
  #chart = createChart();
  #clock = new StepClock(() => this.#drawSurroundings());
  #announced = "";
  #visit;
  #seatRequest;
  #emotes;

  /** @param {Visit} visit @param {SeatRequest} seatRequest @param {() => void} goHome */
  constructor(visit, seatRequest, goHome) {
    this.#visit = visit;
    this.#seatRequest = seatRequest;
    this.#emotes = emotePicker(visit);
    this.node = element(
      "div",
      { class: "play", tabindex: -1 },
      element("h1", "unseen", words.table.heading),
      homeButton(goHome),
      element("div", "headline", this.#status, this.#facts.node),
      settingsButton(visit),
      element("div", "felt", this.table.node),
      this.#controls.node,
      this.#gallery.node,
    );
    // After a tap on a button, Space should flip a card and not press that button again.
    this.node.addEventListener("click", ({ detail }) => {
      if (detail && !document.querySelector("dialog[open]"))
        this.node.focus({ preventScroll: true });
    });
  }

  /** @param {Picture} picture */
  draw(picture) {
    const ours = this.#visit.seats;
    this.node.classList.toggle("watching", !ours.length);
    this.#gallery.show(ours.length, () =>
      ours.length ? [] : [invitation(picture.room.code), this.#chart.node],
    );
    this.#clock.follow(picture.game.step);
    const changes = this.table.draw(picture, ours);
    this.#drawSurroundings();
    return changes;
  }

  /** Call it when the table leaves the screen. */
  rest() {
    this.#clock.stop();
  }

  #drawSurroundings() {
    const { picture } = this.table;
    if (!picture) return;
    const ours = this.#visit.seats;
    const slow = this.#seatsToCover(picture, ours);
    const status = statusOf(picture, ours);
    setText(this.#status, status);
    this.#announceWait(picture, ours, slow, status);
    this.#drawFacts(picture);
    this.#drawCoverOffer(slow);
    if (ours.length) return this.#drawPlayerControls(ours);
    this.#drawSpectatorControls(picture);
    this.#chart.draw(this.#visit.history, picture.room, picture.game.battle);
  }

  /** @param {Picture} picture */
  #drawFacts({ room, game }) {
    const limit = room.rules.battle_limit;
    const battle = game.finishing
      ? words.table.lastBattle
      : words.table.battle(game.battle + (game.result ? 0 : 1)) + (limit ? ` / ${limit}` : "");
    const time =
      game.time_left_ms !== null &&
      words.table.timeLeft(clockFace(game.time_left_ms - this.#clock.countedMs));
    const watching = this.#visit.spectators > 0 && words.table.watching(this.#visit.spectators);
    this.#facts.show([battle, time, watching], () => [
      element("span", {}, battle),
      time && element("span", {}, icon("clock"), time),
      watching && element("span", {}, icon("eye"), watching),
    ]);
  }

  /** @param {Picture} picture @param {number[]} ours */
  #seatsToCover({ room, game }, ours) {
    const awaited = awaitedSeats(room, game);
    const weWait = ours.some((seat) => !awaited.includes(seat));
    return weWait && this.#clock.isOverdue ? awaited.filter((seat) => !ours.includes(seat)) : [];
  }

  /** A screen reader hears whom we wait for only once the wait is long, or it would never stop talking.
   * @param {Picture} picture @param {number[]} ours @param {number[]} slow @param {string} status */
  #announceWait(picture, ours, slow, status) {
    let notice = this.#clock.isLingering ? status : "";
    if (slow.length) notice = words.table.mayCover(namesOf(picture.game, slow));
    if (isAnyCovered(picture.room, ours)) notice = words.table.takeSeatBack;
    if (notice && notice !== this.#announced) announce(notice);
    this.#announced = notice;
  }

  /** @param {number[]} slow */
  #drawCoverOffer(slow) {
    const cover = () =>
      Promise.all(slow.map((seat) => this.#visit.ask({ type: "cover", seat }))).catch(report);
    this.#offers.show(slow, () => [
      slow.length > 0 && button(words.table.cover, cover, { look: "primary", icon: "forward" }),
    ]);
  }

  /** These follow the room itself, not the scene, so that a button answers at once. @param {number[]} ours */
  #drawPlayerControls(ours) {
    const auto = ours.some((seat) => seatOf(this.#visit.view.room, seat)?.auto);
    const toggle = () =>
      Promise.all(ours.map((seat) => this.#visit.ask({ type: "auto", on: !auto }, seat))).catch(
        report,
      );
    const { canClaim } = this.#seatRequest;
    this.#controls.show([auto, ours, canClaim], () => [
      auto
        ? button(words.table.stop, toggle, { icon: "stop", look: "primary" })
        : button(words.table.autoPlay, toggle, { icon: "forward" }),
      this.#emotes,
      canClaim && claimButton(this.#visit, this.#seatRequest),
    ]);
  }

  /** @param {Picture} picture */
  #drawSpectatorControls({ room }) {
    const request = this.#seatRequest;
    const { canClaim } = request;
    const canJoin = hasFreeSeat(room);
    /** @param {boolean} wanted */
    const wish = (wanted) => {
      request.wantsNextGame = wanted;
      request.pursue().catch(report);
      this.#drawSurroundings();
    };
    const askName = () => {
      const form = nameForm(
        words.yourName,
        preferences.name,
        words.table.saveSeat,
        async (name) => {
          prefer({ name });
          dialog.close();
          wish(true);
        },
      );
      const dialog = openDialog(words.table.joinNext, form);
    };
    this.#controls.show([canClaim, canJoin, request.wantsNextGame], () => [
      request.wantsNextGame
        ? button(words.table.joiningNext, () => wish(false), { icon: "check" })
        : canJoin && button(words.table.joinNext, askName),
      canClaim && claimButton(this.#visit, request),
    ]);
  }
}
