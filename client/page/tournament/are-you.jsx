// Asks whoever holds a shared tablet whether a place is theirs.

import { LanguageButton } from "../language/picker.jsx";
import { Avatar, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { faceOfEntrant } from "./people.js";

/** @typedef {{yes?: string, no?: string, onYes: () => unknown, onNo: () => unknown}} Answers */

/** @param {Answers} props */
export const YesOrNo = ({ yes = t("lesson.me"), no = t("lesson.notMe"), onYes, onNo }) => (
  <div class="me-or-not">
    <Button label={yes} icon="check" look="primary big" guarded onPress={onYes} />
    <Button label={no} icon="close" guarded onPress={onNo} />
  </div>
);

/** @param {Answers & {player: import("../protocol/types.js").Entrant}} props */
export const AreYou = ({ player, ...answers }) => (
  <div class="page lesson-child">
    <LanguageButton />
    <Avatar face={faceOfEntrant(player)} />
    <div class="paper stack">
      <h1>
        <Sentence text={t("lesson.areYou", { name: player.name })} people={[player]} />
      </h1>
      <YesOrNo {...answers} />
    </div>
  </div>
);
