// The tables that the first page has no room for, and the questions before any table is forgotten.

import { foldedTables, forgetFolded } from "../device/folded-tables.js";
import { ownPerson } from "../device/preferences.js";
import { earlierCodes, forgetRoom, savedRoom, saveKey } from "../device/saved-seats.js";
import { load } from "../device/storage.js";
import { isLocalCode, LOCAL_ROOM_PREFIX } from "../protocol/links.js";
import { openDialog } from "../state/dialogs.js";
import { openLink, visitLocalRoom } from "../state/navigation.js";
import { Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { Confirm, Dialog } from "../ui/dialog.jsx";
import { list, shownName, t } from "../words/t.js";
import { SavedTable } from "./saved-table.jsx";

/** @import { SavedRoom } from "../device/saved-seats.js" */
/** @import { Seat } from "../local/types.js" */

/** Of a table on the device, as far as it can be read. @param {string} code @returns {Seat[]} */
function seatsHere(code) {
  const seats = load(LOCAL_ROOM_PREFIX + code)?.seats;
  return Array.isArray(seats) ? seats.filter(Boolean) : [];
}

/** @param {string} code @returns {SavedRoom} */
function describe(code) {
  const saved = savedRoom(code);
  if (saved?.names.length) return saved;
  const people =
    foldedTables()[code]?.people ??
    seatsHere(code).map(({ seat, name, face, key, total = 0 }) => {
      return { seat, name, face, wins: total, walter: !key };
    });
  const names = people.map(({ name }) => name);
  return { format: 1, code, keys: [], names, people, phase: "over", rank: 0 };
}

/** A table on the device holds its own keys, and one that everyone has left can be joined.
 * @param {string} code */
function open(code) {
  const keys = seatsHere(code).flatMap(({ key }) => key ?? []);
  for (const key of keys) saveKey(code, key);
  if (isLocalCode(code) && !keys.length) visitLocalRoom((visit) => visit.join(ownPerson(), code));
  else openLink({ code, watch: false, keys: [] }, { tapped: true });
}

/** @param {string} code */
function forget(code) {
  forgetFolded(code);
  forgetRoom(code);
}

/** @param {{code: string, then?: () => void}} props */
function Forget({ code, then }) {
  const names = describe(code).names.map(String);
  function act() {
    forget(code);
    then?.();
  }
  return (
    <Confirm action={t("tables.forget")} act={act}>
      <Name name={list(names.map(shownName))} />
      {isLocalCode(code) ? t("tables.forgetLocal") : t("tables.forgetQuestion")}
    </Confirm>
  );
}

/** @param {{codes: string[]}} props */
function ForgetAll({ codes }) {
  const here = codes.filter(isLocalCode).length;
  const elsewhere = codes.length - here;
  return (
    <Confirm action={t("tables.forgetAll")} act={() => codes.forEach(forget)}>
      {here > 0 && `${t("tables.forgetAllHere", { count: here })} `}
      {elsewhere > 0 && t("tables.forgetAllElsewhere", { count: elsewhere })}
    </Confirm>
  );
}

function EarlierTables() {
  const codes = earlierCodes();
  return (
    <Dialog title={t("tables.earlier")} look="tables" applies={codes.length > 0}>
      <ul class="stack">
        {codes.map((code) => (
          <SavedTable
            key={code}
            room={describe(code)}
            open={() => open(code)}
            forget={() => openDialog(Forget, { code, then: openEarlierTables })}
          />
        ))}
      </ul>
      <Button label={t("tables.forgetAll")} onPress={() => openDialog(ForgetAll, { codes })} />
    </Dialog>
  );
}

export const openEarlierTables = () => openDialog(EarlierTables, {});

/** @param {string} code */
export const askToForget = (code) => openDialog(Forget, { code });
