import assert from "node:assert/strict";
import { test } from "node:test";

import { adviceFor, writtenFact } from "../../client/page/classroom/report-figures.js";
import { readCopy, writeCopy } from "../../client/page/device/seats-copy.js";

const day = (date, right, answered, compare = "sum") => ({
  date: `2027-01-0${date}`,
  compare,
  right,
  answered,
});
const advice = (...days) => adviceFor({ rules: { compare: "sum" }, days });

test("the advice changes exactly where the report says that it does", () => {
  assert.deepEqual(
    [69, 70, 89, 90].map((right) => advice(day(1, right, 100))),
    ["help", null, null, "moveUp"],
  );
  assert.deepEqual([advice(), advice(day(1, 0, 9)), advice(day(1, 0, 10))], [null, null, "help"]);
});

test("only the last three days at the child's present level count", () => {
  const lately = [day(2, 4, 4), day(3, 4, 4), day(4, 4, 4)];
  assert.equal(advice(day(1, 0, 50), ...lately, day(5, 0, 50, "product")), "moveUp");
});

test("a missed fact is written as it would be on the board", () => {
  const written = ["sum", "difference", "product", "fraction", "card", "tens"].map((compare) =>
    writtenFact({ compare, cards: [7, 5] }),
  );
  assert.deepEqual(written, ["7 + 5 = 12", "7 − 5 = 2", "7 × 5 = 35", "5/7", "7 > 5", "7, 5 → 75"]);
  assert.equal(writtenFact({ compare: "card", cards: [4, 4] }), "4 = 4");
  assert.equal(writtenFact({ compare: "hundreds", cards: [9, 3, 0] }), "9, 3, 0 → 930");
});

test("no number of seats pushes an organiser's key out of the cookie", () => {
  const key = "k".repeat(32);
  const organised = [
    { code: "BBBBBB", organiserKey: key, isClass: true },
    { code: "CCCCCC", organiserKey: key, isClass: false },
  ];
  const text = writeCopy(Array(99).fill({ code: "DDDDDD", keys: [key] }), organised);
  assert.ok(text.length <= 2048);
  assert.deepEqual(readCopy(text).slice(0, 2), organised);
});
