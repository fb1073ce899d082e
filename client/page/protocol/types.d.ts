// Written by scripts/page_protocol.py from the Python declarations. Do not edit.

export interface ShownCard {
  seat: number;
  card: string;
  down: number;
}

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
  phase: string;
  host: number | null;
  rules: Record<string, any>;
  settings: Record<string, any>;
  commitment: string;
  seats: Array<Seat>;
  claims: Array<Claim>;
}

export interface Player {
  seat: number;
  name: string;
  deck: number;
  won: number;
  out: boolean;
  left: boolean;
}

export interface Result {
  winners: Array<number>;
  reason: string;
  places: Array<Array<number>>;
  secret: string;
}

export interface Game {
  number: number;
  step: number;
  battle: number;
  waiting: Array<number>;
  pot: number;
  aside: number;
  table: Array<ShownCard>;
  players: Array<Player>;
  time_left_ms: number | null;
  commitment: string;
  salt: string;
  result: Result | null;
  finishing: boolean;
  fighting: Array<number>;
  awaited: Array<number>;
}

export interface BiggestWar {
  battle: number;
  seat: number;
  cards: number;
  wars: number;
  taken: boolean;
}

export type GameEvent =
  | { type: "dealt" }
  | { type: "flipped"; seat: number }
  | { type: "reshuffled"; seat: number }
  | { type: "revealed"; step: number; cards: Array<ShownCard> }
  | { type: "forfeited"; seat: number; count: number }
  | { type: "war"; seats: Array<number> }
  | { type: "taken"; seat: number; cards: Array<string> }
  | { type: "carried" }
  | { type: "out"; seat: number }
  | { type: "ended"; winners: Array<number>; reason: string };

export type Message =
  | { type: "welcome"; seat: number | null; seq: number; room: Room; game: Game | null }
  | { type: "update"; seq: number; events: Array<GameEvent>; room?: Room | null; game?: Game | null }
  | { type: "left"; reason: string }
  | { type: "ok"; id: number }
  | { type: "error"; code: string; message: string; id?: number | null; retry_after_ms?: number | null; reason?: string | null }
  | { type: "paused" }
  | { type: "pong" }
  | { type: "spectators"; count: number }
  | { type: "emote"; seat: number; emote: string }
  | { type: "history"; game: number; step: number; seats: Array<number>; counts: Array<Array<number>>; biggest_war: BiggestWar | null }
  | { type: "record"; game: number; record: Record<string, any> };

export type Request =
  | { type: "create"; name: string; key: string; rules?: Record<string, any> | null; settings?: Record<string, any> | null; id?: number | null }
  | { type: "join"; name: string; key: string; room: string; id?: number | null }
  | { type: "resume"; room: string; key: string; take_back?: boolean; id?: number | null }
  | { type: "watch"; room: string; id?: number | null }
  | { type: "flip"; step: number; game?: number | null; id?: number | null }
  | { type: "auto"; on: boolean; id?: number | null }
  | { type: "cover"; seat: number; step?: number | null; game?: number | null; id?: number | null }
  | { type: "leave"; id?: number | null }
  | { type: "add_walter"; id?: number | null }
  | { type: "remove"; seat: number; id?: number | null }
  | { type: "configure"; rules?: Record<string, any> | null; settings?: Record<string, any> | null; id?: number | null }
  | { type: "start"; salt?: string | null; id?: number | null }
  | { type: "finish"; game?: number | null; id?: number | null }
  | { type: "ping"; id?: number | null }
  | { type: "emote"; emote: "clap" | "cry" | "heart" | "laugh" | "wave" | "wow"; id?: number | null }
  | { type: "history"; id?: number | null }
  | { type: "record"; game?: number | null; id?: number | null }
  | { type: "claim"; name: string; key: string; seat: number; id?: number | null }
  | { type: "answer_claim"; seat: number; ticket: string; allow: boolean; id?: number | null };

export type Value = string | number | boolean | null;
export type Values = Record<string, Value>;
export type Choices = { rules?: Values; settings?: Values };
export type View = { room: Room; game: Game | null };
export type History = Omit<Extract<Message, { type: "history" }>, "type" | "step">;
export type Option = {
  name: string;
  kind: string;
  default: Value;
  choices: (string | number)[];
  minimum: number | null;
  maximum: number | null;
  optional: boolean;
};
