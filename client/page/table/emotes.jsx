import { useEffect, useState } from "preact/hooks";

import { EMOTES } from "../art/icons.js";
import { faceOf, seatOf } from "../protocol/views.js";
import { closeDialogs, openDialog } from "../state/dialogs.js";
import { report } from "../state/notices.js";
import { Avatar, Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { shieldFinger } from "../ui/tap-guard.jsx";
import { t } from "../words/t.js";

/** @import { Visit } from "../state/visit.js" */

/** @param {{visit: Visit, seat: number, done: (click: MouseEvent) => void}} props */
function Faces({ visit, seat, done }) {
  /** @param {keyof typeof EMOTES} emote @param {MouseEvent} click */
  function send(emote, click) {
    shieldFinger(click);
    done(click);
    visit.ask({ type: "emote", emote }, seat).catch(report);
  }
  const emotes = /** @type {(keyof typeof EMOTES)[]} */ (Object.keys(EMOTES));
  return (
    <div class="emote-tray">
      {emotes.map((emote) => (
        <button
          type="button"
          aria-label={t(`table.emote.${emote}`)}
          onClick={(click) => send(emote, click)}
        >
          {EMOTES[emote]}
        </button>
      ))}
    </div>
  );
}

/** @param {{visit: Visit}} props */
function FacesForEach({ visit }) {
  const { room } = visit.view;
  return (
    <Dialog title={t("table.emote")}>
      {visit.seats.map((seat) => (
        <fieldset key={seat} class="emote-sender">
          <legend>
            <Avatar face={faceOf(room, seat)} />
            <Name name={seatOf(room, seat)?.name ?? ""} />
          </legend>
          <Faces visit={visit} seat={seat} done={closeDialogs} />
        </fieldset>
      ))}
    </Dialog>
  );
}

/** A button that opens a row of faces. There is no other way to talk. @param {{visit: Visit}} props */
export function EmotePicker({ visit }) {
  const [isOpen, setOpen] = useState(false);
  const isShared = visit.seats.length > 1;
  // The faces lie over the felt, and must not stay there for a child who has gone back to playing.
  useEffect(() => {
    const felt = document.querySelector(".felt");
    const close = () => setOpen(false);
    felt?.addEventListener("pointerdown", close);
    return () => felt?.removeEventListener("pointerdown", close);
  }, []);
  /** @param {MouseEvent} click */
  function done({ detail, target }) {
    const opener = /** @type {Element} */ (target).closest(".emote-picker")?.firstElementChild;
    if (!detail && opener instanceof HTMLElement) opener.focus();
    setOpen(false);
  }
  return (
    <div class="emote-picker" onKeyDown={({ key }) => key === "Escape" && setOpen(false)}>
      <Button
        label={t("table.emote")}
        icon="smile"
        look="round"
        expanded={isShared ? undefined : isOpen}
        onPress={() => (isShared ? openDialog(FacesForEach, { visit }) : setOpen(!isOpen))}
      />
      {isOpen && <Faces visit={visit} seat={visit.seats[0]} done={done} />}
    </div>
  );
}
