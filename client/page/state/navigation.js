// Decides which screen the address means, and holds the one visit that is open.

import { batch, effect, signal } from "@preact/signals";

import { ownPerson, prefer, preferences } from "../device/preferences.js";
import { codeOf, isErased, Refusal } from "../net/connection.js";
import { connectToServer } from "../net/socket.js";
import { isCode, isLocalCode, readLink, roomQuery } from "../protocol/links.js";
import { eventsOf, seatOf } from "../protocol/views.js";
import { enterRoom, watchRoom } from "./arrival.js";
import { closeDialogs } from "./dialogs.js";
import { keepTitleTrue, ring } from "./doorbell.js";
import { arrivalsAmong, newsOf } from "./news.js";
import { notices, report, toast } from "./notices.js";
import { whenLoaded } from "./on-demand.js";
import { keepPartyGoing } from "./party.js";
import { SeatRequest } from "./seat-request.js";
import { ownPage, refreshInfo } from "./server.js";
import { state } from "./state.js";
import { Visit } from "./visit.js";

/** @import { Connect } from "../net/connection.js" */
/** @import { RoomLink } from "../protocol/links.js" */
/** @import { RoomScreen, Screen } from "./state.js" */

/** @param {Screen} screen */
const visitOf = (screen) => ("visit" in screen ? screen.visit : undefined);

/** @param {Screen} screen */
export function show(screen) {
  const left = visitOf(state.screen.peek());
  if (left !== visitOf(screen)) left?.close();
  batch(() => {
    closeDialogs();
    notices.toast.value = null;
    state.arrivals.value = [];
    state.screen.value = screen;
  });
}

/** @param {string} query */
export function setAddress(query) {
  // A step from one room's address to another's is no step for the Back button.
  if (query && location.search) history.replaceState(history.state, "", ownPage() + query);
  else if (query !== location.search)
    history.pushState({ ...history.state, isSpare: false }, "", ownPage() + query);
}

/** The next press of Back then leads to this same address. A second in a row still leaves. */
export function addSpareBackStep() {
  if (!history.state?.isSpare) history.pushState({ ...history.state, isSpare: true }, "");
}

export function goHome() {
  setAddress("");
  show({ name: "home" });
}

/** @param {Refusal} refusal */
const sayFarewell = (refusal) =>
  refusal.code === "left" ? goHome() : show({ name: "farewell", refusal });

/** A room that goes while it is on screen was no wrong code. @param {Refusal} refusal */
const asEnding = (refusal) =>
  refusal.code === "no_such_room" && !isErased(refusal) ? new Refusal("expired") : refusal;

/** A suggested name or animal is now the one that others know, and a seat may know better.
 * @param {Visit} visit */
function rememberSelf({ seats, view }) {
  const known = (seats.length === 1 && seatOf(view.room, seats[0])) || ownPerson();
  const { name, face } = preferences.peek();
  if (seats.length) prefer({ name: name || known.name, face: face || known.face });
}

const hasUnsavedText = () => document.querySelector("dialog [data-edited]") !== null;

/** What follows from a room's changes, whichever of its screens is showing. @param {RoomScreen} screen */
function follow({ visit, seatRequest, cameToWatch }) {
  const { code } = visit.view.room;
  visit.listen({
    onView(view, events, before) {
      if (!events) refreshInfo();
      else if (eventsOf(events, "dealt").length && visit.seats.length && !hasUnsavedText())
        closeDialogs();
      // Our own new seat is announced to the room before it is to us.
      const news = before && !visit.isEntering ? newsOf(before, view, visit.seats) : [];
      if (news.length) toast(news.join(" "));
      const arrivals = before ? arrivalsAmong(before, view, visit.seats) : [];
      keepTitleTrue(view.room);
      if (arrivals.length && !visit.isEntering) ring(arrivals);
      seatRequest.pursue().catch(report);
    },
    onTrouble: report,
    onEnd: (refusal) => sayFarewell(asEnding(refusal)),
  });
  keepPartyGoing(visit);
  refreshInfo();
  seatRequest.pursue().catch(report);
  // Someone who came to watch and sits down must find their seat after a reload.
  effect(() => {
    if (!visit.closed) setAddress(roomQuery(code, cameToWatch && !visit.seats.length));
  });
}

/**
 * @param {(visit: Visit) => Promise<unknown>} arrive One of the ways in arrival.js.
 * @param {{cameToWatch?: boolean, connect?: Connect, instead?: () => unknown}} [options]
 */
export async function visitRoom(arrive, options = {}) {
  const { cameToWatch = false, connect = connectToServer, instead } = options;
  const visit = new Visit(connect);
  show({ name: "entering", visit, instead });
  try {
    const disappointment = await arrive(visit);
    if (visit.closed) return;
    rememberSelf(visit);
    const seatRequest = new SeatRequest(visit);
    await seatRequest.checkKeys();
    if (visit.closed) return;
    /** @type {RoomScreen} */
    const screen = { name: "room", visit, seatRequest, cameToWatch };
    show(screen);
    follow(screen);
    if (disappointment) report(disappointment);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!visit.closed) sayFarewell(error);
  }
}

/** The same, for a room on this device. @param {(visit: Visit) => Promise<unknown>} arrive */
export const visitLocalRoom = (arrive) =>
  whenLoaded(import("../local/connection.js"), ({ connectLocally }) =>
    visitRoom(arrive, { connect: connectLocally }),
  );

let tournamentsOpened = 0;

/** @param {RoomLink | null} link Null organises a new one. @param {string} [ownName] */
export const openTournament = (link, ownName) =>
  show({ name: "tournament", id: ++tournamentsOpened, link, ownName, stay: signal(null) });

export const openNewClass = () =>
  show({
    name: "tournament",
    id: ++tournamentsOpened,
    link: null,
    isClass: true,
    stay: signal(null),
  });

/** @param {RoomLink} link @param {{sitsDown?: boolean, tapped?: boolean}} [how] Only a tap sits down: no link seats anyone by itself. */
export function openLink(link, how = {}) {
  const { code, watch } = link;
  if (isLocalCode(code)) return void visitLocalRoom((visit) => enterRoom(visit, link, how));
  if (!isCode(code)) return sayFarewell(new Refusal("no_such_room"));
  const ownName = how.sitsDown ? ownPerson().name : undefined;
  if (link.tournament) return openTournament(link, ownName);
  // This also takes any key out of the address, where it could be shared by mistake.
  setAddress(roomQuery(code, watch));
  /** @param {Visit} visit */
  const arrive = (visit) =>
    (watch ? watchRoom(visit, code) : enterRoom(visit, link, how)).catch((error) => {
      if (codeOf(error) !== "is_tournament") throw error;
      openTournament(link, ownName);
    });
  visitRoom(arrive, { cameToWatch: watch });
}

export function followAddress() {
  const link = readLink(location.href);
  if (link) openLink(link);
  else goHome();
}
