// What the teacher can do about one child.

import { useState } from "preact/hooks";

import { closeDialogs, openDialog } from "../state/dialogs.js";
import { toast } from "../state/notices.js";
import { nameOfEntrant } from "../tournament/people.js";
import { Person } from "../tournament/person.jsx";
import { playersOf } from "../tournament/questions.js";
import { Name, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { NameField } from "../ui/person-form.jsx";
import { t } from "../words/t.js";
import { Level, levelName } from "./levels.jsx";
import { FreePlaces, LetIn } from "./places.jsx";

/** @typedef {{stay: import("../tournament/stay.js").Stay, id: number}} Props */

/** @param {Props} props */
function EraseChild({ stay, id }) {
  const child = [...stay.view.players, ...stay.view.removed].find((each) => each.id === id);
  const name = child?.name ?? "";
  return (
    <Confirm
      action={t("teacher.erase")}
      applies={Boolean(child)}
      act={() => stay.ask({ type: "erase_player", player: id })}
    >
      <Sentence text={t("teacher.erase.question", { name })} people={[{ name }]} />
    </Confirm>
  );
}

/** @param {Props} props */
export function ChildActions({ stay, id }) {
  const child = playersOf(stay.view, [id]).at(0);
  const name = child ? nameOfEntrant(child) : "";
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const isLocked = stay.view.lesson && stay.view.settings.locked;

  // Or this would be left open, with "Free the place" where she has just pressed.
  function letIn() {
    closeDialogs();
    openDialog(LetIn, { stay, id });
  }

  async function rename() {
    if (typed && typed !== name) await stay.ask({ type: "rename_player", player: id, name: typed });
    closeDialogs();
  }

  async function remove() {
    await stay.ask({ type: "remove_player", players: [id] });
    toast(t("teacher.removed.done", { name }), () =>
      stay.ask({ type: "restore_player", player: id }),
    );
  }

  return (
    <Dialog title={t("tournament.player")} applies={Boolean(child)}>
      <p class="subject">{child && <Person player={child} />}</p>
      <Button
        label={t("rules.labelledValue", {
          label: t("teacher.level"),
          value: child ? levelName(stay.view, child) : "",
        })}
        icon="grid"
        onPress={() => openDialog(Level, { stay, ids: [id] })}
      />
      {child?.held && (
        <Button
          label={t("teacher.free")}
          icon="phone"
          guarded
          onPress={() => openDialog(FreePlaces, { stay, ids: [id] })}
        />
      )}
      {isLocked && child?.connected && <p class="aside">{t("teacher.letIn.freeFirst")}</p>}
      {isLocked && !child?.connected && (
        <Button label={t("teacher.letIn")} icon="lock" guarded onPress={letIn} />
      )}
      <form class="stack">
        <NameField label={t("tournament.name")} name={typed ?? name} onName={setTyped} />
        <Button type="submit" label={t("tournament.rename")} look="primary" onPress={rename} />
      </form>
      <div class="row">
        <Button label={t("tournament.remove")} icon="door" guarded onPress={remove} />
        <Button
          label={t("teacher.erase")}
          icon="erase"
          onPress={() => openDialog(EraseChild, { stay, id })}
        />
      </div>
    </Dialog>
  );
}

/** @param {{stay: Props["stay"]}} props */
export const RemovedChildren = ({ stay }) => (
  <Dialog title={t("teacher.removed")} look="steady" applies={stay.view.removed.length > 0}>
    <p class="aside">{t("teacher.removed.about")}</p>
    <ul class="stack">
      {stay.view.removed.map(({ id, name }) => (
        <li key={id} class="removed-child">
          <Name name={name} />
          <Button
            label={t("teacher.restore")}
            guarded
            onPress={() => stay.ask({ type: "restore_player", player: id })}
          />
          <Button
            label={t("teacher.erase")}
            guarded
            onPress={() => openDialog(EraseChild, { stay, id })}
          />
        </li>
      ))}
    </ul>
  </Dialog>
);
