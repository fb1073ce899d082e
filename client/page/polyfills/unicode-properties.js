// Firefox 68 has no `\p{…}` in regular expressions. The build turns each literal that has one into a
// call of `RegExp`, which here spells the property out.
// @provides javascript.regular_expressions.unicode_character_class_escape

import ranges from "built:unicode-properties";

const TOKEN = /\\([pP])\{([^}]+)\}|\\[^]|[[\]]/g;

/** @param {string} pattern */
function spelledOut(pattern) {
  let isInClass = false;
  return pattern.replace(TOKEN, (token, letter, name) => {
    if (token === "[" || token === "]") isInClass = token === "[";
    // Firefox 68 refuses this escape too.
    if (token === "\\-") return "\\x2d";
    if (!ranges[name] || (isInClass && letter === "P")) return token;
    return isInClass ? ranges[name] : `[${letter === "P" ? "^" : ""}${ranges[name]}]`;
  });
}

try {
  RegExp("\\p{L}", "u");
} catch {
  const Native = RegExp;
  /** @param {unknown} _ @param {any[]} given */
  const construct = (_, [pattern, flags]) =>
    new Native(
      typeof pattern === "string" && flags?.includes("u") ? spelledOut(pattern) : pattern,
      flags,
    );
  /** @type {ProxyHandler<RegExpConstructor>} */
  const spelling = { construct, apply: (_, __, given) => construct(_, given) };
  window.RegExp = new Proxy(Native, spelling);
}
