// The ways into a tournament. Each rejects with a Refusal if there is no way in.

import { randomToken } from "../device/random.js";
import { savedLesson } from "../device/saved-lesson.js";
import { forgetTournament, savedTournament, saveTournament } from "../device/saved-tournaments.js";
import { codeOf, isErased, Refusal } from "../net/connection.js";
import { GAMES } from "../protocol/games.js";
import { roomQuery, tournamentQuery } from "../protocol/links.js";
import { openLink, setAddress } from "../state/navigation.js";
import { report } from "../state/notices.js";
import { restoreSeats } from "../state/seats-backup.js";
import { takeOwnKey } from "./own-key.js";

/** @import { RoomLink } from "../protocol/links.js" */
/** @import { Stay } from "./stay.js" */

const NEW_TOURNAMENT = /** @type {const} */ ({ format: "rounds", settings: { given_names: true } });
const NEW_CLASS = /** @type {const} */ ({ format: "class", rules: GAMES.sums.rules });

/** @param {Stay} stay @param {boolean} [isClass] */
export async function organise(stay, isClass) {
  const plan = isClass ? NEW_CLASS : NEW_TOURNAMENT;
  await stay.enter({ type: "create_tournament", key: randomToken(), ...plan });
  setAddress(tournamentQuery(stay.view.code));
}

/** @param {Stay} stay @param {string} tournament @param {string} key @returns {Promise<boolean>} */
const resume = (stay, tournament, key) =>
  stay.enter({ type: "resume_tournament", tournament, key }).then(
    () => true,
    (error) => (codeOf(error) === "seat_gone" ? false : Promise.reject(error)),
  );

/**
 * Goes back to this device's place. With none, joins if a name is given, and else looks on.
 * @param {Stay} stay @param {RoomLink} link @param {string} [name]
 */
async function takePlace(stay, { code, watch, keys, cutShort }, name) {
  await restoreSeats();
  const { organiserKey, playerKey, linkKey } = savedTournament(code) ?? {};
  const saved = [organiserKey, playerKey, linkKey, savedLesson(code)?.key];
  const candidates = watch ? [] : new Set([...keys, ...saved]);
  for (const key of candidates) {
    if (!key) continue;
    if (await resume(stay, code, key)) return takeOwnKey(stay, organiserKey).catch(report);
    // It was signed out from elsewhere, unless the server has the wrong store.
    if (key === organiserKey) saveTournament(code, { isListed: false, names: [] });
  }
  await stay.enter({ type: "watch_tournament", tournament: code });
  // In a tournament, the screen waits for the organiser to confirm the link.
  if (keys.length && stay.view.format !== "class") return;
  // Whoever came for their own place must not be made a second player.
  if (keys.length || cutShort) report(new Refusal("bad_seat_link"));
  else if (name && !watch && stay.view.format !== "class") await stay.join(name).catch(report);
}

/** @param {Stay} stay @param {RoomLink} link @param {string} [name] */
export async function enterTournament(stay, link, name) {
  if (link.keys.length) saveTournament(link.code, { linkKey: link.keys[0] });
  // This also takes any key out of the address, where it could be shared by mistake.
  setAddress(link.watch ? roomQuery(link.code, true) : tournamentQuery(link.code));
  try {
    await takePlace(stay, link, name);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "no_such_room") throw error;
    if (error.reason === "is_room") return openLink({ ...link, tournament: false });
    if (isErased(error)) forgetTournament(link.code);
    // The server may have the wrong store, so the keys are kept.
    else if (savedTournament(link.code)) saveTournament(link.code, { isListed: false, names: [] });
    throw error;
  }
}
