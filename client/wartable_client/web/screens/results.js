// How the last game ended.

import { avatar } from "../art/avatars.js";
import { icon } from "../art/icons.js";
import { createChart } from "../draw/chart.js";
import { button, element, playerName, region } from "../draw/dom.js";
import { report, whenLoaded } from "../draw/notices.js";
import { cardsHeld, nameOf, seatOf } from "../state/views.js";
import { namesOf } from "../table/picture.js";
import { words } from "../words.js";

/** @import { Game, Result, Room, View } from "../net/protocol.js" */
/** @import { Visit } from "../state/visit.js" */

const DOWNLOAD_GRACE_MS = 60_000;

/** Seats change hands between games, so the name must match too. @param {Room} room @param {Game} game @param {number} seat */
function faceOf(room, game, seat) {
  const sitter = seatOf(room, seat);
  return avatar(seat, sitter?.walter && sitter.name === nameOf(game, seat));
}

/** @param {Room} room @param {Game} game @param {Result} result */
function placeList(room, game, { places }) {
  const rows = places.flatMap((seats, index) => {
    const place = places.slice(0, index).flat().length + 1;
    return game.players
      .filter(({ seat }) => seats.includes(seat))
      .map((player) =>
        element(
          "li",
          {},
          element("b", {}, words.results.place(place)),
          faceOf(room, game, player.seat),
          playerName(player.name),
          element("small", {}, words.cards(cardsHeld(player))),
        ),
      );
  });
  return element("ol", { class: "places", "aria-label": words.results.places }, ...rows);
}

/** @param {Visit} visit @param {string} code @param {Game} game */
async function downloadRecord(visit, code, game) {
  await visit.ask({ type: "record", game: game.number });
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(visit.record, null, 2)], { type: "application/json" }),
  );
  element("a", { href, download: `war-${code}-${game.number}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}

/** @param {Visit} visit */
export function createResults(visit) {
  const podium = region(element("div", "podium"));
  const story = region(element("div", "story paper stack"));
  const biggestWar = region(element("p", "aside"));
  const chart = createChart();

  /** @param {View} view */
  function draw({ room, game }) {
    if (!game?.result) return;
    const { result } = game;
    podium.show(game.number, () => [
      icon("crown"),
      element("div", "faces", ...result.winners.map((seat) => faceOf(room, game, seat))),
      element("h2", {}, words.results.winners(namesOf(game, result.winners))),
      element(
        "p",
        {},
        `${words.results.reasons[result.reason] ?? ""} ${words.results.length(game.battle)}`,
      ),
    ]);
    const check = () =>
      whenLoaded(import("../dialogs/deal-check.js"), ({ showDealCheck }) =>
        showDealCheck(room.code, game, result),
      );
    story.show(game.number, () => [
      placeList(room, game, result),
      chart.node,
      biggestWar.node,
      element(
        "div",
        "row",
        button(words.results.check, check, { icon: "shield" }),
        button(words.results.download, () => downloadRecord(visit, room.code, game).catch(report), {
          icon: "download",
        }),
      ),
    ]);
    chart.draw(visit.history, room, game.battle);
    const war = visit.history?.biggest_war;
    biggestWar.show(war, () => [
      icon("swords"),
      element(
        "span",
        {},
        war ? words.results.biggestWar(nameOf(game, war.seat), war) : words.results.noWar,
      ),
    ]);
  }

  return { podium: podium.node, story: story.node, draw };
}
