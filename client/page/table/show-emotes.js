import { EMOTES } from "../art/icons.js";
import { playSound } from "../device/sound.js";
import { seatOf } from "../protocol/views.js";
import { announce } from "../state/notices.js";
import { t } from "../words/t.js";
import { element } from "./dom.js";

const EMOTE_MS = 2600;

/** Pops each emote up beside its sender's face. @param {import("../state/visit.js").Visit} visit @returns Stops it. */
export const showEmotes = (visit) =>
  visit.listen({
    onEmote(seat, emote) {
      const portrait = document.querySelector(`[data-seat="${seat}"] .portrait`);
      const [, face] = Object.entries(EMOTES).find(([name]) => name === emote) ?? [];
      if (!portrait || !face) return;
      portrait.querySelector(".emote")?.remove();
      const bubble = element("span", { class: "emote", "aria-hidden": "true" }, face);
      portrait.append(bubble);
      setTimeout(() => bubble.remove(), EMOTE_MS);
      playSound("pop");
      const name = seatOf(visit.view.room, seat)?.name ?? "";
      announce(t("table.says", { name, emote: t(`table.emote.${emote}`) }));
    },
  });
