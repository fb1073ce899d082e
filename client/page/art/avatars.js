// The animals that people can be, and Walter, who is a walrus.

import { FACES } from "../protocol/declared.js";
import { INK, dot, eyes, mirrored, oval, shape, stroke } from "./svg.js";

const WHITE = "#fffaf0";
const PINK = "#ff9fb2";

/** @param {number} y */
const cheeks = (y, x = 27) => mirrored(oval(x, y, 6, 4, "#ff7d9666"));
/** @param {number} y */
const muzzle = (y, nose = INK) =>
  stroke(`M50 ${y}v5m-8 1q4 5 8-1q4 6 8 1`) +
  shape(`M44.5 ${y - 3}q5.5-3 11 0q0 5-5.5 6.500q-5.5-1.5-5.5-6.5`, nose);

const FOX =
  mirrored(
    shape("M17 48Q10 24 19 11Q36 15 45 30Z", "#ee6c23") +
      shape("M22 36Q19 26 22 19Q31 23 35 30Z", INK),
  ) +
  shape("M50 25C72 25 84 40 90 62Q74 88 50 88Q26 88 10 62C16 40 28 25 50 25", "#f98332") +
  mirrored(shape("M10 62Q34 50 50.5 70V88Q26 88 10 62", WHITE)) +
  eyes(35, 52) +
  muzzle(70);

const PANDA =
  mirrored(dot(23, 27, 13, INK)) +
  oval(50, 56, 37, 33, WHITE) +
  mirrored(
    `<g transform="rotate(28 34 53)">${oval(34, 53, 9.5, 12, INK)}</g>${dot(35.5, 52, 5.4, "#fff")}`,
  ) +
  eyes(35.5, 52, 3.6) +
  cheeks(69) +
  muzzle(67);

const FROG =
  mirrored(dot(30, 32, 15, "#4cb050")) +
  oval(50, 60, 40, 28, "#4cb050") +
  mirrored(dot(30, 32, 10, "#fff") + dot(45, 52, 1.5, INK)) +
  eyes(31, 33, 5.6) +
  cheeks(60, 21) +
  shape("M29 61Q50 68 71 61Q66 80 50 80T29 61", INK) +
  shape("M40 77.500Q50 68 60 77.500Q50 82.5 40 77.5", PINK);

const CAT =
  mirrored(
    shape("M16 50Q12 26 20 13Q35 17 45 30Z", "#7d86a3") +
      shape("M22 37Q20 28 23 21Q31 25 35 31Z", PINK),
  ) +
  oval(50, 57, 37, 31, "#939cb8") +
  stroke("M50 28v10M41 29l1 7M59 29l-1 7", "#666f8d", 3.5) +
  oval(50, 72, 16, 12, WHITE) +
  eyes(34, 54, 5.2) +
  mirrored(stroke("M27 66l-17-3M27 72l-16 4", INK, 1.6)) +
  muzzle(66, "#f0668a");

const OWL =
  shape(
    "M17 15Q30 23 50 22Q70 23 83 15Q88 36 87 55C87 78 70 90 50 90S13 78 13 55Q12 36 17 15",
    "#8d5a3b",
  ) +
  mirrored(dot(34, 50, 17.5, "#ffe9c4") + dot(35, 50, 10.5, "#ffc93c")) +
  eyes(35, 50, 6.6) +
  shape("M43 60Q50 55 57 60L50 73Z", "#f98332") +
  stroke("M33 76q4 5 8 1M46 80q4 5 8 0M59 77q4 4 8-1", "#d9ab7e");

const PIG =
  mirrored(shape("M16 42Q9 26 15 17Q32 15 41 28Z", "#ee7f9c")) +
  oval(50, 56, 37, 33, "#ffb0c1") +
  eyes(33, 49) +
  cheeks(64, 24) +
  oval(50, 63, 14, 10, "#ee7f9c") +
  mirrored(oval(45, 63, 2.3, 3.6, "#8f2f50")) +
  stroke("M42 78q8 5 16 0");

