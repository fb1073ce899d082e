// Acts a past game out on a table of its own. It sends nothing, so the live room never knows.

import { signal } from "@preact/signals";

import { hush } from "../speech/speech.js";
import { announce } from "../state/notices.js";
import { narrate } from "../table/commentary.js";
import { Director } from "../table/director.js";
import { SHARE_OF_PACE } from "../table/pace.js";
import { pictureAtRest } from "../table/picture.js";
import { naturalLengthMs } from "../table/scenes.js";
import { Stage } from "../table/stage.js";
import { Table } from "../table/table.js";

/** @import { Room, Values, View } from "../protocol/types.js" */

export const SPEEDS = [1, 3, 10];
const NATURAL_PACE_MS = 2400;
const SHARE_AT_REST = 0.15;
const SHARE_AT_WAR = 0.55;

export class Projection {
  table = new Table();
  picture = signal(/** @type {import("../table/picture.js").Picture | null} */ (null));
  isPaused = signal(false);
  isOver = signal(false);
  speed = signal(SPEEDS[0]);
  #next = 0;
  #isActing = false;
  #timer = 0;
  #moments;
  #room;
  #stage = new Stage(this.table, (picture) => this.table.draw((this.picture.value = picture), []));
  #director = new Director(
    this.#stage,
    () => [],
    (view) => this.#rest(view),
    async () => {},
  );

  /** @param {import("./retelling.js").Retelling} retelling @param {Room} room */
  constructor({ moments, rules }, room) {
    this.#moments = moments;
    // Whoever sits at the table today, and their score, are no part of that game.
    const then = {
      rules: /** @type {Values} */ ({ ...rules }),
      seats: [],
      played: 0,
      champion: null,
    };
    this.#room = { ...room, ...then, phase: "playing" };
  }

  play() {
    if (this.isOver.value) this.#next = 0;
    this.isPaused.value = this.isOver.value = false;
    this.#advance();
  }

  /** The battle that is on show is played to its end. */
  pause() {
    this.isPaused.value = true;
    clearTimeout(this.#timer);
  }

  changeSpeed() {
    this.speed.value = SPEEDS[(SPEEDS.indexOf(this.speed.value) + 1) % SPEEDS.length];
  }

  close() {
    clearTimeout(this.#timer);
    this.#director.stop();
    this.table.close();
    setTimeout(hush);
  }

  get #paceMs() {
    return NATURAL_PACE_MS / this.speed.value;
  }

  #advance() {
    if (this.#isActing) return;
    this.#isActing = true;
    const { game, events } = this.#moments[this.#next++];
    // No server sets the pace here, so a war gets all its time.
    const endsWar = this.picture.value?.war;
    const warPaceMs = naturalLengthMs(events) / SHARE_OF_PACE / this.speed.value;
    const settings = {
      ...this.#room.settings,
      pace_ms: endsWar ? warPaceMs : this.#paceMs,
      first_to: null,
      practice: false,
    };
    const room = { ...this.#room, settings };
    announce(narrate(room, game, events));
    this.#director.cue({ room, game }, events);
  }

  /** @param {View} view */
  #rest({ room, game }) {
    this.#isActing = false;
    if (game) this.#stage.show(pictureAtRest(room, game, []));
    if (game?.result) this.isOver.value = true;
    else if (document.hidden) this.pause();
    else if (!this.isPaused.value)
      this.#timer = setTimeout(
        () => this.#advance(),
        this.#paceMs * (game?.table.length ? SHARE_AT_WAR : SHARE_AT_REST),
      );
  }
}
