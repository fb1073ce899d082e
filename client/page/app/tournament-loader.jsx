import { useLayoutEffect, useState } from "preact/hooks";

import { Entering } from "../home/interlude.jsx";
import { whenLoaded } from "../state/on-demand.js";

/** @import { TournamentScreen } from "../state/state.js" */

const RETRY_MS = 3000;

/** Few visits need the tournament's screens, so they are a file of their own.
 * @param {{screen: TournamentScreen}} props */
export function TournamentLoader({ screen }) {
  const [loaded, setLoaded] = useState(
    /** @type {typeof import("./tournament-screen.jsx") | null} */ (null),
  );
  const [failures, setFailures] = useState(0);
  useLayoutEffect(() => {
    if (loaded) return;
    let timer = 0;
    whenLoaded(import("./tournament-screen.jsx"), setLoaded).then(() => {
      timer = setTimeout(() => setFailures(failures + 1), RETRY_MS);
    });
    return () => clearTimeout(timer);
  }, [failures, loaded]);
  if (loaded) return <loaded.Tournament screen={screen} />;
  return <Entering visit={{ health: failures ? "lost" : "ok" }} />;
}
