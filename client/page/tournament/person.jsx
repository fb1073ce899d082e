import { Avatar, Name } from "../ui/art.jsx";
import { faceOfEntrant, WALTER } from "./people.js";

/** A face and a name. @param {{player?: import("../protocol/types.js").Entrant}} props With no player, Walter. */
export const Person = ({ player }) => (
  <>
    <Avatar face={player ? faceOfEntrant(player) : WALTER} />
    <Name name={player?.name ?? "Walter"} />
  </>
);
