// A room on the device, as it is stored. Every later release must go on reading format 1:
// tests/page/local-room-format-1.json holds a sample.

import type { Deal } from "../engine/types.js";

export type Values = Record<string, string | number | boolean | null>;

export interface Seat {
  seat: number;
  name: string;
  face: string;
  /** Null for Walter. */
  key: string | null;
  wins: number;
  auto: boolean;
  covered: boolean;
  /** It was left during a game, and is freed when that ends. */
  vacated: boolean;
}

/** No card is stored: they all follow from the deal and the number of steps played. */
export interface Match extends Deal {
  number: number;
  firstStep: number;
  steps: number;
  flipped: number[];
  /** The seats whose people left during it. */
  leavers: number[];
  playedMs: number;
  finishing: boolean;
  over: boolean;
}

export interface Room {
  format: 1;
  code: string;
  /** Higher is more recently opened. A count, because clocks can be wrong. */
  rank: number;
  seq: number;
  rules: Values;
  settings: Values;
  nextSecret: string;
  /** The one that a player has given for the next deal. */
  nextSalt?: string;
  /** Lowest first. */
  seats: Seat[];
  host: number | null;
  played: number;
  champion: number | null;
  /** The next deal starts the score again all the same. */
  championLeft?: true;
  match: Match | null;
  previous: Match | null;
  /** The latest games that counted, newest first, each with its row of `results`. */
  counted: { match: Match; summary: object }[];
}

export interface Storage {
  load(name: string): any;
  /** Null deletes it. */
  store(name: string, value: unknown): void;
  storedNames(): string[];
}

/** A request, a message or an event of docs/protocol.md. */
export type Wire = { type: string } & Record<string, any>;

/** Who sent a request, and what was drawn or measured for it. */
export interface Context {
  code: string;
  key: string;
  /** Since the step opened. */
  elapsedMs: number;
  newSecret(): string;
}

/** It changes the room that it is given, and returns any events. */
export type Handler = (room: Room, request: Wire, context: Context) => Wire[] | void;

export interface Wait {
  kind: "pace" | "patience" | "countdown";
  ms: number;
}
