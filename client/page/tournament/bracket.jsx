import { useLayoutEffect, useRef } from "preact/hooks";

import { MIN_SEATS } from "../protocol/declared.js";
import { Icon } from "../ui/art.jsx";
import { useLoaded } from "../ui/hooks.js";
import { numeral, t } from "../words/t.js";
import { layOutBracket } from "./bracket-layout.js";
import { Person } from "./person.jsx";
import { cardsAt, othersAt, playersOf } from "./questions.js";

/** @import { Tournament } from "../protocol/types.js" */

// With more, the first round's players stand side by side, to halve the height.
const MOST_STACKED = 6;

/** @param {{view: Tournament, cell: import("./bracket-layout.js").Cell}} props */
function Match({ view, cell: { table, column, row, rows, feeders, leadsOn } }) {
  const middles = feeders.map((feeder) => (feeder.row + feeder.rows / 2 - row) / rows);
  const style = {
    gridArea: `${row + 2} / ${column + 1} / span ${rows}`,
    "--first": middles[0],
    "--last": middles.at(-1),
  };
  const look = [feeders.length && "fed", leadsOn && "leads-on", !column && "opening"];
  return (
    <div class={`match ${look.filter(Boolean).join(" ")}`} style={style}>
      <ul aria-label={t("tournament.round", { round: column + 1 })}>
        {playersOf(view, table.players).map((player) => {
          const hasWon = table.winners?.includes(player.id);
          const cards = cardsAt(table, player.id);
          return (
            <li key={player.id} class={hasWon ? "winner" : ""}>
              <Person player={player} />
              {hasWon && (
                <span role="img" aria-label={t("tournament.goesOn")}>
                  <Icon name="crown" />
                </span>
              )}
              {cards !== undefined && <b>{numeral(cards)}</b>}
            </li>
          );
        })}
        {othersAt(table).map(({ hasLeft, hasWon }) => (
          <li class={hasWon ? "winner" : ""}>
            <Person hasLeft={hasLeft} />
          </li>
        ))}
      </ul>
    </div>
  );
}

/** @param {{stay: import("./stay.js").Stay}} props */
export function Bracket({ stay }) {
  const { view } = stay;
  const node = useRef(/** @type {HTMLDivElement | null} */ (null));
  const everyone = view.players.map(({ id }) => id).join();
  const fetched = useLoaded(() => stay.fetchRounds(), [view.round, everyone], { staysTrue: true });
  const rounds = Array.from({ length: view.round }, (_, index) =>
    index + 1 === view.round ? view.tables : (fetched?.[index] ?? []),
  );
  const isTall = rounds[0].length > MOST_STACKED;
  const cells = layOutBracket(rounds, ({ players, gone = 0 }, column) =>
    Math.ceil(Math.max(MIN_SEATS, players.length + gone) / (isTall && !column ? 2 : 1)),
  );
  useLayoutEffect(() => {
    const latest = node.current?.querySelector("h2:last-of-type");
    latest?.scrollIntoView({ block: "nearest", inline: "end" });
  }, [cells.length]);
  return (
    <div
      ref={node}
      class={`bracket ${isTall ? "tall" : ""}`}
      style={{ "--rounds": rounds.length }}
      role="group"
      aria-label={t("tournament.bracket")}
      tabIndex={0}
    >
      {rounds.map((_, index) => (
        <h2 style={{ gridArea: `1 / ${index + 1}` }}>
          {t("tournament.round", { round: index + 1 })}
        </h2>
      ))}
      {cells.map((cell) => (
        <Match key={cell.table.room} view={view} cell={cell} />
      ))}
    </div>
  );
}
