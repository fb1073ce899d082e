// People's names: what the server takes, and how to shorten one so that it is still theirs.

export const MAX_NAME_CODE_POINTS = 24;
const REFUSED_IN_NAMES = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;

/** What a reader sees as single characters. Firefox has no segmenter before 125. @param {string} text */
export const graphemes = (text) =>
  Intl.Segmenter
    ? Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
    : [...text];

/** As much of the text as the server takes for a name. @param {string} text */
export function tidyName(text) {
  const kept = graphemes(text.replace(REFUSED_IN_NAMES, "").trim()).slice(0, MAX_NAME_CODE_POINTS);
  while ([...kept.join("")].length > MAX_NAME_CODE_POINTS) kept.pop();
  return kept.join("").trim();
}

/**
 * A name in at most `length` characters and its ellipses, keeping the part that tells it from the
 * others: "Grandma Josephine" beside "Grandma Wilhelmina" becomes "G…Jose…", never "Grand…".
 * @param {string} name @param {string[]} others @param {number} length
 */
export function shortened(name, others, length) {
  const letters = graphemes(name);
  if (letters.length <= length) return name;
  const firstDifferences = others.map((other) => {
    const theirs = graphemes(other);
    return letters.findIndex((letter, index) => letter !== theirs[index]);
  });
  const telling = Math.max(0, ...firstDifferences);
  if (telling < length) return `${letters.slice(0, length).join("").trimEnd()}…`;
  const from = Math.min(telling, letters.length - length + 1);
  const to = from + length - 1;
  return `${letters[0]}…${letters.slice(from, to).join("").trim()}${to < letters.length ? "…" : ""}`;
}
