// The part that draws and reads sums, which ordinary War never fetches.

import { whenLoaded } from "../state/on-demand.js";

/** @type {typeof import("./sums.js") | undefined} */
export let sums;

export const loadSums = () => whenLoaded(import("./sums.js"), (part) => (sums = part));
