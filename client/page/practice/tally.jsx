import { Icon } from "../ui/art.jsx";
import { t } from "../words/t.js";
import { sumOf } from "./tallies.js";

// More stars than this are a wall, and no longer something to count.
const MOST_STARS = 30;

/** A star for each right answer. @param {Parameters<typeof sumOf>[0]} props */
export function Tally(props) {
  const { right, asked } = sumOf(props);
  if (!asked) return null;
  return (
    <div class="tally">
      <p class="stars">
        {Array.from({ length: right > MOST_STARS ? 1 : right }, () => (
          <Icon name="star" />
        ))}
      </p>
      <p>
        <b>{t("practice.tally", { right, asked })}</b>
      </p>
    </div>
  );
}
