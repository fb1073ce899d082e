// @provides api.HTMLDialogElement

// @ts-expect-error Its types describe another kind of export.
import polyfill from "dialog-polyfill";

/** The library equips one element at a time, so each is handed to it as it first opens.
 * @this {HTMLDialogElement} */
function showModal() {
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  polyfill.registerDialog(this);
  const close = this.close;
  // A real dialog can be closed twice, and gives the focus back.
  this.close = () => {
    if (!this.open) return;
    close.call(this);
    opener?.focus?.();
  };
  this.showModal();
}

if (!window.HTMLDialogElement) {
  // Firefox 68 makes it an unknown element, and Safari 12 a plain one.
  const prototype = Object.getPrototypeOf(document.createElement("dialog"));
  prototype.showModal = function () {
    // The library takes an inherited `showModal` for the browser's own, and warns.
    this.showModal = undefined;
    showModal.call(this);
  };
}
