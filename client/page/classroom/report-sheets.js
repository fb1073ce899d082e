// A class's report, as sheets to download.

import { gameOf } from "../protocol/games.js";
import { gameName } from "../rules/choices.js";
import { shownName, t } from "../words/t.js";
import { adviceFor, latestFirst, totalOf, writtenFact } from "./report-figures.js";

/** @param {string} compare */
export const kindOf = (compare) => t(`options.compare.${compare}`);

/** @param {import("../protocol/types.js").ChildReport} child */
export const levelOf = ({ rules }) => gameName(gameOf(rules));

/** @param {{answered: number, right: number}} figures */
const counts = ({ answered, right }) => [
  answered,
  right,
  answered ? { share: right / answered } : null,
];

/** @param {import("../protocol/types.js").ChildReport[]} children
 * @returns {import("../device/spreadsheet.js").Sheet[]} */
export function reportSheets(children) {
  const [name, level] = [t("tournament.name"), t("report.level")];
  const counted = [t("report.answered"), t("report.right"), "%"];
  return [
    {
      name: t("report.title"),
      headings: [name, level, ...counted, t("report.help"), t("report.moveUp")],
      rows: children.map((child) => [
        shownName(child.name),
        levelOf(child),
        ...counts(totalOf(child.days)),
        ...["help", "moveUp"].map((advice) =>
          adviceFor(child) === advice ? t("common.yes") : null,
        ),
      ]),
    },
    {
      name: t("report.byDay"),
      headings: [name, t("report.date"), level, ...counted],
      rows: children.flatMap((child) =>
        latestFirst(child)
          .reverse()
          .map((day) => [
            shownName(child.name),
            { date: day.date },
            kindOf(day.compare),
            ...counts(day),
          ]),
      ),
    },
    {
      name: t("report.missed"),
      headings: [name, level, t("report.missed"), t("report.times")],
      rows: children.flatMap((child) =>
        child.missed.map((fact) => [
          shownName(child.name),
          kindOf(fact.compare),
          writtenFact(fact),
          fact.times,
        ]),
      ),
    },
  ];
}
