import { listedTournaments } from "../device/saved-tournaments.js";
import { openLink, openTournament } from "../state/navigation.js";
import { Button } from "../ui/button.jsx";
import { shownName, t } from "../words/t.js";

/** The way back for a teacher or a child who closed the page. @param {{finished?: boolean}} props */
export const SavedTournaments = ({ finished = false }) => (
  <>
    {listedTournaments()
      .filter(({ isOver = false }) => isOver === finished)
      .map(({ code, isClass, names = [] }) => (
        <Button
          key={code}
          label={
            isClass ? t("home.class") : finished ? t("tournament.over") : t("tournament.return")
          }
          icon={isClass ? "people" : "trophy"}
          onPress={() => openLink({ code, watch: false, keys: [], tournament: true })}
        >
          <small translate={false}>{[code, ...names.map(shownName)].join(" · ")}</small>
        </Button>
      ))}
  </>
);

export const TournamentDoor = () => (
  <>
    <Button label={t("tournament.door")} icon="trophy" onPress={() => openTournament(null)} />
    <SavedTournaments finished />
  </>
);
