// Reading a class list as a teacher has it. Where it could mean several things, each is offered.

import { tidyName } from "../words/names.js";

/**
 * @typedef {object} Reading
 * @property {string} way "rows", "two columns", "reversed", "cells", or "column 0" and so on.
 * @property {string[]} names In full: see `fitted`.
 */

/** @param {string} words A cell that is one of these and no more. */
const oneOf = (words) => RegExp(`^(${words})[\\s:*]*$`, "iu");

const WHOSE = "((students?|pupils?|child|learners?|legal|preferred)('?s)? ?)?";
const FIRST_NAME = oneOf(
  `${WHOSE}(first|given|fore) ?(names?)?|vornamen?|rufname|prénoms?|primeiro nome|ім'я|名|الاسم الأول|पहला नाम`,
);
const LAST_NAME = oneOf(
  `${WHOSE}(last|family|sur) ?(names?)?|nachnamen?|familienname|nom de famille|apellidos?|sobrenome|прізвище|姓|名字 ?\\(姓\\)|اسم العائلة|اللقب|उपनाम`,
);
const NAME = oneOf(
  `${WHOSE}(full ?)?name[sn]?|students?|pupils?|child(ren)?|learners?|schüler(in|innen)?|kind(er)?|` +
    "noms?( et prénom| prénom| de l'élève| complet)?|élèves?|nombres?( completo| y apellidos?| del alumno)?|" +
    "alumn[oa]s?|estudiantes?|nomes?( completo| do aluno)?|alun[oa]s?|піб|учні|учень|прізвище та ім'я|" +
    "氏名|名前|なまえ|児童名|生徒名|(学生)?姓名|名字|学生|ال[اإ]سم|الأسماء|اسم الطالبة?|(छात्र का |विद्यार्थी का )?नाम",
);
const TITLE =
  /:$|^sep=|^#\s*\p{L}|^(class|grade|year|room|group|total|page|klasse|classe|clase|grupo|turma|клас|الصف|कक्षा)([\s:][^,;]*\d[^,;]*$)|^(class|total)$|\b(class list|roster|register|klassenliste)\b|^(liste?|lista) (of|des?|der) |名簿|名单|^\d+ ?年 ?\d+ ?組|^\d+ (students|pupils|children)$/iu;
// Numbers, dates, addresses, codes such as 3B and S1042, and a spreadsheet's errors.
const NOT_A_NAME =
  /^\P{L}*$|@|:\/\/|^\p{Nd}|^\p{L}{1,3}-?\p{Nd}{3,}$|\p{Nd}{4}|^#|^```|^(n\/a|null|true|false)$/iu;
const SEX = oneOf("[mfwdx]|male|female|boy|girl|男|女");
// Each run is taken whole, and only a few of them, or a ruled line would take years to refuse.
const MARKER =
  /^(?:[-–—*+>•◦‣⁃∙·・●○■□▪☐☑✓✔➢→\ue000-\uf8ff]+(?![-–—*+>•◦‣⁃∙·・●○■□▪☐☑✓✔➢→\ue000-\uf8ff])\s*|\[[ x]?\]\s*|[①-⑳]\s*|[(#]?\p{Nd}{1,3}(?:\s*[.):\-–—]+(?![.):\-–—])\s*|[º°]?\s+|(?=\p{Lo}\p{L}|\p{Lu}\p{Ll}))|\(?[a-z]\)\s+){1,6}(?=["'“„«「]?\p{L})/u;
const QUOTED = /^["“”„«「『'‘]\s*([^]*?)\s*["“”»」』'’]$/u;
const MORE_WORDS_THAN_FIT = 13;
const SEPARATORS = ["\t", "|", ";", "、", ","];
const SUFFIX = /^(jr|sr|ii|iii|iv)\.?$/i;
const AND = / (?:and|und|et|y|e|і|та|और|&) |^(?:and|&) /;
const FAMILY_FIRST = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

/** Joiners stay, since Persian and Indian names are spelled with them. @param {string} text */
const plainText = (text) =>
  text
    .replace(/[\uff01-\uffef]+/g, (wide) => wide.normalize("NFKC"))
    .normalize("NFC")
    .replace(/<\/?[a-z]+\d?>|\*\*|\p{Cc}\[[\d;]*m/gu, "")
    .replace(/&nbsp;/g, " ")
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/(?![\t\n\u200c\u200d])[\p{Cc}\p{Cf}]/gu, "")
    .replace(/\p{Zs}+/gu, " ")
    .replace(/^( ?\p{Nd}+)、/gmu, "$1. ")
    .replace(/^ ?(?:[-*•◦o\ue000-\uf8ff]|(?:\p{Nd}+|[a-z])[.)])\t/gmu, "")
    .replace(/^ ?1[.)] ?\p{L}.* 2[.)] ?\p{L}.*/gmu, (line) => line.replace(/,? (?=\d+[.)])/g, "\n"))
    .replace(/،/g, ",")
    .replace(/؛/g, ";");

