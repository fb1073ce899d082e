// Using a module that is fetched on demand, and what to do when it does not arrive.

import { isServerReachable } from "../net/api.js";
import { Refusal } from "../net/connection.js";
import { report } from "./notices.js";

/**
 * Runs what a button asked for from a module that is fetched on demand.
 * @template Module @param {Promise<Module>} loading @param {(module: Module) => unknown} use
 */
export const whenLoaded = (loading, use) => loading.then(use, reloadIfReachable).catch(report);

/** Browsers never fetch a module again once it has failed, and an upgrade takes the old ones away.
 * A reload costs nobody their seat. */
async function reloadIfReachable() {
  if (!(await isServerReachable())) throw new Refusal("offline");
  location.reload();
}
