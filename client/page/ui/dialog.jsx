import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

import { closeDialog, closeDialogs } from "../state/dialogs.js";
import { state } from "../state/state.js";
import { t } from "../words/t.js";
import { Button } from "./button.jsx";
import { Toast } from "./notices.jsx";
import { shieldFinger, TapShield } from "./tap-guard.jsx";

/** @import { ComponentChildren } from "preact" */

/** The `next` of a dialog whose main button destroys something. */
export const CANCEL = ".row .button:not(.primary)";

const DialogId = createContext(0);

export const Dialogs = () =>
  state.dialogs.value.map(({ id, View, props }) => (
    <DialogId.Provider key={id} value={id}>
      <View {...props} />
    </DialogId.Provider>
  ));

/** A function that closes the dialog that is being drawn. */
export function useClose() {
  const id = useContext(DialogId);
  return () => closeDialog(id);
}

/** @param {{title: string, applies?: boolean, look?: string, tool?: ComponentChildren, next?: string, children: ComponentChildren}} props It closes itself once it no longer `applies`. A `tool` stands beside the title. `next` selects what gets the focus, if not its main control. */
export function Dialog({ title, applies = true, look = "", tool, next, children }) {
  const node = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const isOnTop = state.dialogs.value.at(-1)?.id === useContext(DialogId);
  const close = useClose();
  useLayoutEffect(() => {
    const dialog = node.current;
    dialog?.showModal();
    // Unlike removing it, this gives the focus back.
    return () => dialog?.close();
  }, []);
  useLayoutEffect(() => void (applies || close()), [applies]);

  /** @param {MouseEvent} event */
  function closeFromOutside(event) {
    if (event.target !== node.current) return;
    shieldFinger(event);
    close();
  }

  return (
    <dialog
      ref={node}
      class={`paper ${look}`}
      aria-label={title}
      data-next={next}
      onClose={close}
      onMouseDown={closeFromOutside}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        {tool}
        <Button label={t("common.close")} icon="close" look="round" onPress={close} />
      </div>
      <div class="dialog-body stack" tabIndex={0}>
        {children}
      </div>
      {/* An open dialog hides the rest of the page from everyone. */}
      {isOnTop && <Toast />}
      {isOnTop && <TapShield holds />}
    </dialog>
  );
}

/** Asks before something that cannot be undone.
 * @param {{action: string, act: () => unknown, applies?: boolean, children: ComponentChildren}} props */
export function Confirm({ action, act, applies, children }) {
  const agree = () => {
    closeDialogs();
    return act();
  };
  return (
    <Dialog title={action} applies={applies} next={CANCEL}>
      <p>{children}</p>
      <div class="row">
        <Button label={t("common.cancel")} onPress={useClose()} />
        <Button label={action} look="primary" onPress={agree} />
      </div>
    </Dialog>
  );
}
