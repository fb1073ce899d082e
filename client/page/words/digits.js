// The cards show the digits 0 to 9, so every other number on the page does too.

// Arabic, Persian and Devanagari. The first two have their zero at a multiple of 16.
const OTHER_DIGITS = /[\u0660-\u0669\u06f0-\u06f9\u0966-\u096f]/g;
const DEVANAGARI_ZERO = 0x966;

/** The locale in which to format a language's numbers. @param {string} language */
export const withCardDigits = (language) => `${language}-u-nu-latn`;

/** A number as any keyboard types it, in those digits. @param {string} typed */
export const plainDigits = (typed) =>
  typed.normalize("NFKC").replace(OTHER_DIGITS, (digit) => {
    const code = digit.charCodeAt(0);
    return String(code >= DEVANAGARI_ZERO ? code - DEVANAGARI_ZERO : code % 16);
  });
