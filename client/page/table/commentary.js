// The game put into words: the line above the table, and what a screen reader hears.

import { faceUp } from "../engine/cards.js";
import { hasSums, sumText } from "../protocol/sums.js";
import { asDrawn, cardsHeld, coveredAmong, nameOf, namesOf } from "../protocol/views.js";
import { verdictOf } from "../results/outcome.js";
import { cardName } from "../words/phrases.js";
import { t } from "../words/t.js";
import { sums } from "./sums-part.js";
import { warCry, warsIn } from "./war-cry.js";

/** @import { Game, GameEvent, Room, ShownCard } from "../protocol/types.js" */

// The rings on the table show who they are.
const MOST_NAMES = 3;

/** Empty unless Walter is playing for someone on this device.
 * @param {Room} room @param {Game} game @param {number[]} ours */
export function coverNotice(room, game, ours) {
  const stillIn = game.players.filter(({ seat, out }) => !out && ours.includes(seat));
  const covered = coveredAmong(
    room,
    stillIn.map(({ seat }) => seat),
  );
  if (!covered.length) return "";
  if (ours.length === 1) return t("table.takeSeatBack");
  return t("table.takeSeatBackFor", { names: namesOf(game, covered), count: covered.length });
}

/** @param {import("./picture.js").Picture} picture @param {number[]} ours */
function progressOf({ room, game, fighting, war }, ours) {
  const { awaited } = game;
  // Children who share a device are called by name, unless there are too many names.
  const isOursToTap = ours.length === 1 || awaited.length > MOST_NAMES;
  if (isOursToTap && ours.some((seat) => awaited.includes(seat)))
    return war ? t("table.tapForWar") : t("table.tap");
  if (awaited.length > MOST_NAMES) return t("table.waitingForMany", { count: awaited.length });
  if (awaited.length) return t("table.waitingFor", { names: namesOf(game, awaited) });
  if (war) return t("table.atWar", { names: namesOf(game, fighting) });
  const anyoneHere = room.seats.some(({ connected, walter }) => connected && !walter);
  return anyoneHere ? "" : t("table.standingStill");
}

/** @param {import("./picture.js").Picture} picture @param {number[]} ours */
export function statusOf(picture, ours) {
  const { room, game, fighting, caption, war } = picture;
  const covered = coverNotice(room, game, ours);
  const isLeftOut = ours.length > 0 && !game.players.some(({ seat }) => ours.includes(seat));
  if (isLeftOut && !game.result) return t("people.leftOut");
  // On a shared device the others still need to know whose turn it is.
  if (covered && ours.length === 1) return covered;
  const weSitOut =
    war &&
    ours.length === 1 &&
    !fighting.includes(ours[0]) &&
    game.table.some(({ seat }) => seat === ours[0]);
  const sentences = [
    covered,
    weSitOut && t("table.youSitOut"),
    caption ?? progressOf(picture, ours),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {ShownCard} play @param {Room["rules"]} rules @param {boolean} isKnown Whether its worth may be told. */
function playText(play, rules, isKnown) {
  if (!hasSums(rules)) return cardName(asDrawn(play.card, rules));
  const worth = isKnown && sums?.worthText(faceUp(play), rules);
  const sum = sumText(faceUp(play), rules);
  return worth && worth !== sum ? `${sum} = ${worth}` : sum;
}

/** Practice holds back the events after the cards, and with them what the cards are worth.
 * @param {Room} room @param {Game} game After the events. @param {GameEvent[]} events */
export function narrate(room, game, events) {
  /** @param {GameEvent} event */
  const sentences = (event) => {
    switch (event.type) {
      case "dealt":
        return t("table.dealing");
      case "reshuffled":
        return t("table.reshuffles", { names: namesOf(game, [event.seat]) });
      case "revealed":
        return event.cards.map((play) =>
          t("table.shows", {
            name: nameOf(game, play.seat),
            card: playText(play, room.rules, event !== events.at(-1)),
          }),
        );
      case "forfeited":
        return t("table.forfeits", { name: nameOf(game, event.seat) });
      case "war":
        return [
          ...(warsIn(game) > 1 ? [warCry(game)] : []),
          t("table.atWar", { names: namesOf(game, event.seats) }),
        ];
      case "taken":
        return game.players
          .filter(({ seat }) => seat === event.seat)
          .map((taker) =>
            t("table.takesAndHolds", {
              name: nameOf(game, taker.seat),
              count: event.cards.length,
              held: cardsHeld(taker),
            }),
          );
      case "carried":
        return t("table.carried");
      case "out":
        // In a quick game even the winner runs out at the end.
        if (game.result) return [];
        return t("table.knockedOut", { names: namesOf(game, [event.seat]), count: 1 });
      case "ended":
        return verdictOf(game);
      default:
        return [];
    }
  };
  return events.flatMap(sentences).join(" ");
}
