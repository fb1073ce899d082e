// Watching a past game again.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { useAwake } from "../device/wake-lock.js";
import { verdictOf } from "../results/outcome.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { Projection } from "./projection.js";

/** It gives way when a game is dealt, so that nobody is kept waiting.
 * @param {{visit: import("../state/visit.js").Visit, retelling: import("./retelling.js").Retelling}} props */
export function Rerun({ visit, retelling }) {
  const { room } = visit.view;
  const { ending } = retelling;
  const felt = useRef(/** @type {HTMLDivElement | null} */ (null));
  const projection = useMemo(() => new Projection(retelling, room), [retelling]);
  useLayoutEffect(() => {
    felt.current?.replaceChildren(projection.table.node);
    projection.play();
    return () => projection.close();
  }, [projection]);

  const picture = projection.picture.value;
  const isOver = projection.isOver.value;
  const isRunning = !isOver && !projection.isPaused.value;
  useAwake(isRunning);
  const number = Math.min((picture?.game.battle ?? 0) + 1, ending.battle);
  const resume = isOver ? t("history.fromStart") : t("history.play");
  return (
    <Dialog
      title={t("history.game", { number: ending.number })}
      look="rerun"
      applies={room.phase !== "playing"}
    >
      <div class="headline">
        <p class="status">
          <Sentence
            text={isOver ? verdictOf(ending) : (picture?.caption ?? "")}
            people={ending.players}
          />
        </p>
        <p class="facts">{t("table.battleOf", { number, limit: ending.battle })}</p>
      </div>
      <div ref={felt} class="felt" />
      <div class="row">
        <Button
          label={isRunning ? t("history.pause") : resume}
          icon={isRunning ? "pause" : "play"}
          look="primary"
          onPress={() => (isRunning ? projection.pause() : projection.play())}
        />
        <Button
          label={t("history.speed", { times: projection.speed.value })}
          icon="forward"
          repeatable
          onPress={() => projection.changeSpeed()}
        />
      </div>
    </Dialog>
  );
}
