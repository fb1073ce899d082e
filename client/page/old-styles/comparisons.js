// min(), max() and clamp(). The stylesheet has a variable in the place of each, which is set here
// to the argument that wins.

import { setVariable } from "./variables.js";

/**
 * @typedef {object} Comparison
 * @property {string} kind "min", "max" or "clamp".
 * @property {string[]} choices Its arguments.
 * @property {boolean} isFont Whether it is a font's size, where `em` and `%` are of the parent's.
 * @property {string} selector The elements for which the answer may differ.
 */

// A percentage is of a box that has not been laid out yet. Most are nearly as wide as the screen.
const VW_PER_PERCENT = 0.85;
const INNERMOST_VARIABLE = /var\((--[\w-]+)(?!.*var\()/;

const ruler = document.head.appendChild(document.createElement("meta"));
/** @type {Map<string, number>} */
const measured = new Map();
addEventListener("resize", () => measured.clear());

/** @param {string} text @param {CSSStyleDeclaration} style */
function withoutVariables(text, style) {
  const found = text.match(INNERMOST_VARIABLE);
  if (!found) return text;
  const start = found.index ?? 0;
  let end = start + found[0].length;
  for (let depth = 1; depth; end++) depth += Number(text[end] === "(") - Number(text[end] === ")");
  const fallback = text.slice(start + found[0].length + 1, end - 1);
  const value = style.getPropertyValue(found[1]) || fallback;
  return withoutVariables(text.slice(0, start) + value + text.slice(end), style);
}

/** In pixels, or NaN if this browser cannot read it. @param {string} amount @param {string} fontSize */
function measure(amount, fontSize) {
  const key = [amount, fontSize, getComputedStyle(document.documentElement).fontSize].join();
  if (!measured.has(key)) {
    ruler.style.cssText = `font-size: ${fontSize}; text-indent: calc((${amount}) * 1px); text-indent: calc(${amount})`;
    measured.set(key, parseFloat(ruler.style.textIndent && getComputedStyle(ruler).textIndent));
  }
  return Number(measured.get(key));
}

/** @param {Comparison} comparison @param {Element} node */
function winner({ kind, choices, isFont }, node) {
  const style = getComputedStyle(node);
  const parent = node.parentElement;
  const fontSize = !isFont ? style.fontSize : parent ? getComputedStyle(parent).fontSize : "medium";
  const percent = isFont ? "0.01em" : `${VW_PER_PERCENT}vw`;
  const rising = choices
    .map((choice) => {
      const amount = withoutVariables(choice, style).replace(/([\d.]+)%/g, `($1 * ${percent})`);
      return { choice, size: measure(amount, fontSize) };
    })
    .filter(({ size }) => !isNaN(size))
    .sort((a, b) => a.size - b.size);
  const place = kind === "min" ? 0 : kind === "max" ? rising.length - 1 : 1;
  return rising[place]?.choice;
}

/** @param {Comparison[]} comparisons Each comes after those that are inside it. */
export function settleComparisons(comparisons) {
  comparisons.forEach((comparison, index) => {
    const nodes = [...document.querySelectorAll(comparison.selector)];
    const choices = nodes.map((node) => winner(comparison, node));
    nodes.forEach((node, at) => {
      if (choices[at]) setVariable(node, `--is${index}`, `calc(${choices[at]})`);
    });
  });
}
