// @provides api.ResizeObserver
// @provides api.Element.replaceChildren
// @provides api.EventTarget.addEventListener.options_parameter.options_signal_parameter

import { ResizeObserver } from "@juggle/resize-observer";

window.ResizeObserver ??= ResizeObserver;

Element.prototype.replaceChildren ??= /** @this {Element} */ function (...children) {
  this.textContent = "";
  this.append(...children);
};

function listenersTakeASignal() {
  let isRead = false;
  const options = Object.defineProperty({}, "signal", { get: () => void (isRead = true) });
  document.createElement("i").addEventListener("click", () => {}, options);
  return isRead;
}

if (!listenersTakeASignal()) {
  const add = EventTarget.prototype.addEventListener;
  /** @param {string} type @param {EventListener} listener @param {AddEventListenerOptions | boolean} [options] */
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    // A bare `addEventListener(…)` has no `this`.
    const target = this ?? window;
    const signal = typeof options === "object" ? options?.signal : undefined;
    if (signal?.aborted) return;
    add.call(target, type, listener, options);
    signal?.addEventListener("abort", () => target.removeEventListener(type, listener, options));
  };
}
