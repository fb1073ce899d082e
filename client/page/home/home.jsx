import { ownPerson, prefer } from "../device/preferences.js";
import { LanguageButton } from "../language/picker.jsx";
import { NoNetworkNote } from "../offline/notes.jsx";
import { RulesButton } from "../rules/rules-button.jsx";
import { SettingsButton } from "../settings/settings-button.jsx";
import { openEmptyRoom } from "../state/arrival.js";
import { visitRoom } from "../state/navigation.js";
import { playFriendsAnywhere, playWalterAnywhere } from "../state/on-device.js";
import { Avatar } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { PersonField } from "../ui/person-form.jsx";
import { t } from "../words/t.js";
import { CodeForm } from "./code-form.jsx";
import { Logo } from "./logo.jsx";
import { SavedTournaments, TournamentDoor } from "./tournament-door.jsx";
import { UsualGame } from "./usual-game.jsx";
import { YourTables } from "./your-tables.jsx";

/** @param {{isMissed?: boolean}} props A child who has tapped out of a game needs the way back first. */
export function Home({ isMissed }) {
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
        {isMissed && <YourTables />}
        <Button
          label={t("home.playWalter")}
          icon="play"
          look="primary big"
          onPress={() => playWalterAnywhere()}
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
        <UsualGame />
        <SavedTournaments />
        {!isMissed && <YourTables />}
        <div class="paper stack">
          <PersonField label={t("common.yourName")} person={ownPerson()} onChange={prefer} />
          <CodeForm />
        </div>
        <div class="row side-doors">
          <Button
            label={t("home.startOnTv")}
            icon="screen"
            onPress={() => visitRoom(openEmptyRoom, { cameToWatch: true })}
          />
          <TournamentDoor />
        </div>
      </div>
    </div>
  );
}
