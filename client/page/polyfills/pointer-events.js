// Safari 12 has only touch and mouse events. Each finger becomes a pointer of its own.
// @provides api.PointerEvent.pointerId
// @provides api.Element.pointerdown_event
// @provides api.Element.pointermove_event
// @provides api.Element.pointerup_event
// @provides api.Element.pointercancel_event

const OF_TOUCHES = {
  touchstart: "pointerdown",
  touchmove: "pointermove",
  touchend: "pointerup",
  touchcancel: "pointercancel",
};
const OF_THE_MOUSE = { mousedown: "pointerdown", mousemove: "pointermove", mouseup: "pointerup" };
// A tap is repeated as mouse events within this time.
const ECHO_MS = 1000;
const EARLY = { capture: true, passive: true };

let lastTouchMs = -Infinity;

/** @param {string} type @param {Touch | MouseEvent} source @param {number} pointerId */
function send(type, source, pointerId) {
  const { clientX, clientY, target } = source;
  const button = "button" in source ? source.button : 0;
  const event = new MouseEvent(type, { bubbles: true, clientX, clientY, button });
  // What the finger came down on may have been redrawn since.
  const receiver = target instanceof Node && target.isConnected ? target : document;
  receiver.dispatchEvent(Object.assign(event, { pointerId }));
}

/** A touch's events go on to its first target, even when that has left the page.
 * @param {TouchEvent} start */
function followFinger(start) {
  for (const type of Object.keys(OF_TOUCHES).slice(1))
    start.target?.addEventListener(type, /** @type {EventListener} */ (relayTouches), EARLY);
  relayTouches(start);
}

/** @type {WeakSet<Event>} */
const relayed = new WeakSet();

/** @param {TouchEvent} event */
function relayTouches(event) {
  if (relayed.has(event)) return;
  relayed.add(event);
  lastTouchMs = event.timeStamp;
  const type = OF_TOUCHES[/** @type {keyof OF_TOUCHES} */ (event.type)];
  for (const touch of Array.from(event.changedTouches)) send(type, touch, touch.identifier);
}

/** @param {MouseEvent} event */
function relayMouse(event) {
  if (event.timeStamp - lastTouchMs < ECHO_MS) return;
  send(OF_THE_MOUSE[/** @type {keyof OF_THE_MOUSE} */ (event.type)], event, -1);
}

if (!window.PointerEvent) {
  addEventListener("touchstart", followFinger, EARLY);
  for (const type of Object.keys(OF_THE_MOUSE))
    addEventListener(type, /** @type {EventListener} */ (relayMouse), EARLY);
}
