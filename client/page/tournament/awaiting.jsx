// A device whose key opens no place, until the organiser says that it does.

import { useEffect } from "preact/hooks";

import { Interlude } from "../home/interlude.jsx";
import { Refusal } from "../net/connection.js";
import { openTournament } from "../state/navigation.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { Stay } from "./stay.js";

/** @typedef {{code: string, secret: string}} Props */

// The server tells only those who have a place, so the key is tried now and then.
const TRY_EVERY_MS = 3000;
const MOST_TRIES = 100;

/** Goes in by itself once the key works. @param {Props} props */
export function TryKey({ code, secret }) {
  const open = () => openTournament({ code, watch: false, keys: [secret] });
  useEffect(() => {
    const probe = new Stay();
    let timer = 0;
    /** @param {number} tries */
    function tryLater(tries) {
      if (probe.closed || tries === MOST_TRIES) return;
      timer = setTimeout(() => {
        probe
          .enter({ type: "resume_tournament", tournament: code, key: secret })
          .then(open, (error) => {
            if (!(error instanceof Refusal)) throw error;
            tryLater(tries + 1);
          });
      }, TRY_EVERY_MS);
    }
    tryLater(0);
    return () => (clearTimeout(timer), probe.close());
  }, [code, secret]);
  return <Button label={t("farewell.tryAgain")} icon="again" onPress={open} />;
}

/** @param {Props} props */
export const AwaitedPlace = ({ code, secret }) => (
  <Interlude heading={t("tournament.awaited")}>
    <p>{t("tournament.awaited.about")}</p>
    <TryKey code={code} secret={secret} />
    <Button
      label={t("tournament.awaited.skip")}
      onPress={() => openTournament({ code, watch: false, keys: [] })}
    />
  </Interlude>
);

/** Whether a personal link has yet to open its place in a tournament.
 * @param {Stay} stay @param {import("../protocol/links.js").RoomLink | null} link */
export const isAwaited = ({ view, key = "", isOrganiser }, link) =>
  view.format !== "class" &&
  !isOrganiser &&
  Boolean(link?.keys.length && !link.watch && !link.keys.includes(key));
