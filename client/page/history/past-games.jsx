// The games that a table has played, each with its record.

import { ClearScoreButtons } from "../people/clear-score.jsx";
import { CheckDealButton } from "../results/check-button.jsx";
import { explanationOf, verdictOf } from "../results/outcome.js";
import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { Details, downloadRecord, Heading, PastGame } from "./past-game.jsx";

/** @import { Game, PastResult } from "../protocol/types.js" */
/** @import { Visit } from "../state/visit.js" */

/** Finished games never change, so these cannot go stale.
 * @param {{visit: Visit, last: Game, results: PastResult[]}} props */
function PastGames({ visit, last, results }) {
  const { phase } = visit.view.room;
  const counted = results.find(({ game }) => game === last.number);
  return (
    <Dialog title={t("score.pastGames")} look="steady past-games" applies={phase !== "playing"}>
      {counted ? (
        <>
          <h3 class="past-game">
            <Heading visit={visit} result={counted} />
          </h3>
          <Details visit={visit} result={counted} />
        </>
      ) : (
        <>
          <h3>{t("score.game", { number: last.number, verdict: verdictOf(last) })}</h3>
          <p class="aside">{explanationOf(last)}</p>
        </>
      )}
      <div class="row">
        <CheckDealButton visit={visit} game={last} />
        <Button
          label={t("results.download")}
          icon="download"
          onPress={() => downloadRecord(visit, last.number)}
        />
      </div>
      <div>
        {results
          .filter(({ game }) => game !== last.number)
          .map((result) => (
            <PastGame key={result.game} visit={visit} result={result} />
          ))}
      </div>
      <ClearScoreButtons visit={visit} />
    </Dialog>
  );
}

/** @param {Visit} visit */
export async function showPastGames(visit) {
  const last = visit.view.game;
  const { results } = await visit.lookUp({ type: "results" }, "results");
  if (last?.result) openDialog(PastGames, { visit, last, results });
}
