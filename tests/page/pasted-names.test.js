import assert from "node:assert/strict";
import { test } from "node:test";

import { fitted, readNames } from "../../client/page/classroom/pasted-names.js";

const namesIn = (text) => readNames(text).readings[0].names;
const FIRST = ["Ada", "Ben", "Zoë"];
const FULL = ["Ada Lovelace", "Ben O'Neil", "Zoë de Wit"];

const LISTS = [
  [FIRST, "\ufeffAda\r\n\r\n Ben\u00a0\r\nZoe\u0308\u200b\r\n"],
  [FIRST, "Ada, Ben and Zoë."],
  [FIRST, "Class 3B: Ada, Ben, and Zoë"],
  [FIRST, "Ada; Ben, Zoë"],
  [FIRST, "Ada,\nBen,\nZoë"],
  [FIRST, "Ada, Ben,\nZoë"],
  [FIRST, "Ada\tBen\tZoë"],
  [FIRST, "1. Ada\n2)Ben\n(3) Zoë\n4."],
  [FIRST, "1. Ada, 2. Ben, 3. Zoë"],
  [FIRST, "1. Ada 2. Ben 3. Zoë"],
  [FIRST, "a.\tAda\nb.\tBen\nc.\tZoë"],
  [FIRST, "• Ada\n- Ben\n\uf0b7\tZoë"],
  [FIRST, "１．Ａｄａ\n２、Ben\n٣- Zoë"],
  [FIRST, "\"Ada\"\n“Ben”\n'Zoë'"],
  [FIRST, "Mrs Hill's class\n\nName\nAda\nBen\nZoë\nTotal: 3"],
  [FIRST, "**Ada**\n<b>Ben</b>&nbsp;\nZoë"],
  [FIRST, `Name\n${"-".repeat(80)}\nAda\nBen\nZoë\n${"1 - ".repeat(80)}`],
  [FIRST, "Year 2\nAda\nBen\nZoë"],
  [FIRST, "1\tAda\tF\t3B\n2\tBen\tM\t3B\n3\tZoë\tF\t3B"],
  [FIRST, "| No | Pupil |\n|---|---|\n| 1 | Ada |\n| 2 | Ben |\n| 3 | Zoë |"],
  [FULL, "Ada\tLovelace\nBen\tO'Neil\n\t\nZoë\tde Wit"],
  [FULL, "Ada,Lovelace\nBen,O'Neil\nZoë,de Wit"],
  [FULL, "Lovelace, Ada\nO'Neil, Ben\nde Wit, Zoë"],
  [FULL, '"Lovelace, Ada"\n"O\'Neil, Ben"\n"de Wit, Zoë"'],
  [FULL, "Lovelace, Ada <a@example.org>; O'Neil, Ben <b@example.org>; de Wit, Zoë"],
  [FULL, 'Surname,First name,Note\nLovelace,Ada,"shy,\nquick"\nO\'Neil,Ben,\nde Wit,Zoë,new'],
  [FULL, "Autumn\nAda\tLovelace\tshy\nBen\tO'Neil\tnew\nZoë\tde Wit\tquick\n"],
  [FULL, "```tsv\nAda\tLovelace\nBen\tO'Neil\nZoë\tde Wit\n```"],
  [FULL, "First,Last\nAda,Lovelace\nBen,O'Neil\nZoë,de\tWit"],
  [[], "No,First name,Last name"],
  [FULL, "Nom;Prénom\nLovelace;Ada\nO'Neil;Ben\nde Wit;Zoë"],
  [FULL, "Nombre\tApellidos\nAda\tLovelace\nBen\tO'Neil\nZoë\tde Wit"],
  [["Ada Lovelace", "Ben", "Cy"], "Lovelace, Ada\nBen\nCy"],
  [["Sam King Jr.", "Ada Lovelace"], "King, Jr., Sam\nLovelace, Ada"],
  [["Mia", "Mia", "Mia 2", "J. R.", "May"], "Mia\nMia\nMia 2\nJ. R.\nMay"],
  [["Ada", "Page", "Kind"], "Ada\nPage\nKind"],
  [["أحمد", "ليلى", "عمر"], "أحمد، ليلى، عمر"],
  [["王芳", "李明", "张伟", "刘洋"], "王芳、李明\n张伟、刘洋"],
  [["王芳", "李明", "张伟", "刘洋"], "王芳，李明\n张伟，刘洋"],
  [["山田 太郎", "佐藤 花子"], "姓\t名\n山田\t太郎\n佐藤\t花子"],
  [["山田 太郎", "佐藤 花子"], "氏名\n山田\u3000太郎\n佐藤\u3000花子"],
  [[], " \n,,\n"],
];

for (const [names, text] of LISTS)
  test(`reads ${JSON.stringify(text)}`, () => assert.deepEqual(namesIn(text), names));

test("a list that could mean several things offers each", () => {
  const offered = readNames("Ada, Ben\nCy, Di").readings.map(({ names }) => names.join("/"));
  assert.deepEqual(offered, [
    "Ben Ada/Di Cy",
    "Ada Ben/Cy Di",
    "Ada/Ben/Cy/Di",
    "Ada/Cy",
    "Ben/Di",
  ]);
  assert.equal(readNames("Ada Lovelace\nBen").readings.length, 1);
});

test("a line that is left out is told", () => {
  assert.deepEqual(readNames("Class 3B\nName\nAda\n#N/A").skipped, ["Class 3B", "Name", "#N/A"]);
});

test("a long name keeps its beginning and its initials", () => {
  assert.equal(fitted("Maria Fernanda Santos Oliveira"), "Maria Fernanda Santos O.");
  assert.equal(fitted("A".repeat(30)), "A".repeat(24));
});
