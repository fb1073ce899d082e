// The cards show the digits 0 to 9, so every other number on the page does too.

const DIGIT = /\p{Nd}/u;

/** The locale in which to format a language's numbers. @param {string} language */
export const withCardDigits = (language) => `${language}-u-nu-latn`;

/** Unicode has each script's digits in a row, from zero up. @param {string} digit */
function valueOf(digit) {
  const code = Number(digit.codePointAt(0));
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** A number as any keyboard types it, in those digits. @param {string} typed */
export const plainDigits = (typed) => typed.normalize("NFKC").replace(/\p{Nd}/gu, valueOf);

/** A keyboard has plainer marks than a printer. @param {string} text */
const asTyped = (text) =>
  plainDigits(text)
    .replace(/\p{Cf}/gu, "")
    .replace(/\u2019/g, "'")
    .replace(/\u060c/g, ",")
    .trim();

/** @param {string} locale */
const thousandsMark = (locale) =>
  asTyped((1e6).toLocaleString(withCardDigits(locale))).match(/\D/)?.[0];

/**
 * A whole number, with its thousands marked as one of these locales does or not at all. NaN for
 * anything else, so that 1.5 is never taken for 15.
 * @param {string} typed @param {readonly string[]} locales
 */
export function readWholeNumber(typed, locales) {
  const text = asTyped(typed);
  // Spaces and the Arabic thousands mark mean nothing else in any language.
  const marks = [" ", "\u066c", ...locales.map(thousandsMark)];
  const [mark] = text.match(/\D/) ?? [];
  if (!mark) return text ? Number(text) : NaN;
  // In threes, or as India groups them.
  const groups = text.split(mark).join("_");
  const isGrouped = /^[1-9]\d{0,2}((_\d{3})*|(_\d\d)+)_\d{3}$/.test(groups);
  return marks.includes(mark) && isGrouped ? Number(text.replace(/\D/g, "")) : NaN;
}