/** @param {string} cell */
function tidyCell(cell) {
  const bare = cell.replace(/\s+/g, " ").trim().replace(MARKER, "");
  return bare
    .replace(QUOTED, (_, inside) => inside.replaceAll('""', '"'))
    .replace(/ ?<[^<>]*@[^<>]*>$/, "")
    .replace(MARKER, "");
}

/** A separator inside quotes parts nothing. @param {string} text @param {string} separator */
function rowsOf(text, separator) {
  const cell = RegExp(`( ?"(?:[^"]|"")*" ?|[^${separator}\\n]*)([${separator}\\n]|$)`, "g");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, content, end] of text.matchAll(cell)) {
    const [row, tidy] = [rows[rows.length - 1], tidyCell(content)];
    if (row.length && SUFFIX.test(tidy) && separator === ",") row[row.length - 1] += ` ${tidy}`;
    else row.push(tidy);
    if (end === "\n") rows.push([]);
    if (!end) break;
  }
  return rows.filter((row) => row.some(Boolean));
}

/** The strongest mark that stands between two things, and is no stray. @param {string} text */
function separatorOf(text) {
  const lines = text.replace(/"(?:[^"]|"")*"/g, "x").split("\n");
  const counts = SEPARATORS.map((mark) => {
    const parting = RegExp(`[^\\s${mark}] ?[${mark}]+ ?[^\\s${mark}]`);
    return lines.filter((line) => parting.test(line)).length;
  });
  const most = Math.max(...counts);
  return SEPARATORS.find((_, at) => counts[at] * 2 > most) ?? SEPARATORS.join("");
}

/** How many lines of one cell stand above a table, as its title does. @param {string[][]} rows */
function captionCount(rows) {
  const isWide = (/** @type {string[]} */ row) => row.filter(Boolean).length > 1;
  const above = rows.findIndex(isWide);
  const table = rows.slice(above);
  return above > 0 && table.length > Math.max(2, above) && table.every(isWide) ? above : 0;
}

/** @param {string} cell */
const asHeading = (cell) => cell.replace(/’/g, "'").replace(/_/g, " ");
/** @param {string} cell */
const isHeading = (cell) =>
  cell
    .split(/, ?/)
    .every((part) => [NAME, FIRST_NAME, LAST_NAME].some((kind) => kind.test(asHeading(part))));
/** @param {string | undefined} cell @returns {cell is string} */
const isName = (cell = "") => !NOT_A_NAME.test(cell);
/** @param {string[]} parts */
const joined = (parts) => parts.filter(isName).join(" ");
/** @param {string[]} parts The family name first. */
const turned = (parts) =>
  joined(FAMILY_FIRST.test(parts[0] ?? "") ? parts : [...parts.slice(1), parts[0]]);

/** @param {string[]} parts The given name first, which in East Asia is said last. */
const spoken = (parts) =>
  joined(parts.every((part) => FAMILY_FIRST.test(part)) ? [...parts].reverse() : parts);

/** "Lovelace, Ada" in one cell. @param {string} cell */
function upright(cell) {
  const parts = cell.split(/ ?, ?/).filter(Boolean);
  return SUFFIX.test(parts[1] ?? "") && parts.length === 2 ? joined(parts) : turned(parts);
}

/** The columns that a header says hold a name, in the order of saying it.
 * @param {string[]} header @param {string[][]} rows */
function namedColumns(header, rows) {
  /** @param {RegExp} kind */
  const find = (kind) =>
    header.findIndex((cell, at) => kind.test(asHeading(cell)) && rows.some((r) => isName(r[at])));
  const [first, last, name] = [FIRST_NAME, LAST_NAME, NAME].map(find);
  if (first < 0 && last < 0) return [name < 0 ? header.findIndex(isHeading) : name];
  // Beside "Prénom", "Nom" is the family name, and beside "Apellido", "Nombre" is the first.
  const pair = [first < 0 ? name : first, last < 0 ? name : last].filter((at) => at >= 0);
  /** @param {string[]} row */
  const isWhole = (row) =>
    pair.some((at) => at !== name && row[name]?.split(" ").includes(row[at]));
  if (pair.includes(name) && rows.every(isWhole)) return [name];
  return pair;
}

/** With no header, those that hold words, and not the same few all the way down.
 * @param {string[][]} rows */
function likelyColumns(rows) {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const valuesAt = (/** @type {number} */ at) => rows.map((row) => row[at]).filter(isName);
  const worded = [...Array(width).keys()].filter((at) => valuesAt(at).length);
  /** @param {string[]} values */
  const isLabel = (values) =>
    values.every((value) => SEX.test(value)) || (values.length > 2 && new Set(values).size === 1);
  const varied = worded.filter((at) => !isLabel(valuesAt(at)));
  return varied.length ? varied : worded;
}

