import { Avatar, Icon, Name } from "../ui/art.jsx";
import { t } from "../words/t.js";
import { faceOfEntrant, WALTER } from "./people.js";

/** A face and a name. With no player it is Walter, or someone who has left.
 * @param {{player?: import("./people.js").Someone, hasLeft?: boolean}} props */
export const Person = ({ player, hasLeft }) =>
  hasLeft ? (
    <>
      <span class="avatar departed">
        <Icon name="door" />
      </span>
      <span class="name">
        <bdi>{t("tournament.someoneWhoLeft")}</bdi>
      </span>
    </>
  ) : (
    <>
      <Avatar face={player ? faceOfEntrant(player) : WALTER} />
      <Name name={player?.name ?? "Walter"} />
    </>
  );
