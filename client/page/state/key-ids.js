// A view names keys by their ids. Few visits need to know their own, so the hash comes on demand.

import { signal } from "@preact/signals";

import { seatOf } from "../protocol/views.js";
import { whenLoaded } from "./on-demand.js";

const hash = signal(/** @type {((text: string) => string) | null} */ (null));
/** @type {Promise<unknown> | undefined} */
let loading;

export const loadKeyIds = () =>
  (loading ??= whenLoaded(import("../engine/hash.js"), ({ sha256Hex }) => {
    hash.value = sha256Hex;
  }));

/** Empty until the hash has arrived. Whatever was drawn from it is then drawn again.
 * @param {string[]} keys */
export function idsOf(keys) {
  const hex = hash.value;
  loadKeyIds();
  return hex ? keys.map((key) => hex(`claim:${hex(key)}`).slice(0, 16)) : [];
}

/** Whether this device holds that seat, and not just on trial.
 * @param {{view: import("../protocol/types.js").View, seats: number[], keys: string[]}} device
 * @param {number | null} seat */
export function holdsFully(device, seat) {
  if (seat === null || !device.seats.includes(seat)) return false;
  const keys = seatOf(device.view.room, seat)?.keys ?? [];
  if (!keys.some(({ trial }) => trial)) return true;
  // The first of our keys to a seat is the one that speaks for it.
  const [own] = idsOf(device.keys).flatMap((id) => keys.filter((key) => key.id === id));
  return own?.trial === false;
}
