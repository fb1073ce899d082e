// Each of an organiser's devices has a key of its own, so that signing one out stops no other, and
// no printed sheet.

import { randomToken } from "../device/random.js";
import { savedTournament, saveTournament } from "../device/saved-tournaments.js";
import { codeOf, Refusal } from "../net/connection.js";
import { idsOf, loadKeyIds } from "../state/key-ids.js";

/** @import { Stay } from "./stay.js" */

/** @param {Stay} stay @param {string} [key] */
export const opens = (stay, key) =>
  Boolean(key) && stay.view.keys.some(({ id }) => id === idsOf([key ?? ""])[0]);

/** Whether this device still uses the key of the link that it came by. @param {Stay} stay */
export const isKeyBorrowed = (stay) => stay.key === savedTournament(stay.view.code)?.linkKey;

/** @param {Stay} stay */
export async function addKey(stay) {
  const key = randomToken();
  await stay.ask({ type: "add_organiser", key }).catch((error) => {
    throw codeOf(error) === "too_many_keys" ? new Refusal("organiser_keys_full") : error;
  });
  return key;
}

/** @param {Stay} stay @param {string} [former] The key that this device had before the link's. */
export async function takeOwnKey(stay, former) {
  if (!stay.isOrganiser || !isKeyBorrowed(stay)) return;
  const { code } = stay.view;
  await loadKeyIds();
  const key = former && former !== stay.key && opens(stay, former) ? former : await addKey(stay);
  await stay.enter({ type: "resume_tournament", tournament: code, key });
  saveTournament(code, { linkKey: undefined });
}

/** A borrowed key is only forgotten, since it belongs to a sheet or to another device.
 * @param {Stay} stay */
export async function signOut(stay) {
  await loadKeyIds();
  const [key_id] = idsOf([stay.key ?? ""]);
  if (!isKeyBorrowed(stay)) {
    await stay.ask({ type: "drop_organiser", key_id }).catch((error) => {
      // The server may say farewell before it answers.
      if (!stay.closed) throw error;
    });
  }
  if (!stay.closed) stay.end(new Refusal("signed_out"));
}
