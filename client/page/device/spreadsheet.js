// Writing an .xlsx file. It is large and few need it, so the page never fetches it ahead of time.

import writeXlsxFile from "write-excel-file/universal";

/** @typedef {string | number | {date: string} | {share: number} | null} Cell A date is written as 2027-01-31. */
/** @typedef {{name: string, headings: string[], rows: Cell[][]}} Sheet */

const WIDTH = { least: 12, most: 40 };
// A spreadsheet reads "_x0041_" as "A", unless its first mark is written in that way too.
const ESCAPE = /_(?=x[\da-f]{4}_)/gi;

/** @param {Cell} cell @returns {import("write-excel-file/universal").Cell} */
function typed(cell) {
  if (cell === null || cell === "") return null;
  if (typeof cell === "number") return { type: Number, value: cell, align: "center" };
  // The format keeps it text when someone edits the cell, too.
  if (typeof cell === "string")
    return { type: String, value: cell.replace(ESCAPE, "_x005F_"), format: "@" };
  if ("share" in cell) return { type: Number, value: cell.share, format: "0%", align: "center" };
  // eslint-disable-next-line no-restricted-globals -- It reads no clock.
  return { type: Date, value: new Date(cell.date), format: "yyyy-mm-dd", align: "center" };
}

/** @param {string} value @param {Cell[]} column @returns {import("write-excel-file/universal").Cell} */
function headingOf(value, column) {
  const isText = column.some((cell) => typeof cell === "string");
  return { value, fontWeight: "bold", align: isText ? undefined : "center" };
}

/** @param {Cell[]} column */
function widthOf(column) {
  const lengths = column.map((cell) => (typeof cell === "string" ? cell.length + 3 : 0));
  return Math.min(
    WIDTH.most,
    lengths.reduce((a, b) => Math.max(a, b), WIDTH.least),
  );
}

/** @param {Sheet[]} sheets @param {boolean} [rightToLeft] */
export const workbookOf = (sheets, rightToLeft = false) =>
  writeXlsxFile(
    sheets.map(({ name, headings, rows }) => ({
      sheet: name,
      data: [
        headings.map((heading, at) =>
          headingOf(
            heading,
            rows.map((row) => row[at]),
          ),
        ),
        ...rows.map((row) => row.map(typed)),
      ],
      columns: headings.map((heading, at) => ({
        width: widthOf([heading, ...rows.map((row) => row[at])]),
      })),
      stickyRowsCount: 1,
      orientation: /** @type {const} */ ("landscape"),
      rightToLeft,
    })),
    { fontFamily: "Calibri", fontSize: 11 },
  ).toBlob();
