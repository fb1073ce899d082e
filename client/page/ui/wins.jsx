import { numeral, t } from "../words/t.js";
import { Icon } from "./art.jsx";

/** Someone's score. @param {{count: number}} props */
export const Wins = ({ count }) => (
  <span class="score-badge" role="img" aria-label={t("score.wins", { count })} data-wins={count}>
    <Icon name="star" />
    {numeral(count)}
  </span>
);
