// What the end of a game says about its answers.

import { t } from "../words/t.js";

const WELL_DONE_FROM = 0.7;

/** @param {{right: number, asked: number}} sum */
export const didWell = ({ right, asked }) => right >= asked * WELL_DONE_FROM;

/** @param {{right: number, asked: number}} sum */
export const praiseFor = (sum) =>
  t("practice.praise", {
    how: sum.right === sum.asked ? "all" : didWell(sum) ? "most" : "some",
  });