/** Every cell a child, as in a sentence or a seating plan. @param {string[][]} rows */
function cellsOf(rows) {
  const cells = rows.flat().map((cell) => tidyCell(cell.replace(/^[^:]*: /, "")));
  const names = cells.filter(isName);
  if (names.every((name) => name.split(",").length === 2)) return names.map(upright);
  const all = names.flatMap((name) => name.split(/[,;、]/));
  const last = (all.pop() ?? "").replace(/(\p{L}{3})\.$|。$/u, "$1");
  return [...all, ...last.split(AND)].map(tidyCell).filter(isName);
}

/** @param {string[][]} rows @param {number[]} columns @param {string} separator @param {string} text */
function likeliestWay(rows, columns, separator, text) {
  const isTable = separator === "\t" || separator === "|";
  if (rows.length === 1) return columns.length > 1 || /,.*,/.test(rows[0][0]) ? "cells" : "rows";
  if (columns.length < 2) return "rows";
  if (!isTable && FAMILY_FIRST.test(rows[0][0])) return "cells";
  const hasOtherData = rows.every((row) => row.filter(Boolean).length > columns.length);
  const isSheet = isTable || hasOtherData;
  if (columns.length > 2) return isSheet ? "two columns" : "cells";
  if (isSheet) return "rows";
  const runsOn = rows.slice(0, -1).every((row) => !row.at(-1)) && Boolean(rows.at(-1)?.at(-1));
  if (runsOn) return "cells";
  // A person types a space after "Lovelace,", and a spreadsheet's export has none.
  return separator === "," && /, \S/.test(text) ? "reversed" : "rows";
}

/**
 * @param {string} pasted
 * @returns {{readings: Reading[], skipped: string[]}} The likeliest reading comes first.
 *   `skipped` has the lines that name no child, such as a title or a header.
 */
export function readNames(pasted) {
  const text = plainText(pasted);
  const separator = separatorOf(text);
  const all = rowsOf(text, separator);
  /** @param {string[]} row */
  const isTitle = (row) =>
    TITLE.test(row.find(Boolean) ?? "") && row.slice(1).filter(isName).length === 0;
  // A child may be called Kind or Child, so a header has no list above it.
  const headerAt = all.findIndex(
    (row, at) =>
      row.some(isHeading) &&
      at < 6 &&
      (at < 3 || row.length > 1 || all.slice(1, at).some(isTitle)) &&
      (at === 0 || row.some((cell) => isHeading(cell) && !/^(kind|child)$/i.test(cell))),
  );
  const header = all.length > 1 || all[0]?.filter(isHeading).length > 1 ? all[headerAt] : undefined;
  const body = all
    .slice(header ? headerAt + 1 : captionCount(all))
    .filter((row) => row.some(isName) && !isTitle(row) && String(row) !== String(header));
  const skipped = all.filter((row) => !body.includes(row)).map((row) => row.join(" ").trim());
  const rows = !header && body.length === 1 && isHeading(body[0][0]) ? [body[0].slice(1)] : body;

  const columns = header ? namedColumns(header, rows) : likelyColumns(rows);
  /** @param {number[]} chosen @param {(parts: string[]) => string} join */
  const byRow = (chosen, join) =>
    rows.map((row) => join(chosen.map((at) => upright(row[at] ?? "")))).filter(Boolean);
  /** @type {Reading[]} */
  const ways = [
    { way: "rows", names: byRow(columns, header ? spoken : joined) },
    ...(columns.length > 2
      ? [{ way: "two columns", names: byRow(columns.slice(0, 2), joined) }]
      : []),
    { way: "reversed", names: byRow(columns, turned) },
    ...(header ? [] : [{ way: "cells", names: cellsOf(rows) }]),
    ...columns.slice(0, 3).map((at) => ({ way: `column ${at}`, names: byRow([at], joined) })),
  ];
  const likeliest = header || !rows.length ? "rows" : likeliestWay(rows, columns, separator, text);
  ways.sort((a, b) => Number(b.way === likeliest) - Number(a.way === likeliest));
  const isFirstOfItsKind = (/** @type {Reading} */ reading) =>
    ways.find(({ names }) => names.join("\n") === reading.names.join("\n")) === reading;
  const isPlainList = likeliest === "rows" && columns.length < 2 && !/[,;、]/.test(text);
  return { readings: isPlainList ? [ways[0]] : ways.filter(isFirstOfItsKind), skipped };
}

/** A name that the server takes. From the end, words become initials until it fits.
 * @param {string} name */
export function fitted(name) {
  const words = name.split(" ", MORE_WORDS_THAN_FIT);
  for (let at = words.length - 1; at > 0 && tidyName(words.join(" ")) !== words.join(" "); at--)
    if (words[at].length > 2) words[at] = `${words[at].match(/^.\p{M}*/u)?.[0]}.`;
  return tidyName(words.join(" "));
}
