import { useEffect, useMemo, useState } from "preact/hooks";

/**
 * Something fetched, of use but not needed: undefined until it arrives, and null if it failed. What
 * was fetched for other inputs is dropped at once, unless it `staysTrue`.
 * @template T @param {() => Promise<T>} load @param {unknown[]} inputs
 */
export function useLoaded(load, inputs, { staysTrue = false } = {}) {
  const asked = useMemo(() => ({}), inputs);
  const [loaded, setLoaded] = useState(/** @type {{asked: {}, value: T | null} | null} */ (null));
  useEffect(() => {
    let isWanted = true;
    load()
      .catch(() => null)
      .then((value) => isWanted && setLoaded({ asked, value }));
    return () => void (isWanted = false);
  }, [asked]);
  return staysTrue || loaded?.asked === asked ? loaded?.value : undefined;
}
