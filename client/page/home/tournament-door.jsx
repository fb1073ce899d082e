import { listedTournaments } from "../device/saved-tournaments.js";
import { openLink, openTournament } from "../state/navigation.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

export const TournamentDoor = () => (
  <Button label={t("tournament.door")} icon="trophy" onPress={() => openTournament(null)} />
);

/** The way back for a teacher or a child who closed the page. */
export const SavedTournaments = () => (
  <>
    {listedTournaments().map(({ code }) => (
      <Button
        key={code}
        label={t("tournament.return")}
        icon="trophy"

        onPress={() => openLink({ code, watch: false, keys: [], tournament: true })}
      >
        <small translate={false}>{code}</small>
      </Button>
    ))}
  </>
);
