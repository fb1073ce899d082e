import { useLayoutEffect, useRef } from "preact/hooks";

const SIZES_EM = [1, 0.85, 0.72, 0.6, 0.5, 0.42];

/** A ref for a row of fixed height. The name in it shrinks until all of it shows.
 * @param {string | undefined} name */
export function useFittedName(name) {
  const row = useRef(/** @type {HTMLSpanElement | null} */ (null));
  useLayoutEffect(() => {
    const box = row.current?.querySelector(".name");
    const text = box?.querySelector("bdi");
    if (!box || !text) return;
    const resizes = new ResizeObserver(() =>
      SIZES_EM.some((size) => {
        text.style.fontSize = `${size}em`;
        return text.offsetHeight <= box.clientHeight;
      }),
    );
    resizes.observe(box);
    return () => resizes.disconnect();
  }, [name]);
  return row;
}
