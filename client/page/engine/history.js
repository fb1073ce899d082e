// What a chart shows of a game: everyone's cards after each battle, and the biggest war.

import { cardsHeld, seatsOf } from "./ending.js";

/** @param {import("./types.js").Outcome[]} outcomes The deal, and then each step. */
export function historyOf(outcomes) {
  const counts = [];
  let biggest = null;
  let wars = 0;
  let atWar = 0;
  for (const { game, events } of outcomes) {
    if (game.table.length) {
      wars++;
      [atWar] = game.fighting;
      continue;
    }
    counts.push(game.hands.map(cardsHeld));
    const taken = events.find((event) => event.type === "taken");
    const cards = (taken?.cards ?? game.pot).length;
    if (wars && cards > (biggest?.cards ?? 0))
      biggest = { battle: game.battles, seat: taken?.seat ?? atWar, cards, wars, taken: !!taken };
    wars = 0;
  }
  return { seats: seatsOf(outcomes[0].game.hands), counts, biggest_war: biggest };
}
