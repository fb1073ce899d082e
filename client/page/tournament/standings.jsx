import { Icon } from "../ui/art.jsx";
import { numeral, t } from "../words/t.js";
import { Person } from "./person.jsx";
import { byPlace } from "./questions.js";

/** @param {{view: import("../protocol/types.js").Tournament}} props */
export const Standings = ({ view }) => (
  <section class={`paper standings ${view.players.length > 10 ? "many" : ""}`}>
    <ol aria-label={t("tournament.standings")}>
      {byPlace(view).map((player) => (
        <li
          key={player.id}
          class={player.wins || view.winners?.includes(player.id) ? `place-${player.place}` : ""}
        >
          <b class="place">{player.late ? "–" : numeral(player.place)}</b>
          <Person player={player} />
          {player.late ? (
            <small>{t("tournament.unranked")}</small>
          ) : (
            <>
              <b class="wins" role="img" aria-label={t("score.wins", { count: player.wins })}>
                <Icon name="crown" />
                {numeral(player.wins)}
              </b>
              <small>{t("cards.count", { count: player.cards })}</small>
            </>
          )}
        </li>
      ))}
    </ol>
    {view.format === "rounds" && <p class="aside">{t("tournament.standings.about")}</p>}
  </section>
);
