import { numeral, t } from "../words/t.js";
import { Avatar, Icon } from "./art.jsx";

/** Someone's score. @param {{count: number}} props */
export const Wins = ({ count }) => (
  <span class="score-badge" role="img" aria-label={t("score.wins", { count })} data-wins={count}>
    <Icon name="star" />
    {numeral(count)}
  </span>
);

/** Everyone's face, with their score once somebody has one.
 * @param {{people: (import("../protocol/views.js").Face & {wins: number})[]}} props */
export const ScoreLine = ({ people }) => (
  <span class="score-line">
    {people.map((person) => (
      <span>
        <Avatar face={person} />
        {people.some(({ wins }) => wins > 0) && <Wins count={person.wins} />}
      </span>
    ))}
  </span>
);
