// Which of the device's voices reads a language.

/** @typedef {Pick<SpeechSynthesisVoice, "lang" | "localService" | "default" | "voiceURI">} Voice */

// Apple lists its singing and croaking voices among the others, and often first.
const NOVELTY = /speech\.synthesis\.voice|eloquence/i;
const CANTONESE = /^zh-(hk|mo|yue)/;
/** @type {Record<string, string>} */
const SHORT_CODES = {
  ara: "ar",
  arb: "ar",
  cmn: "zh",
  deu: "de",
  eng: "en",
  fra: "fr",
  hin: "hi",
  jpn: "ja",
  por: "pt",
  spa: "es",
  ukr: "uk",
  zho: "zh",
};

/** Android writes "pt_BR", and some engines write "cmn" for "zh", or "spa" for "es".
 * @param {string} tag */
function tidy(tag) {
  const [language, ...rest] = tag.toLowerCase().split(/[-_]/);
  const region = rest.filter((part) => !/^(cmn|hans|hant)$/.test(part));
  return [SHORT_CODES[language] ?? language, ...region].join("-");
}

/**
 * Never one that sends the text, and so the players' names, to somebody's server.
 * @template {Voice} Found
 * @param {Found[]} voices @param {string} language @param {readonly string[]} preferred The browser's languages.
 * @returns {Found | undefined}
 */
export function voiceFor(voices, language, preferred) {
  const usual = new Intl.Locale(language).maximize();
  const accents = [language, ...preferred, `${usual.language}-${usual.region}`].map(tidy);
  /** @param {Voice} voice */
  const demerits = (voice) =>
    (NOVELTY.test(voice.voiceURI) ? 1000 : 0) +
    2 * [...accents, tidy(voice.lang)].indexOf(tidy(voice.lang)) +
    (voice.default ? 0 : 1);
  return voices
    .filter(({ localService, lang }) => localService && !CANTONESE.test(tidy(lang)))
    .filter(({ lang }) => tidy(lang).split("-")[0] === usual.language)
    .sort((a, b) => demerits(a) - demerits(b))[0];
}
