// A tablet that passes from child to child. It keeps each one's place, and asks who is holding it.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { wallClockMs } from "../device/clock.js";
import { prefer } from "../device/preferences.js";
import { savedTournament, saveTournament } from "../device/saved-tournaments.js";
import { load, storeInTab } from "../device/storage.js";
import { openTournament } from "../state/navigation.js";
import { state } from "../state/state.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { Person } from "./person.jsx";
import { playersOf } from "./questions.js";

/** @import { Stay } from "./stay.js" */

// Kept in the tab, so that a reload does not ask, and opening the link afresh does.
const HOLDER = "holder";
const PUT_DOWN_MS = 5 * 60_000;

/** @param {string} code */
function isStillHeld(code) {
  const holder = load(HOLDER);
  return holder?.code === code && wallClockMs() - (holder.hiddenAt ?? wallClockMs()) < PUT_DOWN_MS;
}

/** @param {string} code */
const noteHeld = (code) =>
  storeInTab(HOLDER, { code, hiddenAt: document.hidden ? wallClockMs() : null });

/** @param {string} code @param {number} id @param {string} key */
function keepPlace(code, id, key) {
  const places = savedTournament(code)?.places ?? [];
  const others = places.filter((place) => place.id !== id && place.key !== key);
  saveTournament(code, { places: [...others, { id, key }] });
}

/** Leaves the place as it is, and shows the next child the way in. @param {Stay} stay */
export function passOn({ view: { code, settings } }) {
  saveTournament(code, { playerKey: undefined, linkKey: undefined });
  if (!settings.given_names) prefer({ name: "" });
  openTournament({ code, watch: false, keys: [] });
}

/**
 * @param {Stay} stay @param {import("../protocol/links.js").RoomLink | null} link
 * @returns {(() => void) | null} While the player may be someone else: how to say that they are not.
 */
export function useDoubt(stay, link) {
  const code = link?.code ?? "";
  const hadPlace = useMemo(() => Boolean(savedTournament(code)?.playerKey), [stay]);
  const [isSure, setSure] = useState(() => !hadPlace || isStillHeld(code));
  const applies = stay.hasEntered && stay.view.format !== "class" && stay.view.phase !== "over";
  const id = applies ? stay.me?.id : undefined;
  const { key } = stay;
  // Whoever comes through the door, or by a personal link, has said who they are.
  const hasSaid = applies && (!id || Boolean(key && link?.keys.includes(key)));
  useLayoutEffect(() => void (hasSaid && setSure(true)), [hasSaid]);
  useLayoutEffect(() => void (id && key && keepPlace(code, id, key)), [id, key]);
  useLayoutEffect(() => {
    if (!id || !isSure) return;
    noteHeld(code);
    const check = () => (document.hidden || isStillHeld(code) ? noteHeld(code) : setSure(false));
    document.addEventListener("visibilitychange", check);
    return () => {
      document.removeEventListener("visibilitychange", check);
      if (state.screen.peek().name !== "tournament") storeInTab(HOLDER, null);
    };
  }, [id, isSure]);
  return id && !isSure ? () => setSure(true) : null;
}

/** Those who have played on this device, each a tap from their place. @param {{stay: Stay}} props */
export function EarlierPlayers({ stay }) {
  const { code } = stay.view;
  const places = (savedTournament(code)?.places ?? []).flatMap(({ id, key }) =>
    playersOf(stay.view, [id]).map((player) => ({ player, key })),
  );
  if (!places.length) return null;
  return (
    <>
      <p>{t("tournament.beenHere")}</p>
      <ul class="roster">
        {places.map(({ player, key }) => (
          <li key={player.id}>
            <Button
              look="person"
              guarded
              onPress={() => stay.enter({ type: "resume_tournament", tournament: code, key })}
            >
              <Person player={player} />
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
