// The link that deals the chosen game against Walter, for whoever opens it.

import { LinkToScan } from "../invite/invitation.jsx";
import { gameQuery } from "../protocol/game-links.js";
import { gameOf } from "../protocol/games.js";
import { extrasOf, gameName } from "../rules/choices.js";
import { openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";

/** @import { LinkedGame } from "../protocol/game-links.js" */

/** @param {LinkedGame} props */
function GameLink({ rules, practice }) {
  const title = t("gallery.link.title", { game: gameName(gameOf(rules)) });
  const extras = [...extrasOf(rules), ...(practice ? [t("options.practice")] : [])];
  return (
    <Dialog title={title}>
      {extras.length > 0 && <b>{extras.join(" · ")}</b>}
      <p>{t("gallery.link.about")}</p>
      <LinkToScan
        tail={gameQuery({ rules, practice })}
        label={t("gallery.link.scan")}
        shareText={title}
      />
    </Dialog>
  );
}

/** @param {LinkedGame} props */
export const GameLinkButton = (props) => (
  <div class="row">
    <Button label={t("gallery.link")} icon="share" onPress={() => openDialog(GameLink, props)} />
  </div>
);
