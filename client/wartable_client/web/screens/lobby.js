// A room between games: who is here, how to bring others, and how the last game ended.

import { avatar } from "../art/avatars.js";
import { icon } from "../art/icons.js";
import { openDialog } from "../draw/dialog.js";
import { button, element, iconButton, playerName, region, setText } from "../draw/dom.js";
import { invitation } from "../draw/invite.js";
import { nameForm } from "../draw/name-form.js";
import { report } from "../draw/notices.js";
import { rulesSummary } from "../draw/rules-summary.js";
import { friendlyName, prefer, preferences } from "../state/preferences.js";
import { hasFreeSeat, MAX_SEATS, seatOf } from "../state/views.js";
import { words } from "../words.js";
import { homeButton, openSettings, rulesButton, settingsButton } from "./bar.js";
import { claimButton } from "./claims.js";
import { createResults } from "./results.js";

/** @import { Room, Seat, View } from "../net/protocol.js" */
/** @import { SeatRequest } from "../state/seat-request.js" */
/** @import { Visit } from "../state/visit.js" */

export class LobbyScreen {
  #heading = element("h1");
  #next = region(element("div", "next stack"));
  #welcome = region(element("div", "welcome paper stack"));
  #invite = region(element("div", "paper"));
  #seats = region(element("section", "paper stack"));
  #rules = region(element("section", "paper stack"));
  #aside = element("div", "stack", this.#seats.node, this.#rules.node);
  // The same form throughout, so that a half-typed name outlasts changes in the room.
  #sitForm = nameForm(words.yourName, preferences.name, words.lobby.sitDown, (name) => {
    prefer({ name });
    return this.#visit.join(name).catch(report);
  });
  #visit;
  #seatRequest;
  #results;

  /** @param {Visit} visit @param {SeatRequest} seatRequest @param {boolean} cameToWatch @param {() => void} goHome */
  constructor(visit, seatRequest, cameToWatch, goHome) {
    this.#visit = visit;
    this.#seatRequest = seatRequest;
    this.#results = createResults(visit);
    // An invited guest needs the way in first; the living-room TV needs the code.
    const [first, last] = cameToWatch ? [null, this.#welcome.node] : [this.#welcome.node, null];
    this.node = element(
      "div",
      { class: "page lobby", tabindex: -1 },
      element(
        "div",
        "bar",
        homeButton(goHome),
        this.#heading,
        rulesButton(),
        settingsButton(visit),
      ),
      this.#results.podium,
      element(
        "div",
        "columns",
        element("div", "stack", first, this.#results.story, this.#invite.node, last),
        this.#aside,
      ),
      this.#next.node,
    );
  }

  /** @param {View} view */
  draw(view) {
    const { room } = view;
    const { seats: ours, isHost, spectators } = this.#visit;
    setText(this.#heading, ours.length ? words.lobby.heading : words.lobby.invited);
    this.#results.draw(view);
    // After a game, its story takes the invitation's place, and the rematch comes first.
    if (view.game && !this.#aside.contains(this.#invite.node)) {
      this.#seats.node.after(this.#invite.node);
      this.#results.podium.after(this.#next.node);
    }
    this.#invite.show(room.code, () => [invitation(room.code)]);
    this.#drawWelcome(room, ours.length > 0);
    this.#seats.show([room.seats, room.host, room.settings.locked, ours, spectators], () =>
      this.#seatList(room),
    );
    this.#rules.show([room.rules, room.settings.pace_ms, room.seats.length, isHost], () => [
      rulesSummary(
        room.rules,
        room.settings,
        room.seats.length,
        isHost ? (rules) => this.#visit.ask({ type: "configure", rules }).catch(report) : null,
      ),
      button(
        isHost ? words.lobby.changeRules : words.lobby.seeRules,
        () => openSettings(this.#visit),
        { icon: "sliders" },
      ),
    ]);
    this.#drawNext(room, isHost, ours.length > 0);
  }

  /** @param {Room} room @param {boolean} seated */
  #drawWelcome(room, seated) {
    const canJoin = hasFreeSeat(room);
    const { canClaim } = this.#seatRequest;
    this.#welcome.show([seated, canJoin, canClaim], () => [
      !seated && (canJoin ? this.#sitForm : element("p", {}, words.lobby.noSeat)),
      canClaim && claimButton(this.#visit, this.#seatRequest),
    ]);
  }

  /** @param {Room} room @param {boolean} isHost @param {boolean} seated */
  #drawNext(room, isHost, seated) {
    const again = room.phase === "over";
    const alone = room.seats.length < 2;
    const hostName = seatOf(room, room.host)?.name;
    const deal = () => this.#visit.deal().catch(report);
    this.#next.show([isHost, seated, again, alone, hostName], () => {
      if (!isHost)
        return [seated && hostName && element("p", "hint", words.lobby.hostDeals(hostName))];
      if (alone) return [element("p", "hint", words.lobby.needTwo)];
      return [
        button(again ? words.lobby.rematch : words.lobby.deal, deal, {
          look: "primary big",
          icon: again ? "again" : "play",
        }),
      ];
    });
  }

  /** @param {Room} room */
  #seatList(room) {
    const { seats: ours, isHost, spectators } = this.#visit;
    const addWalter = () => this.#visit.ask({ type: "add_walter" }).catch(report);
    return [
      element("h2", {}, words.lobby.players(room.seats.length, MAX_SEATS)),
      element("ul", "guests", ...room.seats.map((seat) => this.#guest(room, seat))),
      spectators > 0 && element("p", "aside", icon("eye"), words.table.watching(spectators)),
      element(
        "div",
        "row",
        isHost &&
          room.seats.length < MAX_SEATS &&
          button(words.lobby.addWalter, addWalter, { icon: "plus", look: "second" }),
        ours.length > 0 &&
          hasFreeSeat(room) &&
          button(words.lobby.addLocal, () => this.#addLocalPlayer(), { icon: "plus" }),
      ),
    ];
  }

  /** @param {Room} room @param {Seat} seat */
  #guest(room, { seat, name, walter, connected }) {
    const { seats: ours, isHost } = this.#visit;
    const isOurs = ours.includes(seat);
    const tags = [
      isOurs && words.seat.you,
      seat === room.host && words.lobby.host,
      !walter && !connected && words.seat.away,
    ];
    const remove = () =>
      (isOurs
        ? this.#visit.ask({ type: "leave" }, seat)
        : this.#visit.ask({ type: "remove", seat })
      ).catch(report);
    return element(
      "li",
      { "data-seat": seat },
      element("span", "portrait", avatar(seat, walter)),
      element(
        "span",
        "who",
        playerName(name),
        element("small", {}, tags.filter(Boolean).join(" · ")),
      ),
      (isOurs ? seat !== ours[0] : isHost) && iconButton(words.lobby.remove(name), "close", remove),
    );
  }

  #addLocalPlayer() {
    const suggestion = friendlyName(this.#visit.view.room.seats.map(({ name }) => name));
    const form = nameForm(words.lobby.localName, suggestion, words.lobby.add, (name) =>
      this.#visit.join(name).then(() => dialog.close(), report),
    );
    const dialog = openDialog(words.lobby.addLocal, form);
  }
}
