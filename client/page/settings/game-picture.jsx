// A game's picture: a turn of it in miniature, with figures that can be read at this size.

import { Icon } from "../ui/art.jsx";

/** @param {import("preact").ComponentChild} rank @param {string} [look] */
const card = (rank, look = "") => <span class={`mini ${look}`}>{rank}</span>;
const king = () => <Icon name="crown" />;
const deck = () => <span class="card back" />;

/** @type {Record<string, () => import("preact").ComponentChildren>} */
const PICTURES = {
  classic: () => [card(king(), "wins"), card("7", "red")],
  quick: () => [deck(), <Icon name="forward" />],
  bedtime: () => [deck(), <Icon name="moon" />],
  lowest: () => [card("2", "red wins"), card(king())],
  numbers: () => [card("3"), card("5", "red wins")],
  sums: () => [card("7", "red"), "+", card("5")],
  differences: () => [card("9"), "−", card("4", "red")],
  tens: () => [card("7"), card("4", "red")],
  hundreds: () => [card("8", "red"), card("5"), card("2", "red")],
  times_tables: () => [card("6"), "×", card("7", "red")],
  fractions: () => [card("3", "red"), <span class="fraction-bar" />, card("4")],
};

/** @param {{game: string}} props */
export const GamePicture = ({ game }) => (
  <span class="game-picture" data-game={game} dir="ltr" translate={false} aria-hidden="true">
    {PICTURES[game]()}
  </span>
);
