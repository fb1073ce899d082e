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
  if (host && host.seat !== before.room.host) {
    const isUs = ours.length === 1 && ours[0] === host.seat;
    news.push(isUs ? t("news.youHost") : t("news.newHost", { name: host.name }));
  }
  return news;
}
