import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** A ref for a screen's root, which takes the focus and starts at the top. */
export function useScreen() {
  const root = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    scrollTo(0, 0);
    root.current?.focus({ preventScroll: true });
  }, []);
  return root;
}

/**
 * Something fetched, of use but not needed: undefined at first, and null if it failed. The last
 * value stays until the next arrives, so that nothing jumps.
 * @template T @param {() => Promise<T>} load @param {unknown[]} inputs
 */
export function useLoaded(load, inputs) {
  const [loaded, setLoaded] = useState(/** @type {T | null | undefined} */ (undefined));
  useEffect(() => {
    let isWanted = true;
    load()
      .catch(() => null)
      .then((value) => isWanted && setLoaded(() => value));
    return () => void (isWanted = false);
  }, inputs);
  return loaded;
}
