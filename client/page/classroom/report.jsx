// The teacher's report: who needs help, who could move up, and each child's answers.

import { useState } from "preact/hooks";

import { openDialog } from "../state/dialogs.js";
import { downloadSheets } from "../tournament/download.js";
import { Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { Printable, PrintButton } from "../ui/printable.jsx";
import { withCardDigits } from "../words/digits.js";
import { language, list, numeral, shownName, t } from "../words/t.js";
import { adviceFor, latestFirst, RULE, totalOf, writtenFact } from "./report-figures.js";
import { kindOf, levelOf, reportSheets } from "./report-sheets.js";

/** @import { ChildReport } from "../protocol/types.js" */
/** @import { Stay } from "../tournament/stay.js" */

const CHILDREN_AT_ONCE = 10;
// So that a year's report is a few pages. The download has everything.
const SHOWN = { days: 5, facts: 5 };

/** @param {Stay} stay */
async function fetchReport(stay) {
  /** @type {ChildReport[]} */
  const pupils = [];
  const ids = stay.view.players.map(({ id }) => id);
  while (ids.length) {
    const players = ids.splice(0, CHILDREN_AT_ONCE);
    pupils.push(...(await stay.lookUp({ type: "report", players }, "report")).report);
  }
  return pupils;
}

/** A lesson's date is the teacher's own, so no time zone may move it. @param {string} date */
const shownDate = (date) =>
  // eslint-disable-next-line no-restricted-globals -- It reads no clock.
  new Date(date).toLocaleDateString(withCardDigits(language()), {
    year: "numeric",
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });

/** @param {{answered: number, right: number}} figures */
const score = ({ answered, right }) =>
  t("report.score", { answered, right, percent: Math.floor((100 * right) / answered) });

/** @param {{pupil: ChildReport, isWhole: boolean}} props */
function PupilReport({ pupil, isWhole }) {
  const total = totalOf(pupil.days);
  const days = latestFirst(pupil).slice(0, isWhole ? undefined : SHOWN.days);
  const missed = pupil.missed.slice(0, isWhole ? undefined : SHOWN.facts);
  return (
    <section class="pupil-report">
      <header>
        <h3>
          <Name name={pupil.name} />
        </h3>
        <span>{levelOf(pupil)}</span>
        <b>{total.answered ? score(total) : t("report.noAnswers")}</b>
      </header>
      {days.length > 0 && (
        <table>
          <caption>{t("report.byDay")}</caption>
          <tbody>
            {days.map((day) => (
              <tr>
                <th scope="row">{shownDate(day.date)}</th>
                <td>{kindOf(day.compare)}</td>
                <td>{score(day)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {missed.length > 0 && (
        <table>
          <caption>{t("report.missed")}</caption>
          <tbody>
            {missed.map((fact) => (
              <tr>
                <th scope="row">
                  <bdi dir="ltr">{writtenFact(fact)}</bdi>
                </th>
                <td>{t("report.timesMissed", { count: fact.times })}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

/** @param {{heading: string, pupils: ChildReport[]}} props */
const Group = ({ heading, pupils }) => (
  <section>
    <h3>
      {heading} ({numeral(pupils.length)})
    </h3>
    <p translate={false}>{list(pupils.map(({ name }) => shownName(name)))}</p>
  </section>
);

/** @param {{code: string, pupils: ChildReport[]}} props The report as it was when she asked. */
function Report({ code, pupils }) {
  const [isWhole, setWhole] = useState(false);
  const hasMore = pupils.some(
    ({ days, missed }) => days.length > SHOWN.days || missed.length > SHOWN.facts,
  );
  /** @param {string} advice */
  const advised = (advice) => pupils.filter((pupil) => adviceFor(pupil) === advice);
  return (
    <Dialog title={t("report.title")} look="steady class-report">
      <div class="row">
        <PrintButton />
        <Button
          label={t("tournament.download")}
          icon="download"
          onPress={() => downloadSheets(code, reportSheets(pupils))}
        />
        {hasMore && (
          <Button label={t("report.whole")} pressed={isWhole} onPress={() => setWhole(!isWhole)} />
        )}
      </div>
      <Printable title={`${t("report.title")} · ${code}`}>
        <div class="report-advice">
          <Group heading={t("report.help")} pupils={advised("help")} />
          <Group heading={t("report.moveUp")} pupils={advised("moveUp")} />
        </div>
        <p>{t("report.rule", RULE)}</p>
        {hasMore && !isWhole && <p>{t("report.shortened", SHOWN)}</p>}
        {pupils.map((pupil) => (
          <PupilReport key={pupil.player} pupil={pupil} isWhole={isWhole} />
        ))}
      </Printable>
    </Dialog>
  );
}

/** @param {{stay: Stay}} props */
export function ReportButton({ stay }) {
  async function open() {
    const pupils = await fetchReport(stay);
    if (!stay.closed) openDialog(Report, { code: stay.view.code, pupils });
  }
  return <Button label={t("report.title")} icon="grid" onPress={open} />;
}
