// What the page says about having no network, and about being installed.

import { isOnline } from "../device/network.js";
import { state } from "../state/state.js";
import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { installOffer, isKept } from "./prepare.js";

/** A shared link, or an address at home, can change while the device's own network is well. */
export const lostAdvice = () =>
  isOnline.value ? t("offline.linkMayHaveChanged") : t("entering.lost.about");

export const NoNetworkNote = () =>
  state.isServerLost.value && (
    <p class="note" role="status">
      {isOnline.value ? t("offline.serverGone") : t("offline.noNetwork")}
    </p>
  );

/** In place of an invitation. */
export const OnlyHereNote = () => (
  <p class="with-icon">
    <Icon name="phone" />
    {t("offline.onlyHere")}
  </p>
);

export function Install() {
  const offer = installOffer.value;
  // Safari on a phone makes no offer, and alone has this property.
  const isByHand = Reflect.get(navigator, "standalone") === false;
  function install() {
    offer?.prompt();
    installOffer.value = null;
  }
  return (
    <>
      {isKept.value && <p class="aside">{t("offline.kept")}</p>}
      {!isSecureContext && <p class="aside">{t("offline.notKept")}</p>}
      {offer && <Button label={t("offline.install")} icon="download" onPress={install} />}
      {isByHand && <p class="aside">{t("offline.installByHand")}</p>}
    </>
  );
}
