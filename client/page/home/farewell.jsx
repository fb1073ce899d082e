// The screen after a room: why the stay is over, and the way back if there is one.

import { useEffect } from "preact/hooks";

import { savedKeys } from "../device/saved-seats.js";
import { savedTournament } from "../device/saved-tournaments.js";
import { isErased } from "../net/connection.js";
import { connectToServer } from "../net/socket.js";
import { isCode, readLink } from "../protocol/links.js";
import { followAddress } from "../state/navigation.js";
import { Button } from "../ui/button.jsx";
import { HomeButton } from "../ui/home-button.jsx";
import { refusalText } from "../words/phrases.js";
import { hasMessage, t } from "../words/t.js";
import { Interlude } from "./interlude.jsx";

/** @import { Refusal } from "../net/connection.js" */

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
  return (
    <>
      {key && <p>{t("farewell.keyKept")}</p>}
      <Button label={t("farewell.tryAgain")} icon="again" onPress={followAddress} />
    </>
  );
}

/** @param {{refusal: Refusal}} props */
export function Farewell({ refusal }) {
  const ending = endingOf(refusal);
  const id = `farewell.${ending}`;
  return (
    <Interlude heading={hasMessage(id) ? t(id) : t("farewell.other")}>
      <p>
        {hasMessage(id) ? t(`${id}.about`, { word: refusal.reason || "…" }) : refusalText(refusal)}
      </p>
      {["lost", "expired", "no_such_room"].includes(ending) && <WayBack />}
      <HomeButton look="primary big" />
    </Interlude>
  );
}
