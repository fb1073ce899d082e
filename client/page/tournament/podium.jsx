import { useEffect } from "preact/hooks";

import { playSound } from "../device/sound.js";
import { throwConfetti } from "../table/moves.js";
import { Icon } from "../ui/art.jsx";
import { numeral, t } from "../words/t.js";
import { Person } from "./person.jsx";
import { podiumOf } from "./questions.js";

/** A tournament that is stopped early may leave a whole class in first place. @param {number} place */
const mostOn = (place) => (place === 1 ? 8 : 4);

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
          {place === 1 && players.length > 1 && (
            <p class="shared-title">{t("tournament.sharedTitle")}</p>
          )}
          <div class="standing-on">
            {players.slice(0, mostOn(place)).map((player) => (
              <span key={player.id}>
                <Person player={player} />
              </span>
            ))}
          </div>
          {players.length > mostOn(place) && (
            <p>{t("tournament.andMore", { count: players.length - mostOn(place) })}</p>
          )}
          <b class="block" role="img" aria-label={t("results.place", { place })}>
            {numeral(place)}
          </b>
        </li>
      ))}
    </ol>
  );
}
