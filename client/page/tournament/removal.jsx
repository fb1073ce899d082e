// Removing players, bringing them back, and erasing them for good.

import { openDialog } from "../state/dialogs.js";
import { toast } from "../state/notices.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { CANCEL, Confirm, Dialog, useClose } from "../ui/dialog.jsx";
import { t } from "../words/t.js";
import { Person } from "./person.jsx";
import { playersOf } from "./questions.js";

/** @import { Stay } from "./stay.js" */

const MOST_NAMED = 8;

/** @param {Stay} stay @param {number[]} players */
const bringBack = (stay, players) => stay.ask({ type: "restore_player", players });

/** @param {{stay: Stay, ids: number[]}} props */
export function Removal({ stay, ids }) {
  const people = playersOf(stay.view, ids);
  const names = people.map(({ name }) => name);
  async function remove() {
    const players = people.map(({ id }) => id);
    await stay.ask({ type: "remove_player", players });
    toast(t("tournament.remove.done", { count: players.length }), () => bringBack(stay, players));
  }
  return (
    <Confirm action={t("tournament.remove")} applies={people.length > 0} act={remove}>
      {people.length > MOST_NAMED ? (
        t("tournament.remove.questionMany", { count: people.length })
      ) : (
        <Sentence text={t("tournament.remove.question", { names })} people={people} />
      )}
    </Confirm>
  );
}

/** Unlike a `Confirm`, it leaves the list open for the next one. @param {{stay: Stay, id: number}} props */
function Erasure({ stay, id }) {
  const player = stay.view.removed?.find((each) => each.id === id);
  const name = player?.name ?? "";
  const action = t("tournament.erasePlayer");
  return (
    <Dialog title={action} applies={Boolean(player)} next={CANCEL}>
      <p>
        <Sentence text={t("tournament.erasePlayer.question", { name })} people={[{ name }]} />
      </p>
      <div class="row">
        <Button label={t("common.cancel")} onPress={useClose()} />
        <Button
          label={action}
          look="primary"
          onPress={() => stay.ask({ type: "erase_player", player: id })}
        />
      </div>
    </Dialog>
  );
}

/** @param {{stay: Stay}} props */
export function RemovedPlayers({ stay }) {
  const newestFirst = [...(stay.view.removed ?? [])].reverse();
  if (!newestFirst.length) return null;
  return (
    <>
      <h3>{t("tournament.removed")}</h3>
      <ul class="removed-players">
        {newestFirst.map((player) => (
          <li key={player.id}>
            <Person player={player} />
            <Button
              label={t("tournament.bringBack")}
              guarded
              onPress={() => bringBack(stay, [player.id])}
            />
            <Button
              label={t("tournament.erasePlayer")}
              guarded
              onPress={() => openDialog(Erasure, { stay, id: player.id })}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