const MANE = Array.from({ length: 11 }, (_, tuft) => {
  const angle = (tuft / 11) * 2 * Math.PI;
  return dot(50 + 31 * Math.sin(angle), 52 - 31 * Math.cos(angle), 13, "#c45a1c");
}).join("");

const LION =
  MANE +
  mirrored(dot(29, 31, 8, "#ffc450") + dot(29, 31, 4, "#e8923a")) +
  oval(50, 55, 29, 28, "#ffc450") +
  oval(50, 69, 14, 11, WHITE) +
  eyes(38, 50, 4.2) +
  muzzle(63);

const RABBIT =
  mirrored(
    `<g transform="rotate(-12 36 40)">${oval(37, 26, 10, 22, WHITE)}${oval(37, 26, 4.6, 15, PINK)}</g>`,
  ) +
  oval(50, 64, 33, 27, WHITE) +
  eyes(36, 60) +
  cheeks(71, 28) +
  muzzle(69, "#f0668a");

const BEAR =
  mirrored(dot(22, 28, 13, "#96603a") + dot(23, 29, 6.5, "#e8bd92")) +
  oval(50, 56, 37, 33, "#a86f45") +
  oval(50, 69, 17, 14, "#f3d6b3") +
  eyes(35, 50) +
  cheeks(63, 24) +
  muzzle(65);

const DOG =
  oval(50, 55, 31, 34, "#f0c48a") +
  shape("M45 22h10q-1 22 8 38H37q9-16 8-38", WHITE) +
  oval(64, 47, 10, 11, "#c98a4b") +
  mirrored(shape("M34 22Q12 18 6 48Q3 68 15 68Q26 66 27 46Q28 32 34 22", "#7a4a2b")) +
  oval(50, 71, 20, 17, WHITE) +
  eyes(37, 48) +
  shape("M44.5 72h11v7a5.5 5.5 0 0 1-11 0Z", "#f0668a") +
  muzzle(64);

const MONKEY =
  mirrored(dot(14, 54, 12, "#6e4634") + dot(14, 54, 7, "#f7c9a3")) +
  oval(50, 54, 34, 35, "#7d5038") +
  stroke("M50 21q-2-8 5-10M45 21q-4-4-3-8", "#7d5038", 4) +
  mirrored(dot(38, 48, 14.5, "#ffdcb8")) +
  oval(50, 68, 24, 17, "#ffdcb8") +
  eyes(39, 48) +
  mirrored(dot(47, 60, 1.5, INK)) +
  cheeks(64, 31) +
  stroke("M38 69q12 12 24 0");

const PENGUIN =
  oval(50, 55, 37, 36, "#34395c") +
  stroke("M50 20q0-6 5-8M47 20q-2-4-5-5", "#34395c", 3.5) +
  mirrored(oval(36, 54, 16, 19, WHITE)) +
  oval(50, 70, 29, 18, WHITE) +
  eyes(37, 53) +
  cheeks(66, 29) +
  shape("M40 63Q50 55 60 63Q55 73 50 74Q45 73 40 63", "#f9a032") +
  stroke("M43 64q7 3 14 0", "#c45a1c", 1.6);

const KOALA =
  mirrored(dot(19, 36, 18, "#8f9aa8") + dot(20, 38, 10.5, "#f6e3e6")) +
  oval(50, 58, 33, 30, "#aab4c0") +
  eyes(33, 54, 4.2) +
  cheeks(67, 28) +
  shape("M50 49C58 49 60 62 59 67Q58 73 50 73T41 67C40 62 42 49 50 49", INK) +
  oval(47, 56, 1.8, 3.4, "#ffffff55") +
  stroke("M44 78q6 4 12 0");

