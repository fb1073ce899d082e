// Every table of the round at once.

import { useState } from "preact/hooks";

import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { numeral, t } from "../words/t.js";
import { useFittedNames } from "./fit-names.js";
import { nameOfEntrant } from "./people.js";
import { Person } from "./person.jsx";
import { cardsAt, countedOthersAt, playersOf, troubleAt } from "./questions.js";

/** @import { Entrant, TableFigures, TournamentTable } from "../protocol/types.js" */
/** @import { Trouble } from "./questions.js" */
/** @import { Stay } from "./stay.js" */

/**
 * @typedef {{player?: Entrant, cards?: number, hasWon?: boolean, hasLeft?: boolean, trouble?: Trouble | null}} Seat With no player, Walter's or that of someone who left.
 * @typedef {object} Entry
 * @property {TournamentTable} table
 * @property {number} number
 * @property {TableFigures} [figures] While it is being played.
 * @property {Seat[]} seats
 * @property {"playing" | "stuck" | "finished"} state
 */

// More than this scroll. Fewer share the screen out between them.
const MOST_FITTED = 20;
const STATES = /** @type {const} */ (["playing", "stuck", "finished"]);
const STATE_ICONS = /** @type {const} */ ({ playing: "play", stuck: "hand", finished: "check" });
const TROUBLE_ICONS = /** @type {const} */ ({ away: "moon", covered: "forward", slow: "clock" });

/** @param {Stay} stay @returns {Entry[]} */
function entriesOf({ view, figures: all }) {
  return view.tables.map((table, index) => {
    const latest = all.find(({ room }) => room === table.room);
    const figures = table.winners ? undefined : latest;
    const people = playersOf(view, table.players).map((player) => ({
      player,
      cards: cardsAt(table, player.id) ?? figures?.seats.find((s) => s.player === player.id)?.cards,
      hasWon: table.winners?.includes(player.id),
      trouble: troubleAt(figures, player, view.settings),
    }));
    const isStuck = people.some(({ trouble }) => trouble);
    const state = table.winners ? "finished" : isStuck ? "stuck" : "playing";
    return {
      table,
      number: index + 1,
      figures,
      seats: [...people, ...countedOthersAt(table, latest)],
      state,
    };
  });
}

/** @param {Entry} entry */
function progressOf({ table, figures }) {
  if (table.unplayed) return t("tournament.unplayed");
  if (table.winners) return t("tournament.finished");
  if (figures?.war) return t("table.war");
  return figures ? t("table.battle", { number: figures.battle + 1 }) : "";
}

/** @param {Seat & {figures?: TableFigures}} props */
function Sitter({ player, cards, hasWon, hasLeft, trouble, figures }) {
  const held = figures?.seats.reduce((sum, seat) => sum + seat.cards, 0);
  return (
    <span class={`sitter ${trouble ?? ""}`} style={{ "--share": held && (cards ?? 0) / held }}>
      <Person player={player} hasLeft={hasLeft} />
      {trouble && (
        <span class="trouble">
          <Icon name={TROUBLE_ICONS[trouble]} />
          <span>{t(`tournament.trouble.${trouble}`, { seconds: figures?.waited_s ?? 0 })}</span>
        </span>
      )}
      {hasWon && (
        <span class="crowned" role="img" aria-label={t("tournament.winner")}>
          <Icon name="crown" />
        </span>
      )}
      {cards !== undefined && <b>{numeral(cards)}</b>}
    </span>
  );
}

/** @param {{stay: Stay, entry: Entry}} props */
function Tile({ stay, entry }) {
  const { table, number, figures, seats, state } = entry;
  const contents = (
    <>
      <span class="tile-head">
        <b>{t(table.friendly ? "tournament.friendlyTable" : "tournament.table", { number })}</b>
        <span class={figures?.war ? "at-war" : ""}>
          {table.winners && <Icon name="check" />}
          {progressOf(entry)}
        </span>
      </span>
      <span class="sitters">
        {seats.map((seat) => (
          <Sitter {...seat} figures={figures} />
        ))}
      </span>
    </>
  );
  if (!stay.isOrganiser) return <div class={`tile ${state}`}>{contents}</div>;
  return (
    <Button look={`tile ${state}`} guarded onPress={() => stay.watchTable(table.room)}>
      {contents}
    </Button>
  );
}

/** The grid that leaves tiles about twice as wide as high on a wide screen.
 * @param {number} tables @param {number} seats At the biggest. */
function gridFor(tables, seats) {
  const columns = Math.ceil(Math.sqrt(tables));
  const seatColumns = seats > 4 ? 2 : 1;
  return {
    "--tile-columns": columns,
    "--tile-rows": Math.ceil(tables / columns),
    "--seat-columns": seatColumns,
    "--seat-rows": Math.ceil(seats / seatColumns),
  };
}

/** @param {{stay: Stay}} props */
export function Overview({ stay }) {
  const [only, setOnly] = useState(/** @type {Entry["state"] | null} */ (null));
  const entries = entriesOf(stay);
  const isFitted = entries.length <= MOST_FITTED;
  const seats = Math.max(2, ...entries.map((entry) => entry.seats.length));
  const grid = useFittedNames(
    JSON.stringify([
      stay.view.players.map(nameOfEntrant),
      entries.map((entry) => [
        entry.state,
        entry.seats.map(({ trouble, cards }) => [trouble, cards === undefined]),
      ]),
    ]),
  );
  // A table that may need help is still playing.
  const inState = (/** @type {string} */ wanted) =>
    entries.filter(({ state }) => (wanted === "playing" ? state !== "finished" : state === wanted));
  const shown = only ? inState(only) : entries;
  // With nobody to scroll it, the tables that need someone must be the ones in sight.
  if (!isFitted && !stay.isOrganiser)
    shown.sort((a, b) => Number(b.state === "stuck") - Number(a.state === "stuck"));
  return (
    <section class={`overview ${isFitted ? "fitted" : ""}`} aria-label={t("tournament.tables")}>
      <div class="counts">
        {STATES.map((state) => {
          const text = t(`tournament.count.${state}`, { count: inState(state).length });
          return isFitted || !stay.isOrganiser ? (
            <span class={state}>
              <Icon name={STATE_ICONS[state]} />
              {text}
            </span>
          ) : (
            <button
              type="button"
              class={state}
              aria-pressed={only === state}
              onClick={() => setOnly(only === state ? null : state)}
            >
              <Icon name={STATE_ICONS[state]} />
              {text}
            </button>
          );
        })}
      </div>
      <div
        ref={grid}
        class={`tile-grid ${seats > 4 ? "crowded" : ""}`}
        style={gridFor(entries.length, seats)}
      >
        {shown.map((entry) => (
          <Tile key={entry.table.room} stay={stay} entry={entry} />
        ))}
      </div>
    </section>
  );
}
