import { whenLoaded } from "../state/on-demand.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

/** @param {{visit: import("../state/visit.js").Visit, game: import("../protocol/types.js").Game, look?: string}} props */
export const CheckDealButton = ({ visit, game, look }) => (
  <Button
    label={t("results.check")}
    icon="shield"
    look={look}
    onPress={() =>
      whenLoaded(import("./deal-check.jsx"), ({ showDealCheck }) => showDealCheck(visit, game))
    }
  />
);
