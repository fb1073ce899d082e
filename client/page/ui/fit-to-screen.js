import { useLayoutEffect, useRef } from "preact/hooks";

// The same as the rule in lobby.css that puts everything side by side.
const WIDE = "(min-width: 56rem) and (min-aspect-ratio: 3/2)";
const AS_BIG_AS_A_TV = "(min-width: 110rem)";
const SMALLEST_SCALE = 0.6;
const SCALE_STEP = 0.04;

/**
 * A TV cannot scroll, so there a screen that is too tall is drawn smaller.
 * @param {boolean} isOnShow Whether it is being watched, which makes any wide screen a TV.
 * @returns A ref for the screen's root.
 */
export function useFitToScreen(isOnShow) {
  const screen = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    const root = document.documentElement;
    function fit() {
      root.style.removeProperty("--scale");
      if (!matchMedia(WIDE).matches || !(isOnShow || matchMedia(AS_BIG_AS_A_TV).matches)) return;
      for (let scale = 1; root.scrollHeight > innerHeight && scale > SMALLEST_SCALE;)
        root.style.setProperty("--scale", String((scale -= SCALE_STEP)));
    }
    const changes = new MutationObserver(fit);
    if (screen.current)
      changes.observe(screen.current, { childList: true, characterData: true, subtree: true });
    addEventListener("resize", fit);
    fit();
    return () => {
      changes.disconnect();
      removeEventListener("resize", fit);
      root.style.removeProperty("--scale");
    };
  }, [isOnShow]);
  return screen;
}
