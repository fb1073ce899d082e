// What the organiser can do about one player.

import { useState } from "preact/hooks";

import { randomToken } from "../device/random.js";
import { closeDialogs, openDialog } from "../state/dialogs.js";
import { toast } from "../state/notices.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { NameField } from "../ui/person-form.jsx";
import { language, t } from "../words/t.js";
import { KeyLink } from "./moving.jsx";
import { nameOfEntrant } from "./people.js";
import { Person } from "./person.jsx";
import { playersOf } from "./questions.js";

/** @import { Entrant } from "../protocol/types.js" */
/** @typedef {{stay: import("./stay.js").Stay, id: number}} Props */

const MOST_UNSEARCHED = 12;

/** @param {Props["stay"]} stay @param {number} id */
function find(stay, id) {
  /** @type {Entrant | undefined} */
  const player = playersOf(stay.view, [id])[0];
  return { player, name: player ? nameOfEntrant(player) : "" };
}

/** @param {{players: Entrant[], choose: (id: number) => unknown}} props */
function PlayerList({ players, choose }) {
  const [isSearchable] = useState(players.length > MOST_UNSEARCHED);
  const [sought, setSought] = useState("");
  const folded = (/** @type {string} */ text) =>
    text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const found = players.filter((player) => folded(nameOfEntrant(player)).includes(folded(sought)));
  return (
    <>
      {isSearchable && (
        <label class="field">
          <span>{t("tournament.find")}</span>
          <input type="search" onInput={({ currentTarget }) => setSought(currentTarget.value)} />
        </label>
      )}
      {!found.length && <p class="aside">{t("tournament.nobody")}</p>}
      <ul class="roster">
        {found.map((player) => (
          <li key={player.id}>
            <Button look="person" guarded onPress={() => choose(player.id)}>
              <Person player={player} />
              {!player.connected && <small>{t("tournament.trouble.away")}</small>}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}

/** @param {Props} props */
function Removal({ stay, id }) {
  const { player, name } = find(stay, id);
  return (
    <Confirm
      action={t("tournament.remove")}
      applies={Boolean(player)}
      act={() => stay.ask({ type: "remove_player", player: id })}
    >
      <Sentence text={t("tournament.remove.question", { name })} people={[{ name }]} />
    </Confirm>
  );
}

/** @param {Props & {newcomer: number}} props */
function Merger({ stay, id, newcomer }) {
  const [owner, stranger] = [find(stay, id), find(stay, newcomer)];
  const { name } = owner;
  async function handBack() {
    await stay.ask({ type: "hand_back", player: id, newcomer });
    toast(t("tournament.handBack.done", { name }));
  }
  return (
    <Confirm
      action={t("tournament.handBack")}
      applies={Boolean(owner.player && stranger.player)}
      act={handBack}
    >
      <Sentence
        text={t("tournament.handBack.question", { name, newcomer: stranger.name })}
        people={[owner, stranger]}
      />
    </Confirm>
  );
}

/** @param {Props} props */
function HandBack({ stay, id }) {
  const { player, name } = find(stay, id);
  const [key, setKey] = useState("");
  const newestFirst = stay.view.players.filter((other) => other.id > id).reverse();
  async function makeLink() {
    const fresh = randomToken();
    await stay.ask({ type: "hand_back", player: id, key: fresh });
    setKey(fresh);
  }
  return (
    <Dialog title={t("tournament.handBack")} look="steady" applies={Boolean(player)}>
      <p>
        <Sentence text={t("tournament.handBack.byLink", { name })} people={[{ name }]} />
      </p>
      {key ? (
        <KeyLink code={stay.view.code} secret={key} />
      ) : (
        <>
          <Button label={t("tournament.showLink")} icon="phone" onPress={makeLink} />
          <p>{t("tournament.handBack.byNewcomer")}</p>
          <PlayerList
            players={newestFirst}
            choose={(newcomer) => openDialog(Merger, { stay, id, newcomer })}
          />
        </>
      )}
    </Dialog>
  );
}

/** @param {Props} props */
export function PlayerActions({ stay, id }) {
  const { player, name } = find(stay, id);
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
          onPress={() => openDialog(Removal, { stay, id })}
        />
      </div>
    </Dialog>
  );
}

/** @param {{stay: Props["stay"]}} props */
export function Roster({ stay }) {
  const players = [...stay.view.players].sort((a, b) =>
    nameOfEntrant(a).localeCompare(nameOfEntrant(b), language(), { numeric: true }),
  );
  return (
    <Dialog title={t("tournament.players")} look="steady">
      <PlayerList players={players} choose={(id) => openDialog(PlayerActions, { stay, id })} />
    </Dialog>
  );
}
