// The game put into words: the line above the table, and what a screen reader hears.

import { awaitedSeats, cardsHeld, isAnyCovered, nameOf } from "../state/views.js";
import { words } from "../words.js";
import { namesOf } from "./picture.js";

/** @import { Game, GameEvent } from "../net/protocol.js" */

/** @param {import("./picture.js").Picture} picture @param {number[]} ours */
export function statusOf({ room, game, fighting, caption, war }, ours) {
  if (caption !== undefined) return caption;
  const awaited = awaitedSeats(room, game);
  if (isAnyCovered(room, ours)) return words.table.takeSeatBack;
  if (ours.length === 1 && awaited.includes(ours[0]))
    return war ? words.table.tapForWar : words.table.tap;
  const weSitOut =
    war &&
    ours.length === 1 &&
    !fighting.includes(ours[0]) &&
    game.table.some(({ seat }) => seat === ours[0]);
  const preface = weSitOut ? `${words.table.youSitOut} ` : "";
  if (awaited.length) return preface + words.table.waitingFor(namesOf(game, awaited));
  if (war) return preface + words.table.atWar(namesOf(game, fighting));
  const anyoneHere = room.seats.some(({ connected, walter }) => connected && !walter);
  return anyoneHere ? "" : words.table.standingStill;
}

/** @param {Game} game After the events. @param {GameEvent[]} events */
export function narrate(game, events) {
  /** @param {GameEvent} event */
  const sentences = (event) => {
    switch (event.type) {
      case "dealt":
        return words.table.dealing;
      case "reshuffled":
        return words.table.reshuffles(namesOf(game, [event.seat]));
      case "revealed":
        return event.cards.map(({ seat, card }) => words.table.shows(nameOf(game, seat), card));
      case "forfeited":
        return words.table.forfeits(nameOf(game, event.seat));
      case "war":
        return words.table.atWar(namesOf(game, event.seats));
      case "taken":
        return game.players
          .filter(({ seat }) => seat === event.seat)
          .map(
            (taker) =>
              `${words.table.takes(taker.name, event.cards.length)}. ${words.table.holds(taker.name, cardsHeld(taker))}`,
          );
      case "carried":
        return words.table.carried;
      case "out":
        // In a quick game even the winner runs out at the end.
        return game.result ? [] : words.table.knockedOut(namesOf(game, [event.seat]));
      case "ended":
        return words.results.winners(namesOf(game, event.winners));
      default:
        return [];
    }
  };
  return events.flatMap(sentences).join(" ");
}
