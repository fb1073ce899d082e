// The people on the picture cards, each drawn in a box 100 by 120.

import { INK, dot, eyes, mirrored, oval, shape, stroke } from "./svg.js";

/** @typedef {{robe: string, trim: string, skin: string, hair: string}} Palette */

const GOLD = "#ffc93c";
const DARK_GOLD = "#e39b12";
const WHITE = "#fffdf7";
const SHOULDERS = "M6 120Q8 90 36 86H64Q92 90 94 120Z";

/** @param {string} skin */
const face = (skin) =>
  mirrored(dot(27, 62, 5, skin)) +
  oval(50, 60, 23, 25, skin) +
  eyes(40.5, 58, 3.2) +
  mirrored(oval(34, 66, 4.6, 3.2, "#ff5d7a55")) +
  stroke("M48 65q2 2 4 0", "#00000055", 1.6);

/** @param {Palette} palette */
export const king = ({ robe, skin }) =>
  shape(SHOULDERS, robe) +
  mirrored(
    shape("M14 98Q22 87 38 85L50.5 104V120H38Q34 104 14 98", WHITE) +
      dot(28, 95, 1.6, INK) +
      dot(41, 112, 1.6, INK) +
      oval(27, 54, 8, 14, "#d9dce8"),
  ) +
  face(skin) +
  shape("M26 62Q30 73 50 71Q70 73 74 62Q80 90 50 104Q20 90 26 62", "#d9dce8") +
  shape("M43 77H57Q56 85 50 85T43 77", "#8f2f50") +
  mirrored(
    shape("M50.5 69Q40 66 32 77Q44 81 50.5 74Z", WHITE) + stroke("M36 51q4-3 8-1", WHITE, 3),
  ) +
  shape("M26 43L19 15L37 27L50 8L63 27L81 15L74 43Z", GOLD) +
  shape("M25 37H75L73.5 45H26.500Z", DARK_GOLD) +
  mirrored(dot(19, 15, 3.6, DARK_GOLD)) +
  dot(50, 8, 4, DARK_GOLD) +
  shape("M50 23l5 6-5 6-5-6Z", robe);

/** @param {Palette} palette */
export const queen = ({ robe, trim, skin, hair }) =>
  mirrored(shape("M50.5 28C24 28 17 48 19 64C8 76 14 96 32 96H50.500Z", hair)) +
  shape("M12 120Q12 95 38 91H62Q88 95 88 120Z", robe) +
  mirrored(dot(22, 106, 12, trim)) +
  shape("M43 80H57V89L65 92Q50 110 35 92L43 89Z", skin) +
  mirrored(dot(40, 92, 2.3, WHITE) + dot(44.5, 95.5, 2.3, WHITE)) +
  dot(50, 97.5, 3.2, GOLD) +
  face(skin) +
  mirrored(
    shape("M50.5 33Q26 32 25 59Q43 54 50.5 40Z", hair) +
      stroke("M37.5 57l-3-2", INK, 1.5) +
      dot(26, 70, 3, GOLD),
  ) +
  shape("M43 72Q50 74 57 72Q55 79 50 79T43 72", "#cf2140") +
  shape("M33 36L28 17L41 25L50 11L59 25L72 17L67 36Q50 31 33 36", GOLD) +
  mirrored(dot(28, 17, 3, trim)) +
  dot(50, 11, 3.4, trim) +
  dot(50, 26, 3, robe);

/** @param {Palette} palette */
export const jack = ({ robe, trim, skin, hair }) =>
  shape(SHOULDERS, robe) +
  shape("M40 88H60V120H40Z", trim) +
  dot(50, 104, 2.4, GOLD) +
  dot(50, 113, 2.4, GOLD) +
  mirrored(
    shape("M50 88L36 82L27 92L42 99Z", WHITE) +
      shape("M50.5 36H28Q18 56 22 74Q28 78 36 74H50.500Z", hair),
  ) +
  face(skin) +
  shape("M26 54Q26 36 50 35T74 54Q66 50 62 44Q48 54 26 54", hair) +
  shape("M41 71Q50 73 59 70Q57 80 50 80T41 71", "#8f2f50") +
  shape("M42.5 71.300Q50 73 57.8 70.500L57 73.500Q50 76 43.5 74Z", WHITE) +
  shape("M58 30Q60 6 88 7Q86 30 58 34Z", GOLD) +
  stroke("M60 32Q70 18 82 12", DARK_GOLD, 1.5) +
  shape("M20 41Q12 24 44 20Q74 18 77 39Z", robe) +
  stroke("M24 43Q48 33 75 40", trim, 6);

/** @param {Palette} palette */
export const joker = ({ robe, trim, skin }) =>
  shape(SHOULDERS, robe) +
  shape("M50 86H64Q92 90 94 120H50Z", trim) +
  shape("M34 80L18 98L37 95L50 110L63 95L82 98L66 80Z", WHITE) +
  face(skin) +
  shape("M38 70Q50 73 62 70Q59 82 50 82T38 70", "#8f2f50") +
  oval(50, 79, 5, 2.8, "#ff9fb2") +
  dot(50, 65, 4.2, "#e23d4b") +
  shape("M37 42Q36 20 52 9Q64 24 63 42Z", GOLD) +
  shape("M27 48Q24 34 10 42Q10 16 32 22Q46 27 50 44Z", trim) +
  shape("M73 48Q76 34 90 42Q90 16 68 22Q54 27 50 44Z", robe) +
  stroke("M28 47Q50 38 72 47", WHITE, 5.5) +
  mirrored(dot(10, 45, 4.4, DARK_GOLD) + dot(18, 99, 3.4, GOLD)) +
  dot(52, 9, 4.4, robe) +
  dot(50, 110, 3.4, GOLD);
