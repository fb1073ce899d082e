// Every child of a class: their level, and in a lesson how they are getting on.

import { useState } from "preact/hooks";

import { openDialog } from "../state/dialogs.js";
import { faceOfEntrant, nameOfEntrant } from "../tournament/people.js";
import { troubleAt } from "../tournament/questions.js";
import { Avatar, Icon, Name } from "../ui/art.jsx";
import { Button } from "../ui/button.jsx";
import { language, numeral, t } from "../words/t.js";
import { AddChildren } from "./add-children.jsx";
import { ChildActions, RemovedChildren } from "./child-actions.jsx";
import { hasOwnLevel, Level, levelName } from "./levels.jsx";
import { FreePlaces, Places } from "./places.jsx";

/** @import { Entrant } from "../protocol/types.js" */
/** @import { Stay } from "../tournament/stay.js" */
/** @typedef {{state: (typeof STATES)[number], why?: string}} Status */

const STATES = /** @type {const} */ (["stuck", "playing", "free", "absent"]);
const ICONS = /** @type {const} */ ({
  stuck: "hand",
  playing: "play",
  free: "clock",
  absent: "moon",
});
// Two may be a slip.
const STUCK_AFTER_WRONG = 3;

/** Until a lesson's first figures come, the latest are the last lesson's. @param {Stay} stay */
export const liveFigures = ({ overview, view }) =>
  overview?.round === view.round ? overview : null;

/** @param {Stay} stay @param {Entrant} child */
const answersOf = (stay, child) =>
  liveFigures(stay)?.players?.find(({ player }) => player === child.id);

/** @param {Stay} stay @param {Entrant} child @returns {Status} */
function statusOf(stay, child) {
  if (!child.held) return { state: "absent" };
  if (!child.connected) return { state: "stuck", why: t("tournament.trouble.away") };
  const count = answersOf(stay, child)?.wrong_in_a_row ?? 0;
  if (count >= STUCK_AFTER_WRONG)
    return { state: "stuck", why: t("teacher.stuck.wrong", { count }) };
  const table = stay.view.tables.find(({ players }) => players.includes(child.id));
  if (!table) return { state: "free" };
  const figures = stay.figures.find(({ room }) => room === table.room);
  const trouble = troubleAt(figures, child, { practice: true });
  if (!trouble) return { state: "playing" };
  const why = trouble === "slow" ? t("teacher.stuck.slow") : t(`tournament.trouble.${trouble}`);
  return { state: "stuck", why };
}

/** @param {{stay: Stay, child: Entrant, isTicked: boolean, tick: () => void}} props */
function Child({ stay, child, isTicked, tick }) {
  const status = stay.view.lesson && statusOf(stay, child);
  const answers = status && answersOf(stay, child);
  return (
    <li class="listed-child" data-state={status?.state}>
      <label>
        <input
          type="checkbox"
          aria-label={nameOfEntrant(child)}
          checked={isTicked}
          onChange={tick}
        />
        <Icon name="check" />
      </label>
      <Button look="person" onPress={() => openDialog(ChildActions, { stay, id: child.id })}>
        <Avatar face={faceOfEntrant(child)} />
        <span>
          <Name name={child.name} />
          <small class={hasOwnLevel(child) ? "own-level" : ""}>{levelName(stay.view, child)}</small>
          {status && (
            <small class="getting-on">
              <Icon name={ICONS[status.state]} />
              {status.why ??
                (answers?.answered && status.state !== "free"
                  ? t("teacher.right", { right: answers.right, answered: answers.answered })
                  : t(`teacher.state.${status.state}`))}
            </small>
          )}
        </span>
      </Button>
    </li>
  );
}

/** @param {{stay: Stay}} props */
export function StateCounts({ stay }) {
  const states = stay.view.players.map((child) => statusOf(stay, child).state);
  return (
    <ul class="state-counts">
      {STATES.map((state) => (
        <li key={state} data-state={states.includes(state) ? state : undefined}>
          <Icon name={ICONS[state]} />
          {t("rules.labelledValue", {
            label: t(`teacher.state.${state}`),
            value: numeral(states.filter((each) => each === state).length),
          })}
        </li>
      ))}
    </ul>
  );
}

/** @param {{stay: Stay}} props */
export function ClassList({ stay }) {
  const { lesson, players, removed, settings } = stay.view;
  const [ticked, setTicked] = useState(/** @type {number[]} */ ([]));
  const everyone = players.map(({ id }) => id);
  const ids = everyone.filter((id) => ticked.includes(id));
  const children = [...players].sort((a, b) =>
    nameOfEntrant(a).localeCompare(nameOfEntrant(b), language(), { numeric: true }),
  );
  /** @param {number} id */
  const tick = (id) => setTicked(ids.includes(id) ? ids.filter((x) => x !== id) : [...ids, id]);
  function setLevel() {
    openDialog(Level, { stay, ids });
    setTicked([]);
  }
  const held = players.filter((child) => child.held && ids.includes(child.id));
  function free() {
    openDialog(FreePlaces, { stay, ids });
    setTicked([]);
  }
  return (
    <section class="paper stack class-list">
      <div class="list-tools">
        <h2>{t("teacher.children", { count: players.length })}</h2>
        {players.length > 0 && (
          <>
            <Button
              label={ids.length ? t("teacher.tickNone") : t("teacher.tickAll")}
              onPress={() => setTicked(ids.length ? [] : everyone)}
            />
            <Button
              label={t("teacher.level.set")}
              icon="grid"
              look={ids.length ? "second" : ""}
              disabled={!ids.length}
              onPress={setLevel}
            />
          </>
        )}
        {held.length > 0 && (
          <Button
            label={t("teacher.free.several", { count: held.length })}
            icon="phone"
            look="second"
            onPress={free}
          />
        )}
        {lesson && players.length > 0 && (
          <Button
            label={t("teacher.places")}
            icon="lock"
            onPress={() => openDialog(Places, { stay })}
          />
        )}
        {removed.length > 0 && (
          <Button
            label={t("teacher.removed")}
            onPress={() => openDialog(RemovedChildren, { stay })}
          />
        )}
        <Button
          label={t("teacher.add")}
          icon="plus"
          look={players.length ? "" : "primary"}
          onPress={() => openDialog(AddChildren, { stay })}
        />
      </div>
      {lesson && settings.locked && <p class="note">{t("teacher.lock.isOn")}</p>}
      {!players.length && <p>{t("teacher.empty")}</p>}
      <ul class="listed-children">
        {children.map((child) => (
          <Child
            key={child.id}
            stay={stay}
            child={child}
            isTicked={ids.includes(child.id)}
            tick={() => tick(child.id)}
          />
        ))}
      </ul>
    </section>
  );
}
