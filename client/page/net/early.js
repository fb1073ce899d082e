// What boot.js has begun, for the page's script to take over. The two are bundled apart, so they
// share nothing but the window.

/** @typedef {{socket?: WebSocket, seatsCopy?: Promise<string>}} Early */

/** @returns {Early} */
export const early = () => /** @type {{wartableEarly?: Early}} */ (self.wartableEarly ??= {});

/** @template {keyof Early} Name @param {Name} name */
export function takeEarly(name) {
  const begun = early()[name];
  delete early()[name];
  return begun;
}
