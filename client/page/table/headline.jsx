// The words above the table.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { isLocalCode } from "../protocol/links.js";
import { namesOf } from "../protocol/views.js";
import { announce } from "../state/notices.js";
import { Icon, Sentence } from "../ui/art.jsx";
import { t } from "../words/t.js";
import { coverNotice, statusOf } from "./commentary.js";
import { seatsToCover } from "./cover.jsx";

/** @typedef {{visit: import("../state/visit.js").Visit, show: import("./show.js").Show}} Props */

// Each is added to those before it. play.css draws them.
const HEADLINE_FITS = ["full", "small", "clock-only", "tiny", "no-facts"];

/** @param {number} durationMs */
function clockFace(durationMs) {
  const seconds = Math.max(0, Math.ceil(durationMs / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Props & {picture: import("./picture.js").Picture}} props */
function Facts({ visit, show: { clock }, picture: { room, game } }) {
  const number = game.battle + (game.result ? 0 : 1);
  const limit = room.rules.battle_limit;
  const leftMs = game.time_left_ms === null ? null : game.time_left_ms - clock.countedMs;
  const isLast = !game.result && (game.finishing || (leftMs !== null && leftMs <= 0));
  const battle = limit ? t("table.battleOf", { number, limit }) : t("table.battle", { number });
  const time = clockFace(leftMs ?? 0);
  return (
    <p class="facts">
      <span key={battle}>{isLast ? t("table.lastBattle") : battle}</span>
      {leftMs !== null && (
        <span class="clock">
          <Icon name={clock.isOverdue ? "pause" : "clock"} />
          {clock.isOverdue ? t("table.clockWaits", { time }) : t("table.timeLeft", { time })}
        </span>
      )}
      {room.tournament && !visit.seats.length && (
        <span>{t("tournament.table", { number: room.tournament.table })}</span>
      )}
      {isLocalCode(room.code) && (
        <span>
          <Icon name="phone" />
          {t("offline.here")}
        </span>
      )}
      {room.queue.length > 0 && (
        <span>
          <Icon name="plus" />
          {t("people.waiting", { count: room.queue.length })}
        </span>
      )}
      {visit.spectators > 0 && (
        <span>
          <Icon name="eye" />
          {t("common.watching", { count: visit.spectators })}
        </span>
      )}
    </p>
  );
}

/** A screen reader hears whom we wait for only once the wait is long, or it would never stop talking.
 * @param {Props} props @param {string} status */
function noticeToHear({ visit, show }, status) {
  const { room, game } = visit.view;
  if (!game || game.result) return "";
  const slow = seatsToCover(visit, show);
  return (
    coverNotice(room, game, visit.seats) ||
    (slow.length > 0 && t("table.mayCover", { names: namesOf(game, slow) })) ||
    (show.clock.isLingering ? status : "")
  );
}

/** The headline keeps its height, so that the table never shifts, and its words make room.
 * @param {HTMLElement} headline */
function fit(headline) {
  HEADLINE_FITS.some((_, index) => {
    headline.dataset.fit = HEADLINE_FITS.slice(0, index + 1).join(" ");
    return headline.scrollHeight <= headline.clientHeight;
  });
}

/** @param {Props} props */
export function Headline({ visit, show }) {
  const node = useRef(/** @type {HTMLDivElement | null} */ (null));
  const picture = show.picture.value;
  const status = picture ? statusOf(picture, visit.seats) : "";
  const notice = noticeToHear({ visit, show }, status);
  useLayoutEffect(() => void (notice && announce(notice)), [notice]);
  useLayoutEffect(() => void (node.current && fit(node.current)), [status, show.clock.isOverdue]);
  useEffect(() => {
    const resizes = new ResizeObserver(() => node.current && fit(node.current));
    if (node.current) resizes.observe(node.current);
    return () => resizes.disconnect();
  }, []);
  return (
    <div ref={node} class="headline">
      <p class="status">
        <Sentence text={status} people={picture?.game.players ?? []} />
      </p>
      {picture && <Facts visit={visit} show={show} picture={picture} />}
    </div>
  );
}
