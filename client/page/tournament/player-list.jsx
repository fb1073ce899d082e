import { useState } from "preact/hooks";

import { Icon } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { t } from "../words/t.js";
import { nameOfEntrant } from "./people.js";
import { Person } from "./person.jsx";

/** @import { Entrant } from "../protocol/types.js" */

const MOST_UNSEARCHED = 12;

/** @param {{players: Entrant[], choose: (id: number) => unknown, chosen?: number[]}} props With `chosen`, several can be. */
export function PlayerList({ players, choose, chosen }) {
  const [isSearchable] = useState(players.length > MOST_UNSEARCHED);
  const [sought, setSought] = useState("");
  const folded = (/** @type {string} */ text) =>
    text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
  const found = players.filter((player) => folded(nameOfEntrant(player)).includes(folded(sought)));
  return (
    <>
      {isSearchable && (
        <label class="field">
          <span>{t("tournament.find")}</span>
          <input type="search" onInput={({ currentTarget }) => setSought(currentTarget.value)} />
        </label>
      )}
      {!found.length && <p class="aside">{t("tournament.nobody")}</p>}
      <ul class="roster">
        {found.map((player) => (
          <li key={player.id}>
            <Button
              look="person"
              guarded
              repeatable={Boolean(chosen)}
              pressed={chosen?.includes(player.id)}
              onPress={() => choose(player.id)}
            >
              <Person player={player} />
              {!player.connected && <small>{t("tournament.trouble.away")}</small>}
              {chosen?.includes(player.id) && <Icon name="check" />}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}
