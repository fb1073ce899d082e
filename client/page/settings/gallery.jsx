// The games, to be picked by their pictures, and the house rules behind them.

import { useId, useRef } from "preact/hooks";

import { gameOf, GAMES, switchedTo } from "../protocol/games.js";
import { gameName } from "../rules/choices.js";
import { tooShort } from "../rules/estimate.js";
import { switchGame } from "../rules/switching.js";
import { t } from "../words/t.js";
import { GamePicture } from "./game-picture.jsx";
import { HouseRules } from "./option-fields.jsx";

/** @import { Values } from "../protocol/types.js" */

const NAMES = Object.keys(GAMES);
const SHELVES = {
  cards: NAMES.filter((name) => !GAMES[name].age),
  maths: NAMES.filter((name) => GAMES[name].age),
};

/** @param {{game: string, group: string, rules: Values, seats: number, checked: boolean, pick: () => void}} props */
function Tile({ game, group, rules, seats, checked, pick }) {
  const id = useId();
  const { age } = GAMES[game];
  const warning = tooShort(switchedTo(rules, game), seats);
  return (
    <label class="game">
      <input
        type="radio"
        name={group}
        checked={checked}
        aria-label={gameName(game)}
        aria-describedby={id}
        onChange={pick}
      />
      <span class="game-face">
        <GamePicture game={game} />
        <span>
          <b>{gameName(game)}</b>{" "}
          <span id={id}>
            {age && <span class="age">{t("gallery.age", { age })}</span>}{" "}
            <span class="line">{t(`rules.${game}.about`)}</span>{" "}
            {warning && <span class="line problem">{warning}</span>}
          </span>
        </span>
      </span>
    </label>
  );
}

/**
 * @typedef {object} GalleryProps
 * @property {Values} rules Every one of them.
 * @property {(rules: Values, before: Values) => unknown} choose Given those that change, which are all of them for a new game. They are never an impossible mix.
 * @property {number} [seats] How many will play at a table.
 * @property {boolean} [disabled] Only the game in force is then shown.
 * @property {boolean} [quickOnly] A class plays no other games.
 * @property {boolean} [undecided] No game is marked, and any can be picked.
 * @property {import("preact").ComponentChildren} [children] What lies between the games and the house rules.
 * @property {import("preact").ComponentChildren} [more] What is folded away with the house rules.
 */

/** @param {GalleryProps} props */
export function Gallery(props) {
  const { rules, choose, seats = 0, disabled, quickOnly, undecided, children, more } = props;
  const group = useId();
  const byHand = useRef(/** @type {Values} */ ({}));

  /** @param {string} game */
  function tile(game) {
    const pick = () => {
      if (undecided && game === gameOf(rules)) choose(rules, rules);
      switchGame(rules, game, choose, byHand.current);
      byHand.current = {};
    };
    if (quickOnly && GAMES[game].rules.mode !== "quick") return null;
    const checked = !undecided && game === gameOf(rules);
    return <Tile key={game} {...{ game, group, rules, seats, checked, pick }} />;
  }

  /** @param {Values} changes */
  function tune(changes) {
    Object.assign(byHand.current, changes);
    return choose(changes, rules);
  }

  return (
    <>
      {disabled ? (
        <fieldset disabled>{tile(gameOf(rules))}</fieldset>
      ) : (
        Object.entries(SHELVES).map(([shelf, games]) => (
          <fieldset key={shelf}>
            <legend>{t(`gallery.shelf.${shelf}`)}</legend>
            <div class="games">{games.map(tile)}</div>
          </fieldset>
        ))
      )}
      {children}
      <HouseRules rules={rules} choose={tune} disabled={disabled} quickOnly={quickOnly}>
        {more}
      </HouseRules>
    </>
  );
}
