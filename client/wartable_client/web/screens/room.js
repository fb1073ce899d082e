// A room on screen: the table while a game runs, and the lobby before and after.

import { closeDialogs } from "../draw/dialog.js";
import { element, fill } from "../draw/dom.js";
import { announce, report, showHealth } from "../draw/notices.js";
import { Director } from "../motion/director.js";
import { popEmote, Stage } from "../motion/stage.js";
import { keepAwake } from "../motion/wake-lock.js";
import { SeatRequest } from "../state/seat-request.js";
import { eventsOf, seatOf } from "../state/views.js";
import { narrate } from "../table/commentary.js";
import { listenForFlips } from "../table/input.js";
import { pictureAtRest } from "../table/picture.js";
import { words } from "../words.js";
import { claimQuestions } from "./claims.js";
import { LobbyScreen } from "./lobby.js";
import { PlayScreen } from "./play.js";

/** @import { GameEvent, View } from "../net/protocol.js" */
/** @import { Visit, VisitListener } from "../state/visit.js" */

export class RoomScreen {
  #current = element("div");
  /** @type {Map<number, number>} The step that each of our seats last tapped for. */
  #taps = new Map();
  #lifetime = new AbortController();
  #visit;
  #seatRequest;
  #claims;
  #play;
  #lobby;
  #stage;
  #director;

  /** @param {Visit} visit @param {boolean} cameToWatch @param {() => void} goHome */
  constructor(visit, cameToWatch, goHome) {
    this.#visit = visit;
    this.#seatRequest = new SeatRequest(visit);
    this.#claims = claimQuestions(visit);
    this.#play = new PlayScreen(visit, this.#seatRequest, goHome);
    this.#lobby = new LobbyScreen(visit, this.#seatRequest, cameToWatch, goHome);
    this.#stage = new Stage(this.#play.table, (picture) => {
      this.#switchTo(this.#play.node);
      return this.#play.draw(picture);
    });
    this.#director = new Director(
      this.#stage,
      () => visit.seats,
      (view) => this.#rest(view),
    );
    listenForFlips(
      this.#play.table,
      () => visit.seats,
      (seat, droppedAt) => this.#flip(seat, droppedAt),
      this.#lifetime.signal,
    );
    this.node = element("div", "room", this.#claims.node, this.#current);
  }

  /** Call it once the node is on the page.
   * @param {boolean} justDealt @param {Pick<VisitListener, "onSeat" | "onEnd">} listener */
  open(justDealt, listener) {
    this.#visit.listener = {
      ...listener,
      onView: (view, events) => this.#see(view, events),
      onChange: () => {
        showHealth(this.#visit.healthy);
        this.#director.refresh();
      },
      onEmote: (seat, emote) => this.#emote(seat, emote),
      onTrouble: report,
    };
    this.#see(this.#visit.view, justDealt ? [{ type: "dealt" }] : null);
  }

  close() {
    this.#lifetime.abort();
    this.#director.stop();
    this.#play.rest();
    keepAwake(false);
  }

  /** @param {View} view @param {GameEvent[] | null} events */
  #see(view, events) {
    const { room, game } = view;
    const ours = this.#visit.seats;
    const isDeal = events !== null && eventsOf(events, "dealt").length > 0;
    // The rematch of a game that was finished early begins at the step that was left open.
    if (!events || isDeal) this.#taps.clear();
    if (isDeal && ours.length) closeDialogs();
    const story = game && events && narrate(game, events);
    if (story) announce(story);
    keepAwake(
      room.phase === "playing" && (!ours.length || ours.some((seat) => seatOf(room, seat)?.auto)),
    );
    this.#seatRequest.pursue().catch(report);
    this.#claims.draw();
    this.#director.cue(view, events);
    // An open Settings dialog follows the room too.
    dispatchEvent(new Event("roomchange"));
  }

  /** @param {View} view */
  #rest({ room, game }) {
    if (room.phase === "playing" && game) {
      const tapped = this.#visit.seats.filter((seat) => this.#taps.get(seat) === game.step);
      this.#stage.show(pictureAtRest(room, game, tapped));
    } else {
      this.#play.rest();
      this.#lobby.draw({ room, game });
      this.#switchTo(this.#lobby.node);
    }
  }

  /** @param {HTMLElement} screen */
  #switchTo(screen) {
    if (screen.parentNode === this.#current) return;
    fill(this.#current, screen);
    scrollTo(0, 0);
    screen.focus({ preventScroll: true });
  }

  /** A tap answers the step that is on show, so a double tap never plays a battle unseen.
   * @param {number} seat @param {DOMRect} [droppedAt] */
  #flip(seat, droppedAt) {
    const { room, game } = this.#visit.view;
    const step = this.#play.table.picture?.game.step;
    if (!game || game.result || step === undefined) return;
    const isOurTurn =
      step === game.step && game.waiting.includes(seat) && this.#taps.get(seat) !== step;
    const { covered, auto } = seatOf(room, seat) ?? {};
    // Even a stale flip takes a seat back from Walter.
    if (!covered && (!isOurTurn || auto)) return;
    if (isOurTurn) {
      this.#taps.set(seat, step);
      if (droppedAt) this.#stage.drops.set(seat, droppedAt);
      this.#director.hurry();
      this.#director.refresh();
    }
    this.#visit.ask({ type: "flip", step }, seat).catch((error) => {
      this.#taps.delete(seat);
      this.#director.refresh();
      report(error);
    });
  }

  /** @param {number} seat @param {string} emote */
  #emote(seat, emote) {
    popEmote(this.node.querySelector(`[data-seat="${seat}"] .portrait`), emote);
    const meaning = words.table.emotes[emote];
    if (meaning)
      announce(words.table.says(seatOf(this.#visit.view.room, seat)?.name ?? "", meaning));
  }
}
