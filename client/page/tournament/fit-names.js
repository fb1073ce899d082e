import { useLayoutEffect, useRef } from "preact/hooks";

const SIZES_EM = [2, 1.8, 1.6, 1.45, 1.3, 1.15, 1, 0.85, 0.72, 0.6, 0.5, 0.42];

/** @param {HTMLElement} name */
const spills = (name) =>
  name.offsetHeight > (name.parentElement?.offsetHeight ?? 0) ||
  name.scrollWidth > name.clientWidth;

/** All together at each size, since measuring them one by one lays the page out for each.
 * @param {HTMLElement} grid */
function fit(grid) {
  let names = [...grid.querySelectorAll("bdi")];
  const largest = names[0] && getComputedStyle(names[0]).getPropertyValue("--largest-name");
  for (const size of SIZES_EM.filter((one) => one <= (parseFloat(largest) || 1))) {
    for (const name of names) name.style.fontSize = `${size}em`;
    names = names.filter(spills);
  }
}

/** A ref for tiles whose rows have a fixed height. Each name is as large as shows all of it.
 * @param {string} contents Changes whenever a name, or the room for one, may have. */
export function useFittedNames(contents) {
  const grid = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const node = grid.current;
    if (!node) return;
    const resizes = new ResizeObserver(() => fit(node));
    resizes.observe(node);
    return () => resizes.disconnect();
  }, [contents]);
  return grid;
}
