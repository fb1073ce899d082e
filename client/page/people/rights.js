// What the server would let this device do, so that no button is offered only to be refused.

import { isLocalCode } from "../protocol/links.js";
import { isFull, seatOf } from "../protocol/views.js";
import { holdsFully } from "../state/key-ids.js";

/** @import { Key, Seat, Waiter } from "../protocol/types.js" */
/** @typedef {Pick<import("../state/visit.js").Visit, "view" | "seats" | "keys" | "isHost">} Device */

/** A table on the device has no links, and nobody to keep out.
 * @param {Device} device */
export const isOnServer = ({ view }) => !isLocalCode(view.room.code);

/** @param {Device} device */
export const isOwner = (device) => holdsFully(device, device.view.room.owner);

/** For what takes more than one device. @param {Device} device */
export const ownsOnServer = (device) => isOnServer(device) && isOwner(device);

/** The seat in whose name this device may let others in, if it has one. @param {Device} device */
export function regularSeat(device) {
  const { room } = device.view;
  return isOwner(device)
    ? (room.owner ?? undefined)
    : device.seats.find((seat) => seatOf(room, seat)?.regular && holdsFully(device, seat));
}

/** @param {Device} device */
export const isRegular = (device) => regularSeat(device) !== undefined;

/** @param {Device} device @param {Seat} sitter */
export const mayRename = (device, { seat, walter }) =>
  device.seats.includes(seat) || (isOwner(device) && !walter);

/** @param {Device} device @param {Seat} sitter */
export function mayRemove(device, { seat, walter, total, regular, connected }) {
  const { host, owner, absent_owner } = device.view.room;
  if (!device.isHost || [owner, absent_owner].includes(seat)) return false;
  return isOwner(device) || (seat !== host && (walter ? !total : connected && !regular));
}

/** @param {Device} device @param {Waiter} waiter */
export const mayTurnAway = (device, { admitted }) => (admitted ? device.isHost : isRegular(device));

/** @param {Device} device */
export function mayAddPerson(device) {
  const { room } = device.view;
  return ownsOnServer(device) && room.phase !== "playing" && !isFull(room);
}

/** @param {Device} device @param {Seat} sitter @param {Key} key */
export const mayPutOut = (device, { seat, keys }, { trial }) =>
  keys.length > 1 &&
  (holdsFully(device, seat) ||
    (trial ? isRegular(device) : isOwner(device) && seat !== device.view.room.absent_owner));

/** @param {Device} device @param {Seat} sitter */
export const mayUndoClaim = (device, sitter) =>
  sitter.claimed &&
  !device.seats.includes(sitter.seat) &&
  mayPutOut(device, sitter, sitter.keys[sitter.keys.length - 1]);

/** A party's wins are the host's to clear, and the all-time score is the owner's.
 * @param {Device} device */
export function clearableScores(device) {
  const { phase, played, settings, seats } = device.view.room;
  const isFree = device.isHost && phase !== "playing";
  return {
    party: isFree && Boolean(settings.first_to) && played > 0,
    total: isFree && isOwner(device) && seats.some(({ total }) => total > 0),
  };
}
