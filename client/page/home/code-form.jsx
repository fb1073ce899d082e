import { useRef, useState } from "preact/hooks";

import { readGameLink } from "../protocol/game-links.js";
import { readCodeOrLink } from "../protocol/links.js";
import { openGameLink } from "../state/linked-game.js";
import { openLink } from "../state/navigation.js";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";

export function CodeForm() {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [isWrong, setWrong] = useState(false);

  /** @param {boolean} watch */
  function enter(watch) {
    const text = input.current?.value ?? "";
    const link = readCodeOrLink(text);
    if (link) return openLink({ ...link, watch }, { sitsDown: true, tapped: true });
    const game = readGameLink(text);
    if (game) return openGameLink(game);
    setWrong(true);
    input.current?.focus();
  }

  return (
    <form class="code-form">
      <label class="field">
        <span>{t("home.codeLabel")}</span>
        <input
          ref={input}
          class="code-input"
          placeholder={t("home.codeHint")}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
          onInput={() => setWrong(false)}
        />
      </label>
      <Button type="submit" label={t("home.join")} onPress={() => enter(false)} />
      <Button label={t("home.watch")} onPress={() => enter(true)} />
      <p class="problem" role="alert">
        {isWrong && t("home.badCode")}
      </p>
    </form>
  );
}
