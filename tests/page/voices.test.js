import assert from "node:assert/strict";
import { test } from "node:test";

import { voiceFor } from "../../client/page/speech/voices.js";

const voice = (lang, more) => ({ lang, localService: true, default: false, voiceURI: "", ...more });

test("a voice that sends the text away is never used", () => {
  assert.equal(
    voiceFor([voice("es-ES", { localService: false }), voice("en")], "es", []),
    undefined,
  );
});

test("the accent is the language's, or else the browser's, or else the usual one", () => {
  const voices = ["pt-PT", "pt_BR", "es-AR", "es-ES", "es-MX"].map((lang) => voice(lang));
  assert.equal(voiceFor(voices, "pt-BR", ["pt-PT"]).lang, "pt_BR");
  assert.equal(voiceFor(voices, "es", ["en-US", "es-MX"]).lang, "es-MX");
  assert.equal(voiceFor(voices, "es", ["en-US"]).lang, "es-ES");
});

test("Chinese is not read in Cantonese", () => {
  assert.equal(voiceFor([voice("zh-HK")], "zh-Hans", []), undefined);
  assert.equal(voiceFor([voice("zh-TW"), voice("zh-CN")], "zh-Hans", []).lang, "zh-CN");
});

test("a novelty voice is the last resort", () => {
  const badNews = voice("en-US", { voiceURI: "com.apple.speech.synthesis.voice.BadNews" });
  assert.equal(voiceFor([badNews, voice("en-GB")], "en", ["en-US"]).lang, "en-GB");
});

test("a voice is found whichever code it gives its language", () => {
  for (const tag of ["cmn", "cmn-CN", "cmn-Hans-CN", "cmn_CN", "zh-cmn-Hans", "zho-CHN"])
    assert.equal(voiceFor([voice("yue-HK"), voice(tag)], "zh-Hans", [])?.lang, tag);
  assert.equal(
    voiceFor([voice("cmn-TW"), voice("cmn-Hans-CN")], "zh-Hans", []).lang,
    "cmn-Hans-CN",
  );
  assert.equal(voiceFor([voice("zh-Hant-HK")], "zh-Hans", []), undefined);
  assert.equal(voiceFor([voice("eng-USA"), voice("spa-ESP")], "es", []).lang, "spa-ESP");
});
