import { whenLoaded } from "../state/on-demand.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

/** @param {{visit: import("../state/visit.js").Visit}} props */
export const PastGamesButton = ({ visit }) => (
  <Button
    label={t("score.pastGames")}
    icon="clock"
    onPress={() => whenLoaded(import("./past-games.jsx"), (past) => past.showPastGames(visit))}
  />
);
