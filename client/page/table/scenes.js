// What an update looks like: a few pictures, with a pause after each.

import { buzz } from "../device/buzz.js";
import { playSound } from "../device/sound.js";
import { faceUp } from "../engine/cards.js";
import { didWell, praiseFor } from "../practice/praise.js";
import { sumOf, talliesOf } from "../practice/tallies.js";
import {
  asDrawn,
  eventsOf,
  nameOf,
  namesOf,
  playerFace,
  playerOf,
  winnersOf,
} from "../protocol/views.js";
import { hasSums } from "../protocol/sums.js";
import { verdictOf } from "../results/outcome.js";
import { say, wrapUp } from "../speech/speech.js";
import { stakeBeats } from "../words/phrases.js";
import { t } from "../words/t.js";
import { motionAllowed, throwConfetti } from "./moves.js";
import { pictureAtRest, spotsOf } from "./picture.js";
import { readCards, readOutcome } from "./reading.js";
import { LAY_MS, SLOW_TURN_MS, TURN_MS } from "./stage.js";
import { loadSums, sums } from "./sums-part.js";
import { warsIn } from "./war-cry.js";

/** @import { GameEvent, ShownCard } from "../protocol/types.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Scene } from "./types.js" */

const DEAL_MS = 1100;
const RESHUFFLE_MS = 650;
const STAKE_MS = 420;
// Long enough for a child to compare the cards. A tap moves on sooner.
const LOOK_MS = 1100;
const SPOILS_MS = 2200;
const KNOCK_OUT_MS = 1500;
const VICTORY_MS = 2400;
const GLANCE_MS = 200;
const BUZZES_MS = { war: [120, 80], stake: [25], spoils: [50, 50, 50, 50, 220] };

/** How long a scene takes at a person's pace, without the end of the game. @param {GameEvent[]} events */
export function naturalLengthMs(events) {
  const stakes = Math.max(
    0,
    ...(eventsOf(events, "revealed")[0]?.cards ?? []).map(({ down }) => down),
  );
  const reshuffleMs = eventsOf(events, "reshuffled").length ? RESHUFFLE_MS : 0;
  const knockOutMs = eventsOf(events, "out").length ? KNOCK_OUT_MS : 0;
  const fightMs = stakes ? stakes * STAKE_MS + SLOW_TURN_MS + SPOILS_MS : TURN_MS + LOOK_MS;
  return reshuffleMs + LAY_MS + fightMs + knockOutMs;
}

/** Buzzes for those of these seats that are here and wait for a tap, so never all through Auto play.
 * @param {Scene} scene @param {number[]} seats @param {number[]} patternMs */
function buzzFor({ ours, playsItself }, seats, patternMs) {
  if (!playsItself && motionAllowed() && seats.some((seat) => ours.includes(seat))) buzz(patternMs);
}

/** @param {Scene} scene */
export async function playScene(scene) {
  const { events } = scene;
  const [reveal] = eventsOf(events, "revealed");
  if (eventsOf(events, "dealt").length) await deal(scene);
  if (reveal) {
    wrapUp();
    if (hasSums(scene.room.rules) && !sums) await loadSums();
    const turned = await layAndTurn(scene, reveal.cards);
    readCards(scene);
    await scene.quiz(scene, turned);
    await settle(scene, turned);
  }
  if (scene.after.result) await victory(scene, winnersOf(scene.after));
  else
    await knockOut(
      scene,
      eventsOf(events, "out").map(({ seat }) => seat),
    );
}

/** @param {Scene} scene */
async function deal({ stage, pause, room, after }) {
  stage.show({
    ...pictureAtRest(room, after, []),
    spots: spotsOf(after, []),
    caption: t("table.dealing"),
  });
  stage.deal(
    after.players.map(({ seat }) => seat),
    DEAL_MS * stage.tempo,
  );
  await pause(DEAL_MS);
}

/** @param {Scene} scene @param {ShownCard[]} plays @returns {Promise<Picture>} */
async function layAndTurn(scene, plays) {
  const { stage, pause, room, before, after, events } = scene;
  const fighting = plays.map(({ seat }) => seat);
  const reshuffled = eventsOf(events, "reshuffled").map(({ seat }) => seat);
  const players = before.players.map((player) => {
    const play = plays.find(({ seat }) => seat === player.seat);
    const refill = reshuffled.includes(player.seat) ? player.won : 0;
    return {
      ...player,
      deck: player.deck + refill - (play ? play.down + faceUp(play).length : 0),
      won: player.won - refill,
    };
  });
  /** @type {Picture} */
  const base = {
    room,
    game: { ...before, players, awaited: [] },
    fighting,
    spots: {},
    caption: "",
  };

  if (reshuffled.length) {
    const resting = pictureAtRest(room, before, []);
    stage.show({
      ...base,
      spots: resting.spots,
      caption: t("table.reshuffles", { names: namesOf(before, reshuffled) }),
    });
    for (const seat of reshuffled) stage.reshuffle(seat, RESHUFFLE_MS * stage.tempo);
    await pause(RESHUFFLE_MS);
  }

  /** @param {number} stakes @param {number[]} laid */
  const withStakes = (stakes, laid) => {
    const spots = spotsOf(before, before.table, laid);
    for (const { seat, down } of plays) spots[seat].stakes = Math.min(down, stakes);
    return spots;
  };
  const mostStakes = Math.max(...plays.map(({ down }) => down));
  const isWar = before.table.length > 0;
  let isDrawnOut = isWar && !scene.isSpeedWar && motionAllowed();
  /** @type {Promise<unknown> | undefined} */
  let tapped;
  /** A tap ends it, and all that follow. Not the first, which the rest of a double tap would.
   * @param {number} durationMs */
  async function linger(durationMs) {
    await Promise.race([pause(durationMs), tapped ?? new Promise(() => {})]);
    tapped ??= stage.nextTap().then(() => (isDrawnOut = false));
  }

  stage.glow(isWar);
  for (let stakes = 1; stakes <= mostStakes && isDrawnOut; stakes++) {
    stage.show({
      ...base,
      spots: withStakes(stakes, []),
      caption: `${stakeBeats(Number(room.rules.face_down)).slice(0, stakes).join("… ")}…`,
    });
    playSound("stake");
    buzzFor(scene, fighting, BUZZES_MS.stake);
    await linger(STAKE_MS);
  }
  stage.show({ ...base, spots: withStakes(mostStakes, fighting) });
  await (isDrawnOut ? linger(LAY_MS) : pause(LAY_MS));

  const turned = { ...base, spots: spotsOf(before, [...before.table, ...plays]) };
  stage.show(turned, { turnsSlowly: isDrawnOut });
  if (isDrawnOut) {
    if (!scene.playsItself) playSound("roll");
    await linger(SLOW_TURN_MS);
    stage.finishTurning();
  }
  // Also after a tap has cut the slow turn, so that the same tap plays no card.
  if (!isDrawnOut) await pause(TURN_MS);
  stage.glow(false);
  // The cards have been seen, so from here a tap is meant for the next step.
  return { ...turned, game: { ...turned.game, step: after.step } };
}

