// A room on the device, as it is stored. Every later release must go on reading each format:
// lifting.js does, and tests/page/local-room-format-1.json holds a sample.

import type { Deal } from "../engine/types.js";

export type Values = Record<string, string | number | boolean | null>;

export interface Seat {
  seat: number;
  name: string;
  face: string;
  /** Null for Walter. */
  key: string | null;
  /** Rises with each who sits down, so the lowest has sat longest. */
  person: number;
  regular: boolean;
  /** Kept while `given_names` hides it. */
  typedName: string;
  wins: number;
  total: number;
  auto: boolean;
  covered: boolean;
  /** It was left during a game, and is freed when that ends. */
  vacated: boolean;
}

/** Someone who left or was removed, with all that it takes to bring them back. */
export interface Gone {
  id: number;
  seat: Seat;
  at: number;
  /** Of their own accord. */
  hasLeft: boolean;
  wasHost: boolean;
  wasChampion: boolean;
  /** The `person` of each who was a regular then. */
  regulars: number[];
  /** The one whose cards they left to Walter. */
  game: number | null;
}

/** No card is stored: they all follow from the deal and the number of steps played. */
export interface Match extends Deal {
  number: number;
  firstStep: number;
  steps: number;
  flipped: number[];
  /** The seats whose people left during it. */
  leavers: number[];
  /** The seats that have flipped by hand or by Auto play. */
  inPerson: number[];
  playedMs: number;
  finishing: boolean;
  over: boolean;
}

export interface Room {
  format: 2;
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
  /** Of a person, or of an entry in `gone`. */
  lastId: number;
  /** Oldest first. */
  gone: Gone[];
  /** Saving it then deletes it. */
  erased?: true;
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
  /** In Unix seconds. */
  date: number;
  newSecret(): string;
}

/** It changes the room that it is given, and returns any events. */
export type Handler = (room: Room, request: Wire, context: Context) => Wire[] | void;

export interface Wait {
  kind: "pace" | "patience" | "countdown";
  ms: number;
}
