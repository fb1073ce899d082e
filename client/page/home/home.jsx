import { ownName, prefer, preferences, preferGame } from "../device/preferences.js";
import { latelyFinishedRooms, unfinishedRooms } from "../device/saved-seats.js";
import { LanguageButton } from "../language/picker.jsx";
import { NoNetworkNote } from "../offline/notes.jsx";
import { withDefaults } from "../rules/choices.js";
import { RulesButton } from "../rules/rules-button.jsx";
import { describeRules, LengthChoice } from "../rules/summary.jsx";
import { SettingsButton } from "../settings/settings-button.jsx";
import { playFriendsAnywhere, playWalterAnywhere } from "../state/on-device.js";
import { Avatar } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { NameField } from "../ui/name-form.jsx";
import { t } from "../words/t.js";
import { CodeForm } from "./code-form.jsx";
import { Logo } from "./logo.jsx";
import { SavedGames } from "./saved-games.jsx";
import { SavedTournaments, TournamentDoor } from "./tournament-door.jsx";

export function Home() {
  const { rules } = withDefaults(preferences.value);
  return (
    <div class="page home">
      <div class="bar">
        <RulesButton />
        <LanguageButton />
        <SettingsButton />
      </div>
      <div class="hero">
        <Logo />
        <p class="tagline">{t("home.tagline")}</p>
      </div>
      <div class="stack doors">
        <Button
          label={t("home.playWalter")}
          icon="play"
          look="primary big"
          onPress={playWalterAnywhere}
        >
          <Avatar face={{ seat: 5, walter: true }} />
        </Button>
        <Button label={t("home.playFriends")} look="second big" onPress={playFriendsAnywhere}>
          <span class="faces">
            {[0, 1, 2].map((seat) => (
              <Avatar face={{ seat }} />
            ))}
          </span>
        </Button>
        <NoNetworkNote />
        <div class="next-game">
          <LengthChoice rules={rules} change={preferGame} />
          <p>{describeRules(rules)}</p>
        </div>
        <SavedTournaments />
        <SavedGames heading={t("home.unfinished")} rooms={unfinishedRooms()} />
        <div class="paper stack">
          <NameField
            label={t("common.yourName")}
            suggestion={ownName()}
            onName={(name) => prefer({ name })}
          />
          <CodeForm />
        </div>
        <TournamentDoor />
        <SavedGames heading={t("home.finished")} rooms={latelyFinishedRooms()} />
      </div>
    </div>
  );
}
