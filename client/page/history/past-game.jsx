// One past game in a list: its date and winner, which open to its chart and the ways to see more.

import { useEffect, useState } from "preact/hooks";

import { saveFile } from "../device/save-file.js";
import { WALTER_FACE } from "../protocol/declared.js";
import { Chart } from "../results/chart.jsx";
import { biggestWarOf } from "../results/outcome.js";
import { openDialog } from "../state/dialogs.js";
import { report } from "../state/notices.js";
import { Avatar, Name, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { withCardDigits } from "../words/digits.js";
import { hasMessage, language, t } from "../words/t.js";
import { Rerun } from "./rerun.jsx";
import { retell, wasLeft } from "./retelling.js";

/** @import { FinalHand, PastResult } from "../protocol/types.js" */
/** @import { Visit } from "../state/visit.js" */
/** @import { Retelling } from "./retelling.js" */
/** @typedef {{visit: Visit, result: PastResult}} Props */

/** @param {Visit} visit @param {number} game Its number. */
export async function downloadRecord(visit, game) {
  const text = JSON.stringify(await visit.fetchRecord(game), null, 2);
  saveFile(`war-${visit.view.room.code}-${game}.json`, text, "application/json");
}

/** @param {Props} props */
const fetchRetelling = async ({ visit, result }) =>
  retell(Object(await visit.fetchRecord(result.game)), result, visit.view.room);

/** @param {FinalHand} hand @param {Visit} visit */
const creditOf = (hand, visit) =>
  wasLeft(hand, visit.view.room) ? t("common.walterFor", { name: hand.name }) : hand.name;

/** @param {Props} props */
export function Heading({ visit, result: { game, players, winners, ended_at } }) {
  const won = players.filter(({ seat }) => winners.includes(seat));
  const names = won.map((hand) => creditOf(hand, visit));
  const verdict = t("results.winners", { names, count: names.length });
  const dates = new Intl.DateTimeFormat(withCardDigits(language()), {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return (
    <span>
      <Sentence text={t("score.game", { number: game, verdict })} people={won} />
      {ended_at !== null && <time>{dates.format(ended_at * 1000)}</time>}
    </span>
  );
}

/** @param {Props} props */
export function Details({ visit, result }) {
  const { game, players, reason, battles } = result;
  const [told, setTold] = useState(/** @type {Retelling | null} */ (null));
  useEffect(() => void fetchRetelling({ visit, result }).then(setTold, report), [game]);
  const why = hasMessage(`results.reason.${reason}`) ? `${t(`results.reason.${reason}`)} ` : "";
  const watch = async () =>
    openDialog(Rerun, { visit, retelling: told ?? (await fetchRetelling({ visit, result })) });
  return (
    <>
      <p class="aside">{why + t("results.length", { count: battles })}</p>
      <ul class="places">
        {[...players]
          .sort((a, b) => b.cards - a.cards)
          .map((hand) => (
            <li>
              <Avatar face={{ ...hand, walter: hand.face === WALTER_FACE }} />
              <Name name={creditOf(hand, visit)} />
              <small>{t("cards.count", { count: hand.cards })}</small>
            </li>
          ))}
      </ul>
      <Button
        label={t("history.watch", { number: game })}
        icon="eye"
        look="second"
        onPress={watch}
      />
      <Chart history={told?.history ?? null} game={told?.ending ?? null} />
      <p class="aside">
        {told && (
          <Sentence text={biggestWarOf(told.ending, told.history.biggest_war)} people={players} />
        )}
      </p>
    </>
  );
}

/** Its record is fetched only once it is opened. @param {Props & {startsOpen?: boolean}} props */
export function PastGame({ visit, result, startsOpen = false }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      class="past-game"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <Heading visit={visit} result={result} />
      </summary>
      {isOpen && (
        <div class="stack">
          <Details visit={visit} result={result} />
          <Button
            label={t("score.download", { number: result.game })}
            icon="download"
            onPress={() => downloadRecord(visit, result.game)}
          />
        </div>
      )}
    </details>
  );
}
