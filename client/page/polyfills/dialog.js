// @provides api.HTMLDialogElement

import polyfill from "dialog-polyfill";

/** The library equips one element at a time, so each is handed to it as it first opens.
 * @param {HTMLDialogElement} dialog */
function equip(dialog) {
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  polyfill.registerDialog(dialog);
  const close = dialog.close;
  // A real dialog can be closed twice, and gives the focus back.
  dialog.close = () => {
    if (!dialog.open) return;
    close.call(dialog);
    opener?.focus?.();
  };
}

if (!window.HTMLDialogElement) {
  // Firefox 68 makes it an unknown element, and Safari 12 a plain one.
  const prototype = Object.getPrototypeOf(document.createElement("dialog"));
  prototype.showModal = function () {
    // The library takes an inherited `showModal` for the browser's own, and warns.
    const dialog = /** @type {any} */ (this);
    dialog.showModal = undefined;
    equip(dialog);
    dialog.showModal();
  };
}
