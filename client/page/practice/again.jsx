// The missed questions, once more. One that is missed again goes to the back of the line.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { say } from "../speech/speech.js";
import { announce } from "../state/notices.js";
import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { Attempt } from "./attempt.js";
import { ChoiceList } from "./choices.jsx";
import { Pad } from "./pad.jsx";
import { asksForTotal } from "./problem.js";
import { putRight } from "./tallies.js";

/** @import { Tally } from "./tallies.js" */

/** @param {Tally[]} tallies */
const missesOf = (tallies) =>
  tallies.flatMap((tally) =>
    (tally.missed ?? []).map((miss) => ({ ...miss, rules: tally.rules ?? {}, tally })),
  );

/** @param {{miss: ReturnType<typeof missesOf>[0], left: number, next: (isKnown: boolean) => void}} props */
function Retry({ miss, left, next }) {
  const attempt = useMemo(
    /** @returns {Attempt} */
    () => new Attempt(miss, (_, isRight) => isRight && next(!attempt.misses.value)),
    [],
  );
  const prompt = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  const isTyped = asksForTotal(miss.rules);
  useLayoutEffect(() => {
    announce(attempt.prompt);
    say(attempt.spokenCards);
    say(attempt.prompt);
    // After the dialog has opened, and put the focus on Close.
    queueMicrotask(() => prompt.current?.focus());
  }, []);
  return (
    <div class="retry">
      <p ref={prompt} class="prompt" tabIndex={-1} aria-live="polite">
        {attempt.prompt}
      </p>
      {isTyped ? <Pad attempt={attempt} /> : <ChoiceList attempt={attempt} />}
      {!isTyped && (
        <Button
          label={t("table.war")}
          icon={attempt.pointsTo(null) ? "hand" : "swords"}
          look="war-answer"
          guarded
          onPress={() => attempt.answer(null)}
        />
      )}
      <p class="left">{t("practice.again.left", { count: left })}</p>
    </div>
  );
}

/** @param {{tallies: Tally[]}} props */
export function Again({ tallies }) {
  const [{ line, turn }, setProgress] = useState({ line: missesOf(tallies), turn: 0 });
  const [miss, ...rest] = line;
  const close = useClose();

  /** @param {boolean} isKnown */
  function next(isKnown) {
    if (isKnown) putRight(miss.tally, miss.step);
    setProgress({ line: isKnown ? rest : [...rest, miss], turn: turn + 1 });
  }

  return (
    <Dialog title={t("practice.again.title")} look="steady">
      {miss ? (
        <Retry key={turn} miss={miss} left={line.length} next={next} />
      ) : (
        <div class="tally" ref={(node) => node?.querySelector("button")?.focus()}>
          <p class="stars" style={{ "--size": 3 }}>
            <Icon name="star" />
          </p>
          <h3>{t("practice.again.done")}</h3>
          <Button label={t("common.close")} look="primary" onPress={close} />
        </div>
      )}
    </Dialog>
  );
}
