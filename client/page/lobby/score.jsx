// How the table stands, over all its games.

import { PastGamesButton } from "../history/button.jsx";
import { faceOf, scoreOf } from "../protocol/views.js";
import { Avatar, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { endParty } from "./party.jsx";

/** @param {import("../protocol/types.js").Room} room */
function standingOf(room) {
  const { seats, played, settings } = room;
  const champion = settings.first_to ? room.champion : null;
  const most = Math.max(0, ...seats.map((sitter) => scoreOf(room, sitter)));
  const leaders = seats.filter((sitter) => most > 0 && scoreOf(room, sitter) === most);
  // `played` starts again with each party, and then says nothing of the all-time score.
  const isPlayedWhole = seats.every((sitter) => scoreOf(room, sitter) === sitter.wins);
  const names = leaders.map(({ name }) => name);
  const sentences = [
    isPlayedWhole && t("score.played", { count: played }),
    champion !== null && t("party.champion", { name: names[0] }),
    champion === null && most > 0 && t("score.leads", { names, count: names.length, wins: most }),
  ];
  return { leaders, text: sentences.filter(Boolean).join(" ") };
}

/** @param {{visit: import("../state/visit.js").Visit}} props */
export function Score({ visit }) {
  const { room, game } = visit.view;
  const { first_to } = room.settings;
  const { leaders, text } = standingOf(room);
  return (
    <section class="paper stack score">
      <h2>{first_to ? t("score.firstTo", { count: first_to }) : t("score.title")}</h2>
      <p class="with-icon">
        {leaders.length === 1 && <Avatar face={faceOf(room, leaders[0].seat)} />}
        <Sentence text={text} people={leaders} />
      </p>
      <div class="row">
        {game && <PastGamesButton visit={visit} />}
        {visit.isHost && first_to && (
          <Button label={t("party.end")} guarded onPress={() => endParty(visit)} />
        )}
      </div>
    </section>
  );
}
