// What a table asks of those who sit at it, one thing at a time: a claim, the door, a new device.

import { useLayoutEffect } from "preact/hooks";

import { newDevice, noteDevice, notePeople } from "../people/new-devices.js";
import { isRegular, regularSeat } from "../people/rights.js";
import { MAX_SEATS } from "../protocol/declared.js";
import { seatlessFace } from "../protocol/people.js";
import { faceOf, seatOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Avatar, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { Pictures } from "./claims.jsx";

/** @import { Visit } from "../state/visit.js" */
/** @typedef {{screen: import("../state/state.js").RoomScreen}} Props */
/** @typedef {{label: string, onPress: () => unknown}} Answer */
/** @typedef {{id: string, name: string, text: string, picture: import("preact").ComponentChild, no: Answer, yes: Answer}} Asked */

/** The oldest, so that a later one never takes its place. @param {Visit} visit @returns {Asked | undefined} */
function aboutClaim(visit) {
  const { room } = visit.view;
  if (!room.claims.length) return undefined;
  const [{ seat, ticket, pictures }] = room.claims;
  // Not the name that came with the claim, which is whatever the asker typed.
  const name = seatOf(room, seat)?.name ?? "";
  const rivals = room.claims.filter((claim) => claim.seat === seat).length - 1;
  const check = rivals > 0 ? t("claims.rivals", { count: rivals }) : t("claims.compare");
  /** @param {boolean} allow */
  const answer = (allow) => () => {
    if (allow) noteDevice(visit, seat, ticket);
    return visit.ask({ type: "answer_claim", seat, ticket, allow }, regularSeat(visit));
  };
  return {
    id: `claim ${ticket}`,
    name,
    text: visit.isAtTable
      ? t("claims.inBrief", { name })
      : `${t("claims.question", { name })} ${check}`,
    picture: <Pictures faces={pictures} />,
    no: { label: t("claims.refuse"), onPress: answer(false) },
    yes: { label: t("claims.allow"), onPress: answer(true) },
  };
}

/** @param {Visit} visit @returns {Asked | undefined} */
function aboutDoor(visit) {
  const { seats, queue } = visit.view.room;
  const waiter = queue.find(({ admitted }) => !admitted);
  const taken = [...seats.filter(({ walter }) => !walter), ...queue.filter((w) => w.admitted)];
  // With no place to give there is nothing to ask. The list of people still shows who waits.
  if (!waiter || taken.length >= MAX_SEATS) return undefined;
  const { name, face } = waiter;
  /** @param {"admit" | "unqueue"} type */
  const answer = (type) => () => visit.ask({ type, name }, regularSeat(visit));
  return {
    id: `door ${name}`,
    name,
    text: t("people.knocks", { name }),
    picture: <Avatar face={seatlessFace(face)} />,
    no: { label: t("claims.refuse"), onPress: answer("unqueue") },
    yes: { label: t("claims.allow"), onPress: answer("admit") },
  };
}

/** @param {Visit} visit @returns {Asked | undefined} */
function aboutDevice(visit) {
  const { sitter, key } = newDevice(visit) ?? {};
  if (!sitter || !key) return undefined;
  const { seat, name } = sitter;
  async function keep() {
    if (key?.trial) await visit.ask({ type: "keep_key", seat, key_id: key.id });
    if (key) noteDevice(visit, seat, key.id);
  }
  const putOut = () =>
    whenLoaded(import("../people/dialogs.jsx"), ({ PutOutDevice }) =>
      openDialog(PutOutDevice, { visit, seat, id: key.id }),
    );
  return {
    id: `device ${key.id}`,
    name,
    text: seat === visit.view.room.owner ? t("devices.newOwn") : t("devices.new", { name }),
    picture: <Avatar face={faceOf(visit.view.room, seat)} />,
    no: { label: t("devices.putOut"), onPress: putOut },
    yes: { label: t("devices.keep"), onPress: keep },
  };
}

/** @param {Props["screen"]} screen */
export const openQuestion = ({ visit, seatRequest }) =>
  isRegular(visit) && !seatRequest.claim.asking && !visit.view.room.tournament
    ? (aboutClaim(visit) ?? aboutDoor(visit) ?? aboutDevice(visit))
    : undefined;

/** @param {Props} props */
export function Question({ screen }) {
  const { visit } = screen;
  useLayoutEffect(() => notePeople(visit), [visit.view.room]);
  const asked = openQuestion(screen);
  if (!asked) return null;
  return (
    <p key={asked.id} class="pictured" role="alert">
      {asked.picture}
      <Sentence text={asked.text} people={[asked]} />
    </p>
  );
}

/** Each question has buttons of its own, so an answer never lands on the next. @param {Props} props */
export function Answers({ screen }) {
  const asked = openQuestion(screen);
  if (!asked) return null;
  return (
    <div key={asked.id} class="row">
      <Button {...asked.no} guarded />
      <Button {...asked.yes} look="primary" guarded />
    </div>
  );
}
