import { useEffect } from "preact/hooks";

import { playSound } from "../device/sound.js";
import { throwConfetti } from "../table/moves.js";
import { Icon } from "../ui/art.jsx";
import { numeral, t } from "../words/t.js";
import { Person } from "./person.jsx";
import { podiumOf } from "./questions.js";

// A round that is ended before any flip leaves a whole class in first place.
const MOST_ON_A_STEP = 4;

/** @param {{view: import("../protocol/types.js").Tournament}} props */
export function Podium({ view }) {
  useEffect(() => {
    throwConfetti();
    playSound("fanfare");
  }, []);
  return (
    <ol class="rostrum" aria-label={t("tournament.podium")}>
      {podiumOf(view).map(({ place, players }) => (
        <li key={place} class={`step-${place} ${players.length > 1 ? "shared" : ""}`}>
          {place === 1 && <Icon name="crown" />}
          <div class="standing-on">
            {players.slice(0, MOST_ON_A_STEP).map((player) => (
              <span key={player.id}>
                <Person player={player} />
              </span>
            ))}
          </div>
          {players.length > MOST_ON_A_STEP && (
            <p>{t("tournament.andMore", { count: players.length - MOST_ON_A_STEP })}</p>
          )}
          <b class="block" role="img" aria-label={t("results.place", { place })}>
            {numeral(place)}
          </b>
        </li>
      ))}
    </ol>
  );
}
