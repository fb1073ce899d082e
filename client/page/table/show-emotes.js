import { seatOf } from "../protocol/views.js";
import { announce } from "../state/notices.js";
import { t } from "../words/t.js";
import { popEmote } from "./stage.js";

/** Pops each emote up beside its sender's face. @param {import("../state/visit.js").Visit} visit @returns Stops it. */
export const showEmotes = (visit) =>
  visit.listen({
    onEmote(seat, emote) {
      const name = seatOf(visit.view.room, seat)?.name ?? "";
      if (popEmote(document.querySelector(`[data-seat="${seat}"] .portrait`), emote))
        announce(t("table.says", { name, emote: t(`table.emote.${emote}`) }));
    },
  });
