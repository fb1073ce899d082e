// One table in a list, by its people's faces and score.

import { isUnknown } from "../device/saved-seats.js";
import { isLocalCode } from "../protocol/links.js";
import { doorsWaitedAt, tablesInUpgrade, whoIsThere } from "../state/tables.js";
import { Name, Sentence } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { ScoreLine } from "../ui/wins.jsx";
import { list, shownName, t } from "../words/t.js";

/** @import { SavedRoom } from "../device/saved-seats.js" */

// A larger table is known by its faces alone, or its names would fill the first page.
const MOST_NAMES = 3;

/** @param {SavedRoom} room */
function newsAt(room) {
  const { code, phase, queued } = room;
  const names = whoIsThere.value[code]?.slice(0, MOST_NAMES - 1) ?? [];
  if (tablesInUpgrade.value.includes(code)) return t("entering.upgrading");
  if (isUnknown(room)) return t("tables.unknown");
  if (doorsWaitedAt.value[code]) return t("door.waiting");
  if (queued) return t("table.joiningNext");
  if (names.length) return t("tables.there", { names, count: names.length });
  return phase === "playing" ? t("tables.unfinished") : "";
}

/** @param {{room: SavedRoom, open: () => unknown, forget: () => unknown}} props */
export function SavedTable({ room, open, forget }) {
  const { code, people = [] } = room;
  const names = room.names.map(String);
  const news = newsAt(room);
  return (
    <li>
      <Button look="saved-table" guarded onPress={open}>
        <span class={people.length > MOST_NAMES ? "unseen" : undefined}>
          <Name name={list(names.map(shownName))} />
        </span>
        <ScoreLine people={people} />
        <small>
          <span translate={false}>{isLocalCode(code) ? t("offline.here") : code}</span>
          {news && <Sentence text={news} people={people} />}
        </small>
      </Button>
      <Button label={t("tables.forget")} icon="close" look="round" guarded onPress={forget} />
    </li>
  );
}
