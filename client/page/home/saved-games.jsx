import { isLocalCode } from "../protocol/links.js";
import { openLink } from "../state/navigation.js";
import { Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { list, t } from "../words/t.js";

/** @param {{heading: string, rooms: import("../device/saved-seats.js").SavedRoom[]}} props */
export const SavedGames = ({ heading, rooms }) =>
  rooms.length > 0 && (
    <section class="paper stack">
      <h2>{heading}</h2>
      <ul class="stack">
        {rooms.map(({ code, names }) => (
          <li key={code}>
            <Button
              icon="play"
              look="saved-game"
              onPress={() => openLink({ code, watch: false, keys: [] }, { tapped: true })}
            >
              <Name name={list(names.map(String))} />
              <small translate={false}>{isLocalCode(code) ? t("offline.here") : code}</small>
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
