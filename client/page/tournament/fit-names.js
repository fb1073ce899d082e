import { useLayoutEffect, useRef } from "preact/hooks";

const SIZES_EM = [1, 0.85, 0.72, 0.6, 0.5, 0.42];

/** All together at each size, since measuring them one by one lays the page out for each.
 * @param {HTMLElement} grid */
function fit(grid) {
  let names = [...grid.querySelectorAll("bdi")];
  for (const size of SIZES_EM) {
    for (const name of names) name.style.fontSize = `${size}em`;
    names = names.filter((name) => name.offsetHeight > (name.parentElement?.offsetHeight ?? 0));
  }
}

/** A ref for tiles whose rows have a fixed height. Each name shrinks until all of it shows.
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
