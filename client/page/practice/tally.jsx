import { nameOf } from "../protocol/views.js";
import { openDialog } from "../state/dialogs.js";
import { whenLoaded } from "../state/on-demand.js";
import { Icon, Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { praiseFor } from "./praise.js";
import { sumOf, talliesOf } from "./tallies.js";

/** @import { Game } from "../protocol/types.js" */
/** @import { Tally as Counts } from "./tallies.js" */

// Beyond so many, the stars shrink to take up about the same room.
const FULL_SIZE_STARS = 10;

/** @param {{tallies: Counts[], name?: string}} props */
function Score({ tallies, name }) {
  const { right, asked } = sumOf(tallies);
  const count = tallies.flatMap(({ missed }) => missed ?? []).length;
  const size = Math.min(1, (FULL_SIZE_STARS / right) ** 0.35);
  const tryAgain = () =>
    whenLoaded(import("./again.jsx"), ({ Again }) => openDialog(Again, { tallies }));
  return (
    <div class="score-of-answers">
      {name && (
        <h3>
          <Name name={name} />
        </h3>
      )}
      <p class="stars" style={{ "--size": size }}>
        {Array.from({ length: right }, () => (
          <Icon name="star" />
        ))}
      </p>
      <p>
        <b>{t("practice.tally", { right, asked })}</b>
      </p>
      {count > 0 && (
        <Button label={t("practice.again")} icon="again" look="second" onPress={tryAgain} />
      )}
    </div>
  );
}

/** A star for each right answer, and another go at the rest.
 * @param {{of: import("./tallies.js").Wanted, game?: Game}} props The game names those who shared the device. */
export function Tally({ of, game }) {
  const tallies = talliesOf(of);
  if (!tallies.length) return null;
  return (
    <div class="tally">
      <h2>{praiseFor(sumOf(tallies))}</h2>
      {game && tallies.length > 1 ? (
        tallies.map((tally) => <Score tallies={[tally]} name={nameOf(game, tally.seat ?? -1)} />)
      ) : (
        <Score tallies={tallies} />
      )}
    </div>
  );
}
