// The organiser's list of players, and what she can do about each.

import { useState } from "preact/hooks";

import { closeDialogs, openDialog } from "../state/dialogs.js";
import { Button } from "../ui/button.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { NameField } from "../ui/person-form.jsx";
import { language, t } from "../words/t.js";
import { HandBack } from "./hand-back.jsx";
import { Lock } from "./lock.jsx";
import { findPlayer, nameOfEntrant } from "./people.js";
import { Person } from "./person.jsx";
import { PlayerList } from "./player-list.jsx";
import { isFull } from "./questions.js";
import { Removal, RemovedPlayers } from "./removal.jsx";

/** @typedef {{stay: import("./stay.js").Stay, id: number}} Props */

/** @param {Props} props */
export function PlayerActions({ stay, id }) {
  const { player, name } = findPlayer(stay.view, id);
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  /** @param {string} [to] Left out, the server gives one. */
  const rename = (to) => stay.ask({ type: "rename_player", player: id, name: to });
  const save = () => (typed && typed !== name ? rename(typed).then(closeDialogs) : closeDialogs());
  return (
    <Dialog title={t("tournament.player")} applies={Boolean(player)}>
      <p class="subject">{player && <Person player={player} />}</p>
      <form class="stack">
        <NameField label={t("tournament.name")} name={typed ?? name} onName={setTyped} />
        <div class="row">
          <Button type="submit" label={t("tournament.rename")} look="primary" onPress={save} />
          <Button
            label={t("tournament.giveName")}
            icon="shuffle"
            repeatable
            onPress={() => (setTyped(null), rename())}
          />
        </div>
      </form>
      <div class="row">
        <Button
          label={t("tournament.handBack")}
          icon="phone"
          onPress={() => openDialog(HandBack, { stay, id })}
        />
        <Button
          label={t("tournament.remove")}
          icon="door"
          onPress={() => openDialog(Removal, { stay, ids: [id] })}
        />
      </div>
    </Dialog>
  );
}

/** @param {{stay: Props["stay"]}} props */
export const FullHouse = ({ stay }) =>
  isFull(stay.view) && stay.view.phase !== "over" ? (
    <div class="note full-house">
      <p role="status">{t("tournament.full")}</p>
      <Button
        label={t("tournament.remove.several")}
        icon="door"
        guarded
        onPress={() => openDialog(Roster, { stay, isRemoving: true })}
      />
    </div>
  ) : null;

/** @param {{stay: Props["stay"], isRemoving?: boolean}} props */
export function Roster({ stay, isRemoving }) {
  const players = [...stay.view.players].sort((a, b) =>
    nameOfEntrant(a).localeCompare(nameOfEntrant(b), language(), { numeric: true }),
  );
  const [chosen, setChosen] = useState(
    /** @type {number[] | undefined} */ (isRemoving ? [] : undefined),
  );
  /** @param {number} id */
  function choose(id) {
    if (!chosen) openDialog(PlayerActions, { stay, id });
    else setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  }
  const last = chosen?.length ? findPlayer(stay.view, chosen[chosen.length - 1]).player : undefined;
  const away = players.filter((player) => !player.connected);
  const since = last ? players.filter((player) => player.id > last.id) : [];
  /** @param {{id: number}[]} more */
  const add = (more) => setChosen([...new Set([...more.map(({ id }) => id), ...(chosen ?? [])])]);
  return (
    <Dialog title={t("tournament.players")} look="steady">
      {(chosen || stay.view.settings.locked) && stay.view.phase !== "over" && (
        <Lock stay={stay} label={t("options.locked")} description={t("options.locked.about")} />
      )}
      <PlayerList players={chosen ? stay.view.players : players} choose={choose} chosen={chosen} />
      {chosen ? (
        <div class="row roster-actions">
          {away.some(({ id }) => !chosen.includes(id)) && (
            <Button label={t("tournament.remove.allAway")} onPress={() => add(away)} />
          )}
          {last && since.some(({ id }) => !chosen.includes(id)) && (
            <Button
              label={t("tournament.remove.allSince", { name: nameOfEntrant(last) })}
              onPress={() => add(since)}
            />
          )}
          <Button label={t("common.cancel")} onPress={() => setChosen(undefined)} />
          <Button
            label={t("tournament.remove.chosen", { count: chosen.length })}
            look="primary"
            disabled={!chosen.length}
            onPress={() => openDialog(Removal, { stay, ids: chosen })}
          />
        </div>
      ) : (
        <>
          {players.length > 1 && (
            <Button
              label={t("tournament.remove.several")}
              icon="door"
              onPress={() => setChosen([])}
            />
          )}
          <RemovedPlayers stay={stay} />
        </>
      )}
    </Dialog>
  );
}
