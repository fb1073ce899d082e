// The code, QR code and link by which others find a room.

import { useRef } from "preact/hooks";

import { OnlyHereNote } from "../offline/notes.jsx";
import { isLocalCode, roomQuery } from "../protocol/links.js";
import { openDialog } from "../state/dialogs.js";
import { toast } from "../state/notices.js";
import { whenLoaded } from "../state/on-demand.js";
import { ownPage, sharedPage } from "../state/server.js";
import { state } from "../state/state.js";
import { Drawing } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { useLoaded } from "../ui/hooks.js";
import { language, t } from "../words/t.js";

const HOST_COMMAND = "wartable-server --host 0.0.0.0";

/** For the preview in a chat, whose crawler has no language. Whoever opens the link keeps theirs. */
const previewLanguage = () => (language() === "en" ? "" : `&lang=${language()}`);

/** @param {{link: string, label: string}} props */
function QrCode({ link, label }) {
  const art = useLoaded(
    async () => (await whenLoaded(import("./qr.js"), ({ qrArt }) => qrArt(link))) ?? null,
    [link],
  );
  if (art === null) return null;
  return (
    <div class="qr" role="img" aria-label={label}>
      {art && <Drawing art={art} />}
    </div>
  );
}

/** @param {{link: string}} props */
function LinkBox({ link }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const select = () => input.current?.select();
  async function copy() {
    select();
    // Plain http has no clipboard API, but the old way still works there.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    toast(copied || document.execCommand("copy") ? t("invite.copied") : t("invite.copyByHand"));
  }
  return (
    <div class="link-box">
      <input
        ref={input}
        readonly
        dir="ltr"
        translate={false}
        value={link}
        aria-label={t("invite.link")}
        onFocus={select}
      />
      <Button label={t("invite.copy")} onPress={copy} />
    </div>
  );
}

const UnreachableNote = () => (
  <p class="note">
    {t("invite.onlyThisMachine")}{" "}
    <code dir="ltr" translate={false}>
      {HOST_COMMAND}
    </code>
  </p>
);

/** @param {{tail: string, label?: string, shareText?: string}} props `tail` follows the page's address. Only a link with a `shareText` is meant for others. */
export function LinkToScan({ tail, label = t("settings.handOverScan"), shareText }) {
  const info = state.info.value;
  const page = info ? sharedPage(info) : ownPage();
  const link = (page ?? ownPage()) + tail;
  return (
    <>
      {page ? <QrCode link={link} label={label} /> : <UnreachableNote />}
      <LinkBox link={link} />
      {shareText && "share" in navigator && (
        <Button
          label={t("invite.share")}
          icon="share"
          look="primary"
          onPress={() => share(link + previewLanguage(), shareText)}
        />
      )}
    </>
  );
}

/** @param {{link: string}} props */
const ShareByHand = ({ link }) => (
  <Dialog title={t("invite.share")}>
    <QrCode link={link} label={t("invite.scan")} />
    <LinkBox link={link} />
  </Dialog>
);

/** @param {string} link @param {string} [text] */
async function share(link, text = t("invite.shareText")) {
  try {
    await navigator.share({ text, url: link });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) openDialog(ShareByHand, { link });
  }
}

/** @param {{code: string, query?: string, label?: string}} props */
export function Invitation({ code, query = roomQuery(code), label = t("invite.code") }) {
  const info = state.info.value;
  const page = info && sharedPage(info);
  if (isLocalCode(code)) return <OnlyHereNote />;
  return (
    <div class="invite">
      <div class="invite-details">
        <p class="eyebrow">{label}</p>
        <p class="code" dir="ltr" translate={false}>
          <span class="tiles" aria-hidden="true">
            {[...code].map((letter) => (
              <span>{letter}</span>
            ))}
          </span>
          <span class="unseen">{[...code].join(" ")}</span>
        </p>
        {info && !page && <UnreachableNote />}
        {page && (
          <>
            <p class="address" dir="ltr" translate={false}>
              {page.replace(/^https?:\/\/|\/$/g, "")}
            </p>
            <Button
              label={t("invite.share")}
              icon="share"
              onPress={() => share(page + query + previewLanguage())}
            />
          </>
        )}
      </div>
      {page && <QrCode link={page + query} label={t("invite.scan")} />}
    </div>
  );
}
