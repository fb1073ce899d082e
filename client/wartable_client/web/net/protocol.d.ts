// What the server sends. docs/protocol.md gives the meaning of each field.

export type Value = string | number | boolean | null;
export type Values = Record<string, Value>;

export interface Seat {
  seat: number;
  name: string;
  walter: boolean;
  connected: boolean;
  covered: boolean;
  auto: boolean;
}

export interface Claim {
  seat: number;
  name: string;
  ticket: string;
}

export interface Room {
  code: string;
  phase: "lobby" | "playing" | "over";
  host: number | null;
  rules: Values;
  settings: Values;
  commitment: string;
  seats: Seat[];
  claims: Claim[];
}

export interface Player {
  seat: number;
  name: string;
  deck: number;
  won: number;
  out: boolean;
}

export interface Play {
  seat: number;
  card: string;
  down: number;
}

export interface Result {
  winners: number[];
  reason: string;
  places: number[][];
  secret: string;
}

export interface Game {
  number: number;
  step: number;
  battle: number;
  waiting: number[];
  fighting: number[];
  pot: number;
  table: Play[];
  players: Player[];
  time_left_ms: number | null;
  finishing: boolean;
  commitment: string;
  salt: string;
  result: Result | null;
}

export interface View {
  room: Room;
  game: Game | null;
}

export type GameEvent =
  | { type: "dealt" }
  | { type: "flipped"; seat: number }
  | { type: "reshuffled"; seat: number }
  | { type: "revealed"; step: number; cards: Play[] }
  | { type: "forfeited"; seat: number; count: number }
  | { type: "war"; seats: number[] }
  | { type: "taken"; seat: number; cards: string[] }
  | { type: "carried" }
  | { type: "out"; seat: number }
  | { type: "ended"; winners: number[]; reason: string };

export interface History {
  game: number;
  seats: number[];
  counts: number[][];
  biggest_war: { battle: number; seat: number; cards: number; wars: number } | null;
}

export type Message =
  | ({ type: "welcome"; seq: number; seat: number | null } & View)
  | { type: "update"; seq: number; events: GameEvent[]; room?: Room | null; game?: Game | null }
  | { type: "left"; reason: string }
  | { type: "ok"; id: number }
  | { type: "error"; code: string; message: string; id?: number; retry_after_ms?: number }
  | { type: "pong" }
  | { type: "spectators"; count: number }
  | { type: "emote"; seat: number; emote: string }
  | ({ type: "history" } & History)
  | { type: "record"; game: number; record: object };

export interface Request {
  type: string;
  [field: string]: unknown;
}

export interface Option {
  name: string;
  kind: "choice" | "flag" | "number";
  default: Value;
  choices: (string | number)[];
  minimum: number | null;
  maximum: number | null;
  optional: boolean;
  label: string;
  description: string;
}

export interface Preset {
  name: string;
  label: string;
  description: string;
  rules: Values;
  settings: Values;
}

export interface Info {
  public: boolean;
  invite_url: string | null;
  rules: Option[];
  settings: Option[];
  presets: Preset[];
}

export interface Length {
  battles: number;
  steps: number;
  first_out: number | null;
}
