// Which of a tournament's screens this device shows.

import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";

import { ChildScreen } from "../classroom/child.jsx";
import { SecondScreen } from "../classroom/projector.jsx";
import { TeacherScreen } from "../classroom/teacher.jsx";
import { savedTournament } from "../device/saved-tournaments.js";
import { endingOf, Farewell, WayBack } from "../home/farewell.jsx";
import { Entering, Interlude } from "../home/interlude.jsx";
import { Refusal } from "../net/connection.js";
import { addSpareBackStep, goHome } from "../state/navigation.js";
import { refreshInfo } from "../state/server.js";
import { HomeButton } from "../ui/home-button.jsx";
import { hasMessage, t } from "../words/t.js";
import { AreYou } from "../tournament/are-you.jsx";
import { enterTournament, organise } from "../tournament/arrival.js";
import { AwaitedPlace, isAwaited, TryKey } from "../tournament/awaiting.jsx";
import { Door, Pupil } from "../tournament/pupil.jsx";
import { Projector } from "../tournament/projector.jsx";
import { passOn, useDoubt } from "../tournament/sharing.jsx";
import { Stay } from "../tournament/stay.js";
import { OwnTable, WatchedTable } from "../tournament/table-screens.jsx";

/** @param {{refusal: Refusal, stay: Stay}} props */
function Ending({ refusal, stay }) {
  const ending = endingOf(refusal);
  // A tournament does not say why it knows no key, and these words are true of every cause.
  const id = `tournament.end.${ending === "lost" ? "removed" : ending}`;
  useLayoutEffect(() => void (refusal.code === "left" && goHome()), []);
  const mayReturn = ending === "removed" && stay.hasEntered && stay.view.format !== "class";
  const secret = mayReturn && savedTournament(stay.view.code)?.playerKey;
  if (ending === "closed" && stay.hasEntered && stay.view.format === "class") {
    return (
      <Interlude heading={t("lesson.gone")}>
        <HomeButton look="primary big" />
      </Interlude>
    );
  }
  if (!hasMessage(id)) return <Farewell refusal={refusal} />;
  return (
    <Interlude heading={t(id)}>
      <p>{t(`${id}.about`)}</p>
      {["no_such_room", "lost"].includes(ending) && <WayBack />}
      {secret && <TryKey code={stay.view.code} secret={secret} />}
      <HomeButton look="primary big" />
    </Interlude>
  );
}

/** A stray swipe must not take a child out of the class, and Back from a watched table means the
 * overview. Browsers skip a step that no tap made. @param {boolean} isInside */
function useSpareBackStep(isInside) {
  useLayoutEffect(() => {
    if (!isInside) return;
    if (navigator.userActivation?.isActive) addSpareBackStep();
    addEventListener("pointerup", addSpareBackStep, true);
    return () => removeEventListener("pointerup", addSpareBackStep, true);
  }, [isInside]);
}

/** @param {{screen: import("../state/state.js").TournamentScreen}} props */
export function Tournament({ screen }) {
  const stay = useMemo(() => new Stay(), [screen]);
  useLayoutEffect(() => {
    const { link, ownName, isClass } = screen;
    (link ? enterTournament(stay, link, ownName) : organise(stay, isClass)).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (!stay.closed) stay.end(error);
    });
    return () => stay.close();
  }, [stay]);
  // Until then the screen itself tells of any trouble, which a notice would only repeat.
  useLayoutEffect(() => void (stay.hasEntered && (screen.stay.value = stay)), [stay.hasEntered]);
  const isConnected = stay.hasEntered && stay.health === "ok";
  useEffect(() => void (isConnected && refreshInfo()), [isConnected]);
  useSpareBackStep(
    stay.hasEntered &&
      !stay.ending.value &&
      Boolean(stay.me ? stay.view.phase !== "over" : stay.table),
  );
  const confirm = useDoubt(stay, screen.link);

  if (stay.fallBack && ["closed", "no_such_room"].includes(stay.ending.value?.code ?? ""))
    return (
      <Interlude heading={t("lesson.gone")}>
        <HomeButton look="primary big" />
      </Interlude>
    );
  if (stay.ending.value) return <Ending stay={stay} refusal={stay.ending.value} />;
  if (!stay.hasEntered) return <Entering visit={stay} />;
  if (stay.isRejoining.value)
    return (
      <Interlude heading={t("tournament.crowdedOut")}>
        <p>{t("tournament.crowdedOut.about")}</p>
        <HomeButton look="" />
      </Interlude>
    );
  const { me, table } = stay;
  if (screen.link && isAwaited(stay, screen.link))
    return <AwaitedPlace code={stay.view.code} secret={screen.link.keys[0]} />;
  if (me && confirm)
    return (
      <AreYou
        player={me}
        yes={t("common.yes")}
        no={t("common.no")}
        onYes={confirm}
        onNo={() => passOn(stay)}
      />
    );
  const code = table?.visit.view.room.code;
  if (stay.view.format === "class" && (me || !table)) {
    if (screen.link?.watch) return <SecondScreen stay={stay} word={screen.link.word} />;
    if (stay.isOrganiser) return <TeacherScreen stay={stay} />;
    return <ChildScreen stay={stay} word={screen.link?.word} />;
  }
  if (me && table?.visit.isAtTable) return <OwnTable key={code} table={table} />;
  if (me) return <Pupil stay={stay} me={me} />;
  if (table) return <WatchedTable key={code} stay={stay} table={table} />;
  return stay.isOrganiser || screen.link?.watch ? <Projector stay={stay} /> : <Door stay={stay} />;
}
