// A view names keys by their ids. Few visits need to know their own, so the hash comes on demand.

import { signal } from "@preact/signals";

import { whenLoaded } from "../state/on-demand.js";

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
