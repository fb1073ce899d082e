// The organiser's screen, and without its controls the second screen.

import { useEffect, useState } from "preact/hooks";

import { useAwake } from "../device/wake-lock.js";
import { LanguageButton } from "../language/picker.jsx";
import { announce } from "../state/notices.js";
import { Segments } from "../ui/fields.jsx";
import { useFitToScreen } from "../ui/fit-to-screen.js";
import { HomeButton } from "../ui/home-button.jsx";
import { t } from "../words/t.js";
import { Bracket } from "./bracket.jsx";
import { Controls } from "./controls.jsx";
import { CrowdedLink } from "./crowded-link.jsx";
import { Gathering } from "./gathering.jsx";
import { Overview } from "./overview.jsx";
import { Podium } from "./podium.jsx";
import { FullHouse } from "./roster.jsx";
import { Standings } from "./standings.jsx";
import { roundTitle } from "./titles.js";

/** @import { Tournament } from "../protocol/types.js" */
/** @typedef {{stay: import("./stay.js").Stay}} Props */

// More cannot be fitted on one screen and still be read, so they scroll.
const MOST_FITTED_PLAYERS = 64;

/** The first is shown unless another is chosen. @param {Tournament} view */
function panelsOf({ phase, format }) {
  const results = format === "knockout" ? "bracket" : "standings";
  if (phase === "lobby") return ["gathering"];
  if (phase === "over") return format === "knockout" ? ["podium", results] : ["podium", "tables"];
  return phase === "playing" ? ["tables", results] : [results, "tables"];
}

/** @param {Props & {name: string}} props */
function Panel({ stay, name }) {
  const { view } = stay;
  if (name === "gathering") return <Gathering stay={stay} />;
  if (name === "tables") return <Overview key={view.round} stay={stay} />;
  if (name === "bracket") return <Bracket stay={stay} />;
  if (name === "standings") return <Standings view={view} />;
  return (
    <div class="finale">
      <Podium view={view} />
      <Standings view={view} />
    </div>
  );
}

/** @param {Props} props */
export function Projector({ stay }) {
  const { view, isOrganiser } = stay;
  const moment = `${view.phase} ${view.round}`;
  const [chosen, setChosen] = useState({ moment, panel: "" });
  const panels = panelsOf(view);
  const panel = (chosen.moment === moment && chosen.panel) || panels[0];
  const root = useFitToScreen(panel !== "tables" && view.players.length <= MOST_FITTED_PLAYERS);
  useAwake(view.phase !== "over");
  const title =
    view.phase === "between" ? t("tournament.after", { round: view.round }) : roundTitle(view);
  useEffect(() => announce(title), [title]);
  const admits = ["playing", "between"].includes(view.phase) && !view.settings.locked;
  return (
    <div ref={root} class="page projector">
      <div class="bar">
        {isOrganiser && <HomeButton />}
        <h1>{title}</h1>
        {admits && (
          <p class="late-code">
            <small>{t("tournament.code")}</small>
            <b dir="ltr" translate={false}>
              {view.code}
            </b>
          </p>
        )}
        {isOrganiser && panels.length > 1 && (
          <Segments
            label={t("tournament.show")}
            look="panels"
            choices={[...panels]
              .sort((a, b) => Number(b === "tables") - Number(a === "tables"))
              .map((name) => [name, t(`tournament.${name}`)])}
            value={panel}
            choose={(name) => setChosen({ moment, panel: String(name) })}
          />
        )}
        {isOrganiser ? <Controls stay={stay} /> : <LanguageButton />}
      </div>
      {isOrganiser && <CrowdedLink />}
      {isOrganiser && <FullHouse stay={stay} />}
      <Panel stay={stay} name={panel} />
    </div>
  );
}
