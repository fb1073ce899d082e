// The code, QR code and link by which others find a room.

import { fetchInfo } from "../net/api.js";
import { roomQuery, sharedPage } from "../state/links.js";
import { words } from "../words.js";
import { openDialog } from "./dialog.js";
import { button, element, unseen } from "./dom.js";
import { toast } from "./notices.js";

const RETRY_MS = 3000;

/** @param {string} link @param {string} label */
export function qrPicture(link, label) {
  const frame = element("div", { class: "qr", role: "img", "aria-label": label });
  import("./qr.js").then(
    ({ qrCode }) => frame.append(qrCode(link)),
    () => frame.remove(),
  );
  return frame;
}

/** @param {string} link */
export function linkBox(link) {
  const input = element("input", {
    readonly: true,
    value: link,
    "aria-label": words.lobby.link,
    onfocus: () => input.select(),
  });
  const copy = async () => {
    input.select();
    // Plain http has no clipboard API, but the old way still works there.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    toast(copied || document.execCommand("copy") ? words.lobby.copied : words.lobby.copyByHand);
  };
  return element("div", "link-box", input, button(words.lobby.copy, copy));
}

export const unreachableNote = () =>
  element(
    "p",
    "note",
    words.lobby.onlyThisMachine,
    " ",
    element("code", {}, words.lobby.hostCommand),
  );

/** @param {string} link */
async function share(link) {
  try {
    await navigator.share({ text: words.lobby.shareText, url: link });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) openDialog(words.lobby.share, qrPicture(link, words.lobby.scan), linkBox(link));
  }
}

/** @param {string} code */
export function invitation(code) {
  const tiles = [...code].map((letter) => element("span", {}, letter));
  const details = element(
    "div",
    "invite-details",
    element("p", "eyebrow", words.lobby.code),
    element(
      "p",
      "code",
      element("span", { class: "tiles", "aria-hidden": "true" }, ...tiles),
      unseen(words.spelled(code)),
    ),
  );
  const node = element("div", "invite", details);
  /** @param {import("../net/protocol.js").Info} info */
  const addLink = (info) => {
    const page = sharedPage(info);
    if (!page) return details.append(unreachableNote());
    const link = page + roomQuery(code);
    details.append(
      element("p", "address", page.replace(/^https?:\/\/|\/$/g, "")),
      button(words.lobby.share, () => share(link), { icon: "share" }),
    );
    node.append(qrPicture(link, words.lobby.scan));
  };
  const load = () =>
    void fetchInfo().then(addLink, () => node.isConnected && setTimeout(load, RETRY_MS));
  load();
  return node;
}
