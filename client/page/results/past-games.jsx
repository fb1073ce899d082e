// The games that a table has played, each with its record.

import { saveFile } from "../device/save-file.js";
import { WALTER_FACE } from "../protocol/declared.js";
import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Avatar, Name, Sentence } from "../ui/art.jsx";
import { ClearScoreButtons } from "../people/clear-score.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { hasMessage, t } from "../words/t.js";
import { explanationOf, verdictOf } from "./outcome.js";

/** @import { FinalHand, Game, PastResult } from "../protocol/types.js" */
/** @import { Visit } from "../state/visit.js" */

/** @param {Visit} visit @param {number} game Its number. */
async function downloadRecord(visit, game) {
  const text = JSON.stringify(await visit.fetchRecord(game), null, 2);
  saveFile(`war-${visit.view.room.code}-${game}.json`, text, "application/json");
}

/** @param {Visit} visit @param {Game} game */
const checkDeal = (visit, game) =>
  whenLoaded(import("./deal-check.jsx"), ({ showDealCheck }) => showDealCheck(visit, game));

/** @param {{players: FinalHand[]}} props */
const Hands = ({ players }) => (
  <ul class="places">
    {[...players]
      .sort((a, b) => b.cards - a.cards)
      .map(({ seat, name, face, cards }) => (
        <li>
          <Avatar face={{ seat, face, walter: face === WALTER_FACE }} />
          <Name name={name} />
          <small>{t("cards.count", { count: cards })}</small>
        </li>
      ))}
  </ul>
);

/** @param {{visit: Visit, result: PastResult}} props */
function EarlierGame({ visit, result: { game, players, winners, reason, battles } }) {
  const won = players.filter(({ seat }) => winners.includes(seat));
  const verdict = t("results.winners", { names: won.map(({ name }) => name), count: won.length });
  const why = hasMessage(`results.reason.${reason}`) ? `${t(`results.reason.${reason}`)} ` : "";
  return (
    <details>
      <summary>
        <Sentence text={t("score.game", { number: game, verdict })} people={won} />
      </summary>
      <div class="stack">
        <p class="aside">{why + t("results.length", { count: battles })}</p>
        <Hands players={players} />
        <Button
          label={t("score.download", { number: game })}
          icon="download"
          onPress={() => downloadRecord(visit, game)}
        />
      </div>
    </details>
  );
}

/** Finished games never change, so these cannot go stale.
 * @param {{visit: Visit, last: Game, results: PastResult[]}} props */
function PastGames({ visit, last, results }) {
  const { phase } = visit.view.room;
  const hands = results.find(({ game }) => game === last.number)?.players;
  return (
    <Dialog title={t("score.pastGames")} look="steady past-games" applies={phase !== "playing"}>
      <h3>
        <Sentence
          text={t("score.game", { number: last.number, verdict: verdictOf(last) })}
          people={last.players}
        />
      </h3>
      <p class="aside">{explanationOf(last)}</p>
      {hands && <Hands players={hands} />}
      <div class="row">
        <Button label={t("results.check")} icon="shield" onPress={() => checkDeal(visit, last)} />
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
            <EarlierGame visit={visit} result={result} />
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
