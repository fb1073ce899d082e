// The screen before a room, and the frame of those after one.

import { LanguageButton } from "../language/picker.jsx";
import { lostAdvice } from "../offline/notes.jsx";
import { Button } from "../ui/button.jsx";
import { HomeButton } from "../ui/home-button.jsx";
import { t } from "../words/t.js";
import { Mascot } from "./logo.jsx";

/** @param {{heading: string, look?: string, children: import("preact").ComponentChildren}} props */
export const Interlude = ({ heading, look = "", children }) => (
  <div class={`page interlude ${look}`}>
    <LanguageButton />
    <Mascot />
    <div class="paper stack" aria-live="polite">
      <h1 key={heading}>{heading}</h1>
      {children}
    </div>
  </div>
);

/** @param {{visit: {health: import("../net/session.js").Health}, instead?: () => unknown}} props */
export const Entering = ({ visit: { health }, instead }) => (
  <Interlude heading={t(`entering.${health}`)} look="entering">
    {health !== "ok" && <p>{health === "lost" ? lostAdvice() : t(`entering.${health}.about`)}</p>}
    {health !== "ok" && instead && (
      <Button label={t("offline.playHere")} icon="phone" look="primary" onPress={instead} />
    )}
    <HomeButton look="" />
  </Interlude>
);
