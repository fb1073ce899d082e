import { WALTER_ART } from "../art/avatars.js";
import { Card, Drawing } from "../ui/art.jsx";
import { beatWidth } from "../words/phrases.js";
import { t } from "../words/t.js";

export const Mascot = () => (
  <span class="mascot">
    <Drawing art={WALTER_ART} />
  </span>
);

export const Logo = () => (
  <h1 class="logo">
    <span class="fan" aria-hidden="true" translate={false}>
      <Mascot />
      <Card card="KS" />
      <Card card="QH" />
      {t("cards.logo")
        .split(" ")
        .map((beat) => (
          <span class="card letter">
            <b style={{ "--length": beatWidth(beat) }}>{beat}</b>
          </span>
        ))}
    </span>
    <span class="unseen">{t("common.title")}</span>
  </h1>
);
