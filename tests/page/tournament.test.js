import "./english.js";

import assert from "node:assert/strict";
import { test } from "node:test";

import { readCodeOrLink } from "../../client/page/protocol/links.js";
import { layOutBracket } from "../../client/page/tournament/bracket-layout.js";
import {
  countedOthersAt,
  newcomersFor,
  othersAt,
  outcomeAt,
  podiumOf,
  troubleAt,
} from "../../client/page/tournament/questions.js";
import { resultsSheet } from "../../client/page/tournament/results-sheet.js";

const table = (room, players, winners, friendly = false) => ({ room, players, winners, friendly });

test("the sheet has each round, and never takes someone who left for Walter", () => {
  const players = [
    { id: 1, name: "Ada", place: 2, wins: 0, cards: 44 },
    { id: 2, name: "Ben", place: 1, wins: 2, cards: 58 },
  ];
  const rounds = [
    [
      { ...table("A", [1], []), cards: [20], walter: true, gone: 0 },
      { ...table("C", [2], [2]), cards: [30], walter: false, gone: 1 },
    ],
    [{ ...table("B", [2, 1], [2]), cards: [28, 24], walter: false, gone: 0 }],
  ];
  const { headings, rows } = resultsSheet({ players }, rounds);
  assert.deepEqual(headings.slice(0, 5), ["Place", "Name", "Wins", "Cards", "Round 1: against"]);
  assert.deepEqual(rows, [
    [1, "Ben", 2, 58, "someone who left", "won", 30, "Ada", "won", 28],
    [2, "Ada", 0, 44, "Walter", "lost", 20, "Ben", "lost", 24],
  ]);
});

test("a bracket puts each table beside those that led to it, once even after a draw", () => {
  const cells = layOutBracket(
    [
      [table("A", [1, 2], [1]), table("B", [3, 4], [3, 4]), table("C", [5, 6], [6])],
      [table("D", [6, 3], [6]), table("E", [4, 1], null), table("F", [2, 5], null, true)],
    ],
    (_, column) => (column ? 2 : 1),
  );
  assert.deepEqual(
    cells.map(({ table, column, row, rows, feeders }) => [
      table.room,
      column,
      row,
      rows,
      feeders.map(({ table }) => table.room),
    ]),
    [
      ["C", 0, 0, 1, []],
      ["B", 0, 1, 1, []],
      ["A", 0, 2, 2, []],
      ["D", 1, 0, 2, ["C", "B"]],
      ["E", 1, 2, 2, ["A"]],
    ],
  );
});

test("a bracket's line goes on through a table that put nobody out", () => {
  const [closed, next] = layOutBracket([[table("A", [1, 2], [])], [table("B", [1, 2])]], () => 1);
  assert.deepEqual([closed.leadsOn, next.feeders, next.row], [true, [closed], closed.row]);
});

test("only someone who has yet to flip holds a table up, and practice allows longer", () => {
  const seat = { connected: true, covered: false };
  const seats = [1, 2].map((player) => ({ ...seat, player, waiting: player === 1 }));
  const figures = { ended: false, waited_s: 12, seats };
  assert.equal(troubleAt(figures, { id: 1 }, {}), "slow");
  assert.equal(troubleAt(figures, { id: 2 }, {}), null);
  assert.equal(troubleAt(figures, { id: 1 }, { practice: true }), null);
  assert.equal(troubleAt({ ...figures, waited_s: 3 }, { id: 1 }, {}), null);
});

test("a child who is on the way to a new table is not away", () => {
  const seats = [{ player: 1, connected: false, waiting: true }];
  const trouble = (connected, waited_s) => troubleAt({ waited_s, seats }, { id: 1, connected }, {});
  assert.deepEqual([trouble(true, 0), trouble(false, 0), trouble(true, 5)], [null, "away", "away"]);
});

const withWalter = (winners, more) => ({ ...table("A", [1], winners), walter: true, ...more });

test("Walter has a count at a finished table, unless it is stale", () => {
  const walter = (winners, own, cards, ended) => {
    const seats = [
      { player: 1, cards: own },
      { player: null, cards },
    ];
    return countedOthersAt(withWalter(winners), { ended, seats });
  };
  assert.deepEqual(walter(null, 20, 32, false), [{ hasLeft: false, hasWon: false, cards: 32 }]);
  assert.deepEqual(walter([1], 30, 22, true), [{ hasLeft: false, hasWon: false, cards: 22 }]);
  assert.deepEqual(walter([], 20, 30, false), [{ hasLeft: false, hasWon: true }]);
});

test("a draw with Walter is a draw for both", () => {
  const drawn = withWalter([1], { drawn: true });
  assert.deepEqual([outcomeAt(drawn, 1), othersAt(drawn)[0].hasWon], ["drew", true]);
});

test("where no person flipped, not even Walter has won", () => {
  const idle = withWalter([], { unplayed: true });
  assert.deepEqual([outcomeAt(idle, 1), othersAt(idle)[0].hasWon], [null, false]);
});

test("an opponent who has left is not Walter", () => {
  const against = (winners) => othersAt({ ...table("A", [1], winners), gone: 1 });
  assert.deepEqual(against([]), [{ hasLeft: true, hasWon: true }]);
  assert.deepEqual(against([1]), [{ hasLeft: true, hasWon: false }]);
});

test("a place is handed only to a later arrival with no result", () => {
  const players = [1, 2, 3, 4, 5].map((id) => ({ id }));
  const tables = [table("A", [2, 3], []), table("B", [4], null)];
  assert.deepEqual(newcomersFor({ players }, tables, 2), [{ id: 4 }, { id: 5 }]);
});

test("nobody has won or lost at a table that was written off", () => {
  const closed = { ...table("A", [1], []), cards: [0], written_off: true, walter: true, gone: 0 };
  const players = [{ id: 1, name: "Ada", place: 1, wins: 0, cards: 0 }];
  const [row] = resultsSheet({ players }, [[closed]]).rows;
  assert.deepEqual(row, [1, "Ada", 0, 0, "Walter", null, null]);
  assert.equal(othersAt(closed)[0].hasWon, false);
});

test("a knockout's latecomer has no place, and whoever lost every card has one", () => {
  const players = [
    { id: 1, name: "Ada", place: 1, wins: 1, cards: 52, late: false },
    { id: 2, name: "Ben", place: 2, wins: 0, cards: 0, late: false },
    { id: 3, name: "Cat", place: 3, wins: 0, cards: 0, late: true },
  ];
  assert.deepEqual(
    podiumOf({ players }).map(({ place }) => place),
    [1, 2],
  );
  assert.deepEqual(resultsSheet({ players }, []).rows[2], [null, "Cat", 0, 0]);
});

test("a tournament's link is read as it really arrives", () => {
  const key = "0123456789abcdef";
  const link = readCodeOrLink(`“https://war.example/?tournament=bcdfgh#key=${key}”`);
  assert.deepEqual([link.code, link.tournament, link.keys], ["BCDFGH", true, [key]]);
});
