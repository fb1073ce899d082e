import "./english.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { gameQuery, readGameLink } from "../../client/page/protocol/game-links.js";
import { gameOf, GAMES, neededBy, rulesOf, switchedTo } from "../../client/page/protocol/games.js";
import { gameName } from "../../client/page/rules/choices.js";
import { tooShort } from "../../client/page/rules/estimate.js";
import { t } from "../../client/page/words/t.js";

const PAGE = "https://war.example/games/";
const HOUSE_RULES = [
  {},
  { battle_limit: 40, face_down: 1 },
  { time_limit: 600 },
  { time_limit: 90, won_cards: "under", short_war: "lose" },
  { jokers: true, twos_beat_aces: true },
  { pack: "numbers", deal: "all" },
  { lowest_wins: true, mode: "quick" },
];
const EVERY_MIX = Object.keys(GAMES).flatMap((game) =>
  HOUSE_RULES.map((house) => ({ ...rulesOf(game), ...house, ...neededBy(rulesOf(game)) })),
);

test("every game has a name and a line", () => {
  for (const game in GAMES)
    assert.doesNotMatch(gameName(game) + t(`rules.${game}.about`), /rules\.|options\./);
});

test("any game can be picked from any rules, and is never an impossible mix", () => {
  for (const before of EVERY_MIX) {
    for (const game in GAMES) {
      const rules = switchedTo(before, game);
      assert.equal(gameOf(rules), game);
      assert.deepEqual({ ...rules, ...neededBy(rules) }, rules);
      assert.deepEqual([rules.battle_limit, rules.deal], [before.battle_limit, before.deal]);
    }
  }
});

test("a game takes its own rules away with it, and leaves a time limit that was chosen", () => {
  for (const game in GAMES)
    assert.deepEqual(switchedTo(rulesOf(game), "classic"), rulesOf("classic"));
  assert.equal(switchedTo({ time_limit: 300 }, "quick").time_limit, 300);
});

test("a game of under three battles says so", () => {
  for (const [game, house, seats, said] of [
    ["sums", {}, 6, null],
    ["sums", {}, 7, "Very short: 2 battles at most with 7 players."],
    ["sums", { deal: "all" }, 7, null],
    ["hundreds", {}, 4, null],
    ["hundreds", {}, 8, "Very short: only 1 battle with 8 players."],
    ["quick", {}, 8, null],
    ["classic", { battle_limit: 2 }, 0, "Very short: 2 battles at most with 2 players."],
  ])
    assert.equal(tooShort({ ...rulesOf(game), ...house }, seats), said);
});

test("a link is plain words, and gives back the very game", () => {
  for (const rules of EVERY_MIX) {
    for (const practice of [true, false]) {
      const query = gameQuery({ rules, practice });
      assert.match(query, /^\?play=[a-z\d.-]+[a-z\d]$/);
      assert.deepEqual(readGameLink(PAGE + query), { rules, practice });
    }
  }
});

test("a link survives a chat", () => {
  const game = { rules: { ...rulesOf("times_tables"), battle_limit: 5 }, practice: true };
  const words = "times-tables.battle-limit-5";
  assert.equal(gameQuery(game), `?play=${words}`);
  for (const query of [
    ...[".", ").", "!", "*", "_", "。", ",%20have%20fun", "/", "#x", "&amp;lang=de"].map(
      (end) => `?play=${words}${end}`,
    ),
    `?fbclid=a.B-c&play=${words}&utm_source=x`,
    `?PLAY=${words.toUpperCase()}`,
    `?play%3D${words}`,
    ...["+", "%20", ".."].map((between) => `?play=${words.replace(".", between)}`),
    "?play=times%E2%80%91tables%E2%80%8B.battle_limit_5",
  ])
    assert.deepEqual(readGameLink(`Try this: ${PAGE}${query}`), game, query);
  assert.deepEqual(readGameLink(`Ready? ${PAGE}?play=${words}`), game);
  for (const query of ["", "?room=BCDFGH", "?display=sums"])
    assert.equal(readGameLink(PAGE + query), null);
});

test("a wrong link names the word that is wrong", () => {
  for (const [words, wrongWord] of [
    ["", ""],
    ["times-tab", "times-tab"],
    ["constructor", "constructor"],
    ["かけ算", "かけ算"],
    ["sums.jokers", "jokers"],
    ["classic.compare-sum", "compare-sum"],
    ["quick.battle-limit-0", "battle-limit-0"],
    ["quick.face-down-4", "face-down-4"],
    ["quick.battle-limit", "battle-limit"],
    ["quick&battle_limit=5", "battle-limit=5"],
  ])
    assert.deepEqual(readGameLink(`${PAGE}?play=${words}`), { wrongWord });
});
