// What has changed among the people at a table, for those who would not otherwise notice.

import { seatOf } from "../protocol/views.js";
import { t } from "../words/t.js";

/** @import { View } from "../protocol/types.js" */

/** @param {View} view */
function peopleIn({ room, game }) {
  const gone = room.phase === "playing" ? game?.players.filter(({ left }) => left) : [];
  return room.seats.filter(({ seat, walter }) => !walter && !gone?.some((p) => p.seat === seat));
}

/** @param {View} before @param {View} after @param {number[]} ours @returns {string[]} Sentences. */
export function newsOf(before, after, ours) {
  const remaining = peopleIn(after).map(({ seat }) => seat);
  const names = peopleIn(before)
    .filter(({ seat }) => !remaining.includes(seat))
    .map(({ name }) => name);
  const news = [];
  if (names.length) {
    const id = after.room.phase === "playing" ? "news.leftTheGame" : "news.left";
    news.push(t(id, { names, count: names.length }));
  }
  const host = seatOf(after.room, after.room.host);
  // The role moves whenever the host's phone drops its line, which must not interrupt a game.
  const isHostNews = after.room.phase !== "playing" || names.length > 0;
  if (isHostNews && host && before.room.seats.length && host.seat !== before.room.host) {
    const isUs = ours.length === 1 && ours[0] === host.seat;
    news.push(isUs ? t("news.youHost") : t("news.newHost", { name: host.name }));
  }
  const waiting = after.room.queue
    .filter(({ admitted }) => admitted)
    .filter(({ face }) => !before.room.queue.some((was) => was.face === face && was.admitted))
    .map(({ name }) => name);
  if (waiting.length && ours.length)
    news.push(t("news.queued", { names: waiting, count: waiting.length }));
  return news;
}

/** The names of others who have just come. In a game that is in sight, their plates say so.
 * @param {View} before @param {View} after @param {number[]} ours */
export function arrivalsAmong(before, after, ours) {
  const wasThere = (/** @type {number} */ seat) =>
    peopleIn(before).some((each) => each.seat === seat && each.connected);
  const isNews = after.room.phase !== "playing" || document.hidden;
  return peopleIn(after)
    .filter(({ seat, connected }) => isNews && connected && !ours.includes(seat) && !wasThere(seat))
    .map(({ name }) => name);
}
