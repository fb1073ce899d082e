// A tournament's table, for those who play at it and for the organiser who looks in.

import { useAwake } from "../device/wake-lock.js";
import { Podium, Story } from "../results/results.jsx";
import { Play } from "../table/play.jsx";
import { Button } from "../ui/button.jsx";
import { useFitToScreen } from "../ui/fit-to-screen.js";
import { numeral, t } from "../words/t.js";

/** @typedef {{table: import("../state/state.js").RoomScreen}} Props */

/** @param {Props["table"]} table */
const numberOf = ({ visit }) => visit.view.room.tournament?.table ?? 0;

/** Its number stands where Home would, so that no stray tap takes a child away. @param {Props} props */
export const OwnTable = ({ table }) => (
  <Play
    screen={table}
    corner={
      <span
        class="round table-number"
        role="img"
        aria-label={t("tournament.table", { number: numberOf(table) })}
      >
        {numeral(numberOf(table))}
      </span>
    }
  />
);

/** @param {Props & {back: import("preact").ComponentChild, cards?: number[] | null}} props `cards` are those that counted. */
function FinishedTable({ table, back, cards }) {
  const { room, game } = table.visit.view;
  const root = useFitToScreen(true);
  useAwake(true);
  return (
    <div ref={root} class="page finished-table">
      <div class="bar">
        {back}
        <h1>{t("tournament.table", { number: numberOf(table) })}</h1>
      </div>
      {game && <Podium room={room} game={game} />}
      {cards?.includes(0) && <p class="paper">{t("tournament.flipToCount")}</p>}
      {game && <Story visit={table.visit} game={game} />}
    </div>
  );
}

/** @param {Props & {stay: import("./stay.js").Stay}} props */
export function WatchedTable({ stay, table }) {
  const back = (
    <Button
      label={t("tournament.allTables")}
      icon="grid"
      look="round"
      onPress={() => stay.leaveTable()}
    />
  );
  const cards = stay.view.tables.find(({ room }) => room === table.visit.view.room.code)?.cards;
  if (!table.visit.isAtTable) return <FinishedTable table={table} back={back} cards={cards} />;
  return <Play screen={table} corner={back} />;
}
