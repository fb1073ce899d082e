import assert from "node:assert/strict";
import { test } from "node:test";

import { bestLanguage } from "../../client/page/language/match.js";
import { plainDigits, readWholeNumber } from "../../client/page/words/digits.js";
import { numeral, setLanguage, shownName, t } from "../../client/page/words/t.js";
import {
  catalogueFaults,
  layoutFaults,
  usageFaults,
} from "../../scripts/page/catalogue-faults.mjs";
import { formatterFor, LANGUAGES, messagesOf } from "../../scripts/page/messages.mjs";

function speak(language) {
  const format = formatterFor(language);
  const entries = Object.entries(messagesOf(language));
  const compiled = entries.map(([id, text]) => [id, (values) => format.compile(text)(values)]);
  setLanguage(language, Object.fromEntries(compiled));
}

test("the first language that is offered in any form is taken", () => {
  const best = (wanted, codes = LANGUAGES) =>
    bestLanguage(
      wanted,
      codes.map((code) => ({ code })),
    ).code;
  assert.equal(best(["pt-PT", "en"]), "pt-BR");
  assert.equal(best(["es-419"]), "es");
  assert.equal(best(["zh-TW"]), "zh-Hans");
  assert.equal(best(["zh-TW"], ["en", "zh-Hans", "zh-Hant"]), "zh-Hant");
  assert.equal(best(["nl", "", "not a tag", "DE_at", "fr"]), "de");
  assert.equal(best(["en-IN", "hi"]), "en");
  assert.equal(best(["ru"]), "en");
  assert.equal(best([]), "en");
});

test("a given name agrees with its animal", () => {
  speak("de");
  const names = ["Brave Fox", "Brave Owl 2", "Brave Pig", "Brave Heart"];
  const shown = ["Mutiger Fuchs", "Mutige Eule 2", "Mutiges Ferkel", "Brave Heart"];
  assert.deepEqual(names.map(shownName), shown);
  speak("uk");
  assert.equal(t("table.takes", { name: "Walter", count: 22 }), "Волтер забирає 22 карти");
});

test("Arabic isolates a Latin name, still chooses by a value, and keeps the cards' digits", () => {
  speak("ar");
  assert.equal(t("table.takes", { name: "Mia 2", count: 2 }), "ورقتان من نصيب \u2068Mia 2\u2069");
  assert.equal(t("cards.name", { rank: "Q", suit: "H" }), "بنت كبة");
  assert.equal(numeral(26), "26");
  assert.deepEqual(["٩٠", "۴۵", "१०९", "１２"].map(plainDigits), ["90", "45", "109", "12"]);
});

test("each kind of fault in a translation is found", () => {
  const english = "{name} has {count, plural, one {# card} other {# cards}}";
  const faults = (text, id = "a.b", original = english) =>
    catalogueFaults("uk", { [id]: text }, { [id]: original }).join();
  const counted = "{count, plural, one {#} few {#} many {#} other {#}}";
  assert.equal(faults(`{name} ${counted}`), "");
  assert.match(faults("{name} {count, plural, one {#} other {#}}"), /plural form many, few/);
  assert.match(faults(counted), /lacks \{name\}/);
  assert.match(faults(`{name} {who} ${counted}`), /has \{who\}/);
  assert.match(faults("{name} {count}"), /as a number/);
  assert.match(faults(`{name ${counted}`), /malformed/);
  assert.match(faults(`{name}} ${counted}`), /stray brace/);
  assert.match(faults(" "), /empty/);
  assert.match(faults("{a, select, other {x}}", "a.b", "{a, select, b {x} other {y}}"), /case b/);
  assert.match(faults("A B", "cards.logo", "W A R"), /3 beats/);
  assert.deepEqual(catalogueFaults("uk", { old: "x" }, { fresh: "y" }), [
    "fresh is missing",
    "old is unused: English has no such message",
  ]);
  assert.deepEqual(layoutFaults('{\n"a": "x",\n"b": "x",\n"a": "y"\n}'), ["a is there twice"]);
  assert.match(layoutFaults('{\n  "b": "x",\n  "a": "y"\n}\n').join(), /sorted by id/);
  assert.deepEqual(layoutFaults('{\n  "a": "y",\n  "b": "x"\n}\n'), []);
});

test("an English message that the source lacks, or never uses, is found", () => {
  const english = { "home.a": "", "home.b": "", "seat.away": "", "seat.asleep": "" };
  const source = 't("home.a"); t("home.c"); t(`seat.${state}`); state = "away";';
  const faults = ["home.c is missing", "home.b is unused", "seat.asleep is unused"];
  assert.deepEqual(usageFaults(english, source), faults);
});

test("a whole number is read as its language writes it, in any script", () => {
  for (const locale of "ar ar-EG de de-CH en es es-MX fr hi ja pt-BR uk zh-Hans".split(" "))
    for (const digits of ["", "-u-nu-deva", "-u-nu-beng", "-u-nu-thai", "-u-nu-fullwide"])
      for (const number of [7, 1000, 25_000, 1_000_000])
        assert.equal(readWholeNumber(number.toLocaleString(locale + digits), [locale]), number);
  for (const [typed, locale] of [
    ["1 000", "fr"],
    ["١٬٠٠٠", "ar"],
    ["１，０００", "ja"],
    ["1.000", "es"],
  ])
    assert.equal(readWholeNumber(typed, [locale]), 1000, typed);
  for (const typed of ["", "1.000", "1,5", "1,00", "0,500", ",000", "1e3", "-1", "1,000.5", "0x10"])
    assert.equal(readWholeNumber(typed, ["en"]), NaN, typed);
  assert.equal(readWholeNumber("1,000", ["de"]), NaN);
});
