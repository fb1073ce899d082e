// The organiser gives a player's place to another device.

import { useLayoutEffect, useState } from "preact/hooks";

import { randomToken } from "../device/random.js";
import { openDialog } from "../state/dialogs.js";
import { toast } from "../state/notices.js";
import { Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { useLoaded } from "../ui/hooks.js";
import { t } from "../words/t.js";
import { KeyLink } from "./moving.jsx";
import { findPlayer } from "./people.js";
import { PlayerList } from "./player-list.jsx";
import { newcomersFor } from "./questions.js";

/** @typedef {{stay: import("./stay.js").Stay, id: number}} Props */

/** Keys that were shown and not yet confirmed, since a device may be waiting with one.
 * @type {Map<string, string>} */
const offered = new Map();

/** @param {Props & {newcomer: number}} props */
function Merger({ stay, id, newcomer }) {
  const [owner, stranger] = [findPlayer(stay.view, id), findPlayer(stay.view, newcomer)];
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

/** The link opens nothing until the organiser confirms it. @param {Props} props */
function Offer({ stay, id }) {
  const { name } = findPlayer(stay.view, id);
  const place = `${stay.view.code} ${id}`;
  const [key] = useState(() => offered.get(place) ?? randomToken());
  const [isConfirmed, setConfirmed] = useState(false);
  useLayoutEffect(() => void offered.set(place, key), []);
  async function confirm() {
    await stay.ask({ type: "hand_back", player: id, key });
    offered.delete(place);
    setConfirmed(true);
  }
  const words = isConfirmed ? "tournament.handBack.moved" : "tournament.handBack.notYet";
  return (
    <>
      <KeyLink code={stay.view.code} secret={key} />
      <p role="status">
        <Sentence text={t(words, { name })} people={[{ name }]} />
      </p>
      {!isConfirmed && (
        <Button label={t("tournament.handBack.move")} look="primary" guarded onPress={confirm} />
      )}
    </>
  );
}

/** @param {Props} props */
function Newcomers({ stay, id }) {
  const { view } = stay;
  const rounds = useLoaded(() => stay.fetchRounds(), [view.round]);
  if (!rounds) return null;
  return (
    <PlayerList
      players={newcomersFor(view, [...rounds.flat(), ...view.tables], id).reverse()}
      choose={(newcomer) => openDialog(Merger, { stay, id, newcomer })}
    />
  );
}

/** @param {Props} props */
export function HandBack({ stay, id }) {
  const { player, name } = findPlayer(stay.view, id);
  const [showsLink, setShowsLink] = useState(false);
  return (
    <Dialog title={t("tournament.handBack")} look="steady" applies={Boolean(player)}>
      <p>
        <Sentence text={t("tournament.handBack.byLink", { name })} people={[{ name }]} />
      </p>
      {showsLink ? (
        <Offer stay={stay} id={id} />
      ) : (
        <>
          <Button
            label={t("tournament.showLink")}
            icon="phone"
            onPress={() => setShowsLink(true)}
          />
          <p>{t("tournament.handBack.byNewcomer")}</p>
          <Newcomers stay={stay} id={id} />
        </>
      )}
    </Dialog>
  );
}
