import { saveFile } from "../device/save-file.js";
import { whenLoaded } from "../state/on-demand.js";
import { t } from "../words/t.js";

/** @param {string} code @param {import("../device/spreadsheet.js").Sheet[]} sheets */
export const downloadSheets = (code, sheets) =>
  whenLoaded(import("../device/spreadsheet.js"), async ({ workbookOf }) => {
    const workbook = await workbookOf(sheets, t("language.direction") === "rtl");
    saveFile(`war-${code}.xlsx`, workbook, workbook.type);
  });
