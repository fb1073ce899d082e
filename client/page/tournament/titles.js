import { t } from "../words/t.js";

/** @param {import("../protocol/types.js").Tournament} view */
export function roundTitle({ phase, round, rounds, tables }) {
  if (phase === "lobby") return t("tournament.title");
  if (phase === "over") return t("tournament.over");
  if (rounds) return t("tournament.roundOf", { round, rounds });
  const isFinal = tables.filter(({ friendly }) => !friendly).length === 1;
  return isFinal ? t("tournament.final") : t("tournament.round", { round });
}
