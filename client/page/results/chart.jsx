// Everyone's card count over the game. Each line ends in its player's face, so colour is not needed.

import { playerFace } from "../protocol/views.js";
import { Avatar } from "../ui/art.jsx";
import { numeral, t } from "../words/t.js";

/** @import { Game } from "../protocol/types.js" */
/** @import { HistorySoFar } from "../state/visit.js" */

const WIDEST_FACE_GAP_PERCENT = 4.5;
const MOST_POINTS = 300;
const FEWEST_BATTLES = 10;
const DASHES = ["none", "none", "9 7", "1 7", "none", "14 7", "9 7 1 7", "4 7"];

/** @param {{history: HistorySoFar, game: Game}} props */
function Plot({ history: { seats, counts }, game }) {
  const battles = game.battle;
  const stride = Math.ceil((battles + 1) / MOST_POINTS);
  const sampled = [...counts.keys()].filter(
    (battle) => battle === battles || (battle < battles && battle % stride === 0),
  );
  const most = Math.max(...sampled.flatMap((battle) => counts[battle]));
  const top = Math.min(Math.ceil((most + 1) / 10) * 10, Math.max(most, 52));
  const span = game.result ? battles || 1 : Math.max(battles, FEWEST_BATTLES);
  /** @param {number} battle @param {number} column */
  const point = (battle, column) => [
    (100 * battle) / span,
    100 - (100 * counts[battle][column]) / top,
  ];

  /** Faces with equal counts fan out toward the side that has room for them all. @param {number} column */
  function placeOfFace(column) {
    const [x, y] = point(battles, column);
    const held = counts[battles];
    const before = held.slice(0, column).filter((count) => count === held[column]).length;
    const gap = Math.min(WIDEST_FACE_GAP_PERCENT, Math.max(x, 100 - x) / (seats.length - 1));
    return { left: `${x + (x < 50 ? before : -before) * gap}%`, top: `${y}%` };
  }

  return (
    <>
      <div class="chart-scale">
        <span>{numeral(top)}</span>
        <span>{numeral(0)}</span>
      </div>
      <div class="chart-plot">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          {seats.map((seat, column) => (
            <polyline
              class={`colour-${seat}`}
              points={sampled.map((battle) => point(battle, column)).join(" ")}
              stroke-dasharray={DASHES[column]}
            />
          ))}
        </svg>
        {seats.map((seat, column) => (
          <Avatar face={playerFace(game, seat)} style={placeOfFace(column)} />
        ))}
      </div>
    </>
  );
}

/** @param {{history: HistorySoFar | null, game: Game | null}} props It goes as far as this game has. */
export const Chart = ({ history, game }) => (
  <figure class="chart">
    <figcaption>{t("results.chart")}</figcaption>
    <div class="chart-area" dir="ltr" aria-hidden="true">
      {game && history?.game === game.number && history.counts[game.battle] && (
        <Plot history={history} game={game} />
      )}
    </div>
  </figure>
);
