// Removing someone and leaving, each with its way back.

import { seatOf } from "../protocol/views.js";
import { visitLocalRoom, visitRoom } from "../state/navigation.js";
import { toast } from "../state/notices.js";
import { t } from "../words/t.js";
import { holdsFully, idsOf, loadKeyIds } from "../state/key-ids.js";
import { isOnServer, isOwner } from "./rights.js";

/** @import { Visit } from "../state/visit.js" */

/** @param {Visit} visit @param {string} name */
export function offerToBringBack(visit, name, text = t("people.removed", { name })) {
  if (!isOwner(visit)) return;
  toast(text, async () => {
    const gone = visit.view.room.gone.filter((each) => each.name === name).at(-1);
    if (gone) await visit.ask({ type: "restore_seat", gone: gone.id });
  });
}

/** @param {Visit} visit @param {number} seat */
export async function remove(visit, seat, ban = false) {
  const sitter = seatOf(visit.view.room, seat);
  await visit.ask({ type: "remove", seat, ban });
  if (sitter && (!sitter.walter || sitter.total)) offerToBringBack(visit, sitter.name);
}

/** This device's keys to a seat, with their ids. @param {Visit} visit @param {number} seat */
export function ownKeys(visit, seat) {
  const held = seatOf(visit.view.room, seat)?.keys ?? [];
  return idsOf(visit.keys)
    .map((id, index) => ({ id, key: visit.keys[index] }))
    .filter(({ id }) => held.some((key) => key.id === id));
}

/** @param {Visit} visit @param {number} seat */
export async function leave(visit, seat) {
  await loadKeyIds();
  const { room } = visit.view;
  const [sitter, [own]] = [seatOf(room, seat), ownKeys(visit, seat)];
  const isWholeSeat = holdsFully(visit, seat) || sitter?.keys.length === 1;
  // The way to the first page clears every notice, so ours has to come after it.
  const gone =
    visit.seats.length === 1 &&
    new Promise((resolve) => visit.listen({ onClose: () => resolve(null) }));
  await visit.leave(seat);
  await gone;
  if (!sitter || !own || !isWholeSeat) return;
  const { name, face } = sitter;
  /** @param {Visit} stay */
  const comeBack = (stay) =>
    stay.enter({ type: "join", room: room.code, key: own.key, name, face, undo_leave: true });
  const visitAgain = isOnServer(visit) ? visitRoom : visitLocalRoom;
  toast(gone ? t("people.youLeft") : t("news.left", { names: [name], count: 1 }), () =>
    visit.closed ? visitAgain(comeBack) : comeBack(visit),
  );
}
