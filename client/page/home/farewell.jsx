// The screen after a room: why the stay is over, and the way back if there is one.

import { useEffect, useState } from "preact/hooks";

import { savedKeys } from "../device/saved-seats.js";
import { savedTournament } from "../device/saved-tournaments.js";
import { isErased } from "../net/connection.js";
import { connectToServer } from "../net/socket.js";
import { isCode, readLink } from "../protocol/links.js";
import { followAddress, visitRoom } from "../state/navigation.js";
import { whenLoaded } from "../state/on-demand.js";
import { Button } from "../ui/button.jsx";
import { HomeButton } from "../ui/home-button.jsx";
import { refusalText } from "../words/phrases.js";
import { hasMessage, t } from "../words/t.js";
import { Interlude } from "./interlude.jsx";

/** @import { Refusal } from "../net/connection.js" */
/** @import { Departure } from "../state/visit.js" */

/** A device that was cut off hears of the same ending as a refusal. @param {Refusal} refusal */
export function endingOf(refusal) {
  const { code, reason = "" } = refusal;
  if (isErased(refusal)) return "closed";
  if (code !== "seat_gone") return code;
  if (reason === "seat_left") return "left";
  return ["seat_removed", "key_dropped"].includes(reason) ? "removed" : "lost";
}

/** For a server that may have the wrong store. Mending that restarts it, so each new connection
 * asks whether it knows this device again. */
export function WayBack() {
  const { code = "" } = readLink(location.href) ?? {};
  const { organiserKey, playerKey } = savedTournament(code) ?? {};
  const [key = organiserKey ?? playerKey] = savedKeys(code);
  useEffect(() => {
    if (!key || !isCode(code)) return;
    const request = savedKeys(code).length
      ? /** @type {const} */ ({ type: "peek", room: code, key })
      : /** @type {const} */ ({ type: "resume_tournament", tournament: code, key });
    const connection = connectToServer({
      code: () => code,
      onOpen: () => void connection.request(request).then(followAddress, () => {}),
      onDrop() {},
      onMessage() {},
    });
    return () => connection.close();
  }, [code, key]);
  if (!key) return null;
  return (
    <>
      <p>{t("farewell.keyKept")}</p>
      <Button label={t("farewell.tryAgain")} icon="again" onPress={followAddress} />
    </>
  );
}

/** @param {{departure: Departure}} props */
function UndoLeave({ departure: { code, seat, keys } }) {
  const [key, setKey] = useState(/** @type {string | undefined} */ (undefined));
  useEffect(() => {
    whenLoaded(import("../engine/hash.js"), ({ sha256Hex }) => {
      // A key on trial gives up only itself, unless it is the last, and that cannot be taken back.
      const idOf = (/** @type {string} */ own) => sha256Hex(`claim:${sha256Hex(own)}`).slice(0, 16);
      const full = keys.find((own) => seat.keys.some((k) => !k.trial && k.id === idOf(own)));
      setKey(full ?? (keys.length >= seat.keys.length ? keys.at(-1) : undefined));
    });
  }, []);
  if (!key) return null;
  const { name, face } = seat;
  const undo = () =>
    visitRoom((visit) =>
      visit.enter({ type: "join", room: code, name, face, key, undo_leave: true }),
    );
  return (
    <Button label={t("farewell.undo")} icon="again" look="second big" guarded onPress={undo} />
  );
}

/** @param {{refusal: Refusal, departure?: Departure}} props */
export function Farewell({ refusal, departure }) {
  const ending = endingOf(refusal);
  const id = `farewell.${ending}`;
  return (
    <Interlude heading={hasMessage(id) ? t(id) : t("farewell.other")}>
      <p>{hasMessage(id) ? t(`${id}.about`) : refusalText(refusal)}</p>
      {ending === "left" && departure && <UndoLeave departure={departure} />}
      {["lost", "expired", "no_such_room"].includes(ending) && <WayBack />}
      <HomeButton look="primary big" />
    </Interlude>
  );
}
