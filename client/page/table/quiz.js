// Practice at this table: when to ask which card is higher, and holding the scene for the answer.

import { signal } from "@preact/signals";

import { preferences } from "../device/preferences.js";
import { eventsOf } from "../protocol/views.js";
import { whenLoaded } from "../state/on-demand.js";

/** @import { Game, GameEvent, Room } from "../protocol/types.js" */

const PRAISE_MS = 700;
// No next flip ends a game's last question, and a child must not miss the podium for it.
const LAST_IN_TOURNAMENT_MS = 30_000;

/**
 * Only when the game will wait for this device's next flip, or has none to wait for. Otherwise the
 * next cards would sweep the question away.
 * @param {Room} room @param {Game} after @param {GameEvent[]} events
 * @param {number[]} ours Those of our seats that are played by hand.
 */
export function isAsked(room, after, events, ours) {
  const plays = eventsOf(events, "revealed")[0]?.cards ?? [];
  if (!(room.settings.practice || preferences.value.practice) || plays.length < 2) return false;
  if (!after.result) return ours.some((seat) => after.awaited.includes(seat));
  return plays.some(({ seat }) => ours.includes(seat));
}

export class Quiz {
  /** The answer that is no card, while a question is open. */
  war = signal(/** @type {{press: () => void, isHinted: boolean} | null} */ (null));
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {import("./types.js").Scene} scene @param {import("./picture.js").Picture} turned */
  async ask({ stage, pause, room, before, after, events }, turned) {
    // While the old step is on show, no tap flips the next card.
    const held = { ...turned, game: { ...turned.game, step: before.step } };
    const cut = pause(after.result && room.tournament ? LAST_IN_TOURNAMENT_MS : Infinity);
    let isCut = false;
    cut.then(() => (isCut = true));
    const asking = whenLoaded(
      import("../practice/question.jsx"),
      ({ askWhichIsHigher }) =>
        !isCut &&
        askWhichIsHigher({
          room,
          game: after.number,
          plays: eventsOf(events, "revealed")[0].cards,
          spotOf: (seat) => this.#table.seat(seat).spot,
          caption: (caption) => stage.show({ ...held, caption }),
          offerWar: (war) => (this.war.value = war),
          cut,
        }),
    );
    if (await Promise.race([asking, cut])) await pause(PRAISE_MS);
  }
}