/** @param {Scene} scene @param {Picture} turned */
async function settle(scene, turned) {
  const { stage, pause, room, after, events, ours, playsItself } = scene;
  const [taken] = eventsOf(events, "taken");
  const pauses = !scene.isSpeedWar;
  readOutcome(scene);
  if (eventsOf(events, "war").length) {
    const wars = warsIn(after);
    if (stage.tempo) playSound(wars > 1 && !playsItself ? "warAgain" : "war");
    buzzFor(scene, after.fighting, Array(wars).fill(BUZZES_MS.war).flat());
  } else if (!taken) {
    stage.show({ ...turned, marked: [], caption: t("table.carried") });
    await pause(pauses ? SPOILS_MS : GLANCE_MS);
  } else {
    const onTop = eventsOf(events, "revealed")[0].cards.flatMap(faceUp);
    const stakes = taken.cards.filter((card) => !onTop.includes(card));
    const isWar = scene.before.table.length > 0;
    const told = { name: nameOf(after, taken.seat), count: taken.cards.length };
    const spots = Object.fromEntries(
      Object.entries(turned.spots).map(([seat, spot]) => [seat, { ...spot, stakes: 0 }]),
    );
    stage.show({
      ...turned,
      spots,
      marked: [taken.seat],
      caption: isWar ? t("table.winsWar", told) : t("table.takes", told),
    });
    if (stakes.length)
      stage.showSpoils(
        stakes.map((card) => asDrawn(card, room.rules)),
        playerFace(after, taken.seat),
      );
    if (isWar) buzzFor(scene, [taken.seat], BUZZES_MS.spoils);
    if (stage.tempo && (stakes.length || (pauses && ours.includes(taken.seat))))
      playSound(stakes.length ? "spoils" : "win");
    const lookMs = stakes.length ? SPOILS_MS : LOOK_MS;
    // A game that plays itself has its tempo already cut to fit the pace.
    const look = pause(pauses || playsItself ? lookMs : GLANCE_MS);
    // A spectator's tap flips nothing, but it too moves on from a war.
    await (isWar ? Promise.race([look, stage.nextTap()]) : look);
    stage.sweep(
      taken.seat,
      after.players.some(({ seat, won }) => seat === taken.seat && won) ? "won" : "deck",
    );
  }
}

/** @param {Scene} scene @param {number[]} seats */
async function knockOut({ stage, pause, room, after, playsItself }, seats) {
  if (!seats.length || !stage.tempo) return;
  const picture = {
    ...pictureAtRest(room, after, []),
    caption: t("table.knockedOut", { names: namesOf(after, seats), count: seats.length }),
  };
  stage.show(picture);
  playSound("out");
  if (!playsItself) say(picture.caption);
  const spotlight = stage.spotlight(picture, seats, "flag");
  await pause(KNOCK_OUT_MS);
  spotlight.remove();
}

/** @param {Scene} scene @param {number[]} winners */
async function victory({ stage, pause, room, after, ours }, winners) {
  if (!winners.length) return;
  // Nothing comes after, so there is no pace to keep up with.
  stage.tempo &&= 1;
  const picture = pictureAtRest(room, after, []);
  const sum = sumOf(ours.length ? talliesOf({ room: room.code, game: after.number }) : []);
  // After Practice it is the answers that are cheered, and not the luck of the deal.
  const cheer = { ...picture, caption: sum.asked ? praiseFor(sum) : verdictOf(after) };
  const isCheered = !sum.asked || didWell(sum);
  stage.show(cheer);
  playSound(isCheered ? "fanfare" : "win");
  say(cheer.caption);
  if (isCheered) throwConfetti();
  const spotlight = sum.asked
    ? stage.spotlight(
        cheer,
        ours.filter((seat) => playerOf(after, seat)),
        "star",
      )
    : stage.spotlight(cheer, winners, "crown");
  await pause(VICTORY_MS);
  spotlight.remove();
  if (room.champion === null) return;
  const caption = t("party.champion", { name: nameOf(after, room.champion) });
  stage.show({ ...picture, caption });
  playSound("champion");
  say(caption);
  throwConfetti();
  const podium = stage.spotlight({ ...picture, caption }, [room.champion], "trophy");
  await pause(VICTORY_MS);
  podium.remove();
}
