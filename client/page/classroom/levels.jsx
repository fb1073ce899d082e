// The game that a class plays, and the games of children who play another.

import { gameOf } from "../protocol/games.js";
import { gameName } from "../rules/choices.js";
import { Gallery } from "../settings/gallery.jsx";
import { useChoices } from "../settings/game-choices.js";
import { toast } from "../state/notices.js";
import { playersOf } from "../tournament/questions.js";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { t } from "../words/t.js";

/** @import { Entrant, Tournament, Values } from "../protocol/types.js" */
/** @typedef {{stay: import("../tournament/stay.js").Stay}} Props */

const SEATS = 2;

/** @param {Tournament} view @param {Entrant} child @returns {Values} */
const rulesFor = (view, child) => ({ ...view.rules, ...child.level });

/** @param {Entrant} child */
export const hasOwnLevel = (child) => Object.keys(child.level ?? {}).length > 0;

/** @param {Tournament} view @param {Entrant} child */
export const levelName = (view, child) => gameName(gameOf(rulesFor(view, child)));

/** @param {Props} props */
export function ClassGame({ stay }) {
  /** @param {{rules: Values}} changes */
  const save = (changes) => stay.ask({ type: "configure_tournament", ...changes });
  const [{ rules }, change] = useChoices(stay.view, save);
  return (
    <Dialog title={t("teacher.game")} look="steady roomy">
      <p class="aside">{t("teacher.game.about")}</p>
      <Gallery quickOnly rules={rules} seats={SEATS} choose={(next) => change({ rules: next })} />
    </Dialog>
  );
}

/** @param {Props & {ids: number[]}} props */
export function Level({ stay, ids }) {
  const { view } = stay;
  const children = playersOf(view, ids);
  const everyones = children.map((child) => rulesFor(view, child));
  const isMixed = new Set(everyones.map((each) => JSON.stringify(each))).size > 1;
  /** @param {Entrant[]} some @param {Values} rules */
  const set = (some, rules) =>
    stay.ask({ type: "set_level", players: some.map(({ id }) => id), rules });

  async function undo() {
    for (const level of new Set(children.map((child) => JSON.stringify(child.level)))) {
      const alike = children.filter((child) => JSON.stringify(child.level) === level);
      await set(alike, alike[0].level ?? {});
    }
  }

  /** A level holds every rule, so that it stays put when the class's game changes.
   * @param {{rules: Values}} changes */
  async function save({ rules }) {
    await set(children, rules);
    if (isMixed) toast(t("teacher.level.levelled"), undo);
  }

  const saved = { rules: isMixed ? view.rules : (everyones[0] ?? view.rules), settings: {} };
  const [{ rules }, change] = useChoices(saved, save);
  const title =
    children.length === 1
      ? t("teacher.level.of", { name: children[0].name })
      : t("teacher.level.many", { count: children.length });
  return (
    <Dialog title={title} look="steady roomy" applies={children.length > 0}>
      <p class="aside">{t("teacher.level.about")}</p>
      <Button
        label={t("rules.labelledValue", {
          label: t("teacher.game"),
          value: gameName(gameOf(view.rules)),
        })}
        icon={children.some(hasOwnLevel) ? "again" : "check"}
        pressed={!children.some(hasOwnLevel)}
        onPress={() => save({ rules: {} })}
      />
      <Gallery
        quickOnly
        undecided={isMixed || !children.some(hasOwnLevel)}
        rules={rules}
        seats={SEATS}
        choose={(next) => change({ rules: { ...rules, ...next } })}
      />
    </Dialog>
  );
}
