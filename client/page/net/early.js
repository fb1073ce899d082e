// What boot.js has begun, for the page's script to take over. The two are bundled apart, so they
// share nothing but the window.

/** @typedef {{socket?: WebSocket, seatsCopy?: Promise<string>}} Early */

export function early() {
  const shared = /** @type {{wartableEarly?: Early}} */ (self);
  return (shared.wartableEarly ??= {});
}

/** @template {keyof Early} Name @param {Name} name */
export function takeEarly(name) {
  const begun = early()[name];
  delete early()[name];
  return begun;
}
