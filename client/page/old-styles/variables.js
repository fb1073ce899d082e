/** Writing a style makes the browser work the page out again, even if it says what it said before.
 * @param {Element} node @param {string} name @param {string} value */
export function setVariable(node, name, value) {
  const { style } = /** @type {HTMLElement} */ (node);
  if (style.getPropertyValue(name) !== value) style.setProperty(name, value);
}
