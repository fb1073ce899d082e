// What happened to the cards that someone left, and taking them back.

import { useEffect, useState } from "preact/hooks";

import { PastGame } from "../history/past-game.jsx";
import { report } from "../state/notices.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { lastSeen, noteSeen } from "./last-seen.js";
import { ownSeats } from "./seats.js";

/** @import { PastResult } from "../protocol/types.js" */
/** @import { Visit } from "../state/visit.js" */

/** The games since they last played or looked, newest first. @param {Visit} visit @param {PastResult[]} results */
function playedWithout(visit, results) {
  const people = ownSeats(visit).map(({ person }) => person);
  const handsOf = (/** @type {PastResult} */ { players }) =>
    players.filter(({ person }) => person && people.includes(person));
  const since =
    lastSeen(visit) ??
    results.find((each) => handsOf(each).every((hand) => hand.in_person) && handsOf(each).length)
      ?.game ??
    0;
  return results.filter(
    (each) => each.game > since && handsOf(each).some((hand) => !hand.in_person),
  );
}

/** @param {{visit: Visit}} props */
export function News({ visit }) {
  const [results, setResults] = useState(/** @type {PastResult[] | null} */ (null));
  const latest = visit.view.game?.number ?? 0;
  const left = ownSeats(visit).filter(({ cards_left }) => cards_left);
  useEffect(() => {
    visit.lookUp({ type: "results" }, "results").then((told) => setResults(told.results), report);
  }, [latest]);
  useEffect(() => {
    if (results) noteSeen(visit, left.length ? latest : undefined);
  }, [results, left.length]);

  const games = playedWithout(visit, results ?? []);
  if (!left.length && !games.length) return null;
  return (
    <section class="paper stack left-cards">
      <h2>{left.length ? t("post.left") : t("score.pastGames")}</h2>
      {results && <p>{t("post.played", { count: games.length })}</p>}
      {games.length > 0 && (
        <div>
          {games.map((result) => (
            <PastGame key={result.game} visit={visit} result={result} />
          ))}
        </div>
      )}
      {left.map(({ seat, name }) => (
        <Button
          key={seat}
          label={visit.seats.length > 1 ? t("post.takeBackFor", { name }) : t("post.takeBack")}
          guarded
          onPress={() => visit.ask({ type: "leave_cards", on: false }, seat)}
        />
      ))}
    </section>
  );
}
