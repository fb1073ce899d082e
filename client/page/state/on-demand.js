// Using a module that is fetched on demand, and what to do when it does not arrive.

import { mendFiles } from "../loading/mend.js";
import { fetchInfo, isServerReachable } from "../net/api.js";
import { Refusal } from "../net/connection.js";
import { report } from "./notices.js";
import { asPressOf, presses, renew, runningVersion } from "./renewal.js";

/**
 * Runs what a button asked for from a module that is fetched on demand. If the page has to be
 * renewed for that, the new page presses the button again.
 * @template Module, Result @param {Promise<Module>} loading @param {(module: Module) => Result} use
 */
export function whenLoaded(loading, use) {
  const pressed = presses.running;
  if (pressed) presses.waiting = pressed;
  const stopWaiting = () => presses.waiting === pressed && (presses.waiting = "");
  return loading
    .then(
      (module) => (stopWaiting(), asPressOf(pressed, () => use(module))),
      () => recover().finally(stopWaiting),
    )
    .catch(report);
}

/** An upgrade takes the old modules away, and browsers never fetch one again once it has failed.
 * A reload costs nobody their seat. */
async function recover() {
  if (!(await isServerReachable())) throw new Refusal("offline");
  const { page } = await fetchInfo();
  const wouldHelp = page !== runningVersion() || (await mendFiles());
  if (!wouldHelp || !renew(page, true)) throw new Refusal("not_arrived");
}
