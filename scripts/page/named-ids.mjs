// Which messages a piece of source may ask for.

// An id with gaps, in JavaScript or in Python.
const TEMPLATE = /(?:`|\bf")([a-z]\w*\.[\w.]*(?:\$?\{[^}]*\}[\w.]*)+)[`"]/g;
const GAP = /\$?\{[^}]*\}/;

/**
 * Those that it spells out, and those that it builds, as in `seat.${state}`.
 * @param {string} source @param {string[]} ids
 * @param {(word: string) => boolean} [mayFill] Whether a word can stand in a gap.
 */
export function idsNamedIn(source, ids, mayFill = () => true) {
  const spelt = new Set(source.match(/(?<=")[\w.-]+(?=")|(?<=\{\{)[\w.-]+(?=\}\})/g));
  const templates = Array.from(source.matchAll(TEMPLATE), ([, id]) =>
    RegExp(`^${id.split(GAP).join("(\\w+)").replaceAll(".", "\\.")}$`),
  );
  /** @param {string} id */
  const isNamed = (id) =>
    spelt.has(id) || templates.some((template) => id.match(template)?.slice(1).every(mayFill));
  // An id may be built on: `${id}.about`.
  const addsAbout = /`\$\{\w+\}\.about`/.test(source);
  return ids.filter((id) => isNamed(id) || (addsAbout && isNamed(id.replace(/\.about$/, ""))));
}