const TIGER =
  mirrored(dot(23, 28, 12, "#ee8418") + dot(24, 29, 6, WHITE)) +
  oval(50, 56, 38, 33, "#ffa024") +
  mirrored(
    oval(40, 72, 14, 12, WHITE) +
      shape("M13 48l14 4-15 3ZM13 61l13 0-10 7Z", INK) +
      shape("M50.5 28l-13 2 13 4ZM50.5 37l-9 2 9 3.5Z", INK),
  ) +
  eyes(35, 51) +
  muzzle(66, "#f0668a");

const MOUSE =
  mirrored(dot(23, 31, 19, "#b9a79f") + dot(24, 32, 12.5, PINK)) +
  shape("M50 34C70 34 80 48 79 61Q76 80 50 90Q24 80 21 61C20 48 30 34 50 34", "#d2c2ba") +
  eyes(38, 58) +
  cheeks(68, 31) +
  mirrored(stroke("M36 73l-22-2M37 77l-19 6", INK, 1.6)) +
  shape("M46.5 78h7v6h-7Z", "#fff") +
  stroke("M42 76q4 5 8 0q4 5 8 0") +
  dot(50, 71, 4.2, "#f0668a");

const ELEPHANT =
  mirrored(
    shape("M34 30C14 14-2 32 2 52Q6 76 30 70Z", "#7390c4") +
      shape("M29 37C16 28 7 38 9 51Q12 66 28 63Z", "#f3bccb"),
  ) +
  oval(50, 49, 28, 29, "#93addb") +
  mirrored(stroke("M37 68q-4 6-2 11", WHITE, 5)) +
  stroke("M50 60v18q1 12 13 8", "#93addb", 14) +
  stroke("M46 61q4 2 8 0M46 68q4 2 8 0M46 75q4 2 8 0", "#6580b3", 1.8) +
  eyes(38, 46, 4.2) +
  cheeks(57, 31);

const WALTER =
  shape("M12 100C10 78 14 62 17 50C21 30 33 20 50 20S79 30 83 50C86 62 90 78 88 100Z", "#b07d62") +
  // His sailor's cap.
  shape("M30 23Q24 8 50 6Q76 8 70 23Z", WHITE) +
  shape("M28 20Q50 13 72 20L73 27Q50 20 27 27Z", "#27408b") +
  dot(50, 13, 3.2, "#ffc93c") +
  eyes(36, 42, 4.8) +
  mirrored(stroke("M30 34q5-4 10-2", "#6e4634")) +
  cheeks(53, 24) +
  stroke("M45 73q5 5 10 0", "#5a3526") +
  mirrored(
    stroke("M36 66Q35 76 37 82", WHITE, 7) +
      oval(38.5, 60, 14, 10.5, "#f1d6b8") +
      dot(32, 59, 1.1, "#8a5f49") +
      dot(37, 64, 1.1, "#8a5f49") +
      dot(39, 58.5, 1.1, "#8a5f49") +
      shape("M50 92L39 86V99Z", "#e23d4b"),
  ) +
  dot(50, 92, 3.2, "#b92335") +
  shape("M42.5 50Q50 45.5 57.5 50Q57 57 50 58.500Q43 57 42.5 50", INK);

/** @type {Record<string, string>} */
const ANIMALS = {
  fox: FOX,
  panda: PANDA,
  frog: FROG,
  cat: CAT,
  owl: OWL,
  pig: PIG,
  lion: LION,
  rabbit: RABBIT,
  bear: BEAR,
  dog: DOG,
  monkey: MONKEY,
  penguin: PENGUIN,
  koala: KOALA,
  tiger: TIGER,
  mouse: MOUSE,
  elephant: ELEPHANT,
};

export const WALTER_ART = { viewBox: "0 0 100 100", markup: WALTER };

/** Where no animal is known, as of a player who has gone, the seat has its own.
 * @param {import("../protocol/views.js").Face} face */
export function faceArt({ seat, walter, face = "" }) {
  if (walter) return WALTER_ART;
  return { viewBox: "-4 -4 108 108", markup: ANIMALS[face] ?? ANIMALS[FACES[seat]] };
}
