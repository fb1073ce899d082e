import assert from "node:assert/strict";
import { test } from "node:test";

import { setLanguage, shownName, t } from "../../client/page/words/t.js";

setLanguage("es", {
  "names.walter": () => "Gualterio",
  "names.numbered": ({ shown, number }) => `${shown} ${number}`,
  "names.gender": ({ face }) => (face === "frog" ? "f" : "m"),
  "names.animal.frog": () => "Rana",
  "names.animal.fox": () => "Zorro",
  "names.given.clever": ({ animal, gender }) => `${animal} List${gender === "f" ? "a" : "o"}`,
  wins: ({ names }) => `Ganan ${names}`,
});

test("given names and Walter are shown in the page's language", () => {
  assert.equal(shownName("Clever Frog"), "Rana Lista");
  assert.equal(shownName("Clever Fox 12"), "Zorro Listo 12");
  assert.equal(t("wins", { names: ["Walter 2", "Clever Fox"] }), "Ganan Gualterio 2 y Zorro Listo");
});

test("any other name stays as it was typed", () => {
  for (const name of ["clever fox", "Clever Hans", "Mr Fox", "Walter White", "Mia 2", " 2", ""])
    assert.equal(shownName(name), name);
});

test("a person who types Walter's name in the page's language can be told from him", () => {
  assert.equal(shownName("Gualterio"), "Gualterio 🙂");
  assert.equal(shownName("gualterio 2"), "gualterio 2 🙂");
});
