// Written by scripts/page_protocol.py from the Python declarations. Do not edit.

export interface ShownCard {
  seat: number;
  card: string;
  down: number;
  cards?: Array<string>;
}

export interface Key {
  id: string;
  trial: boolean;
}

export interface Seat {
  seat: number;
  name: string;
  walter: boolean;
  connected: boolean;
  covered: boolean;
  auto: boolean;
  face: string;
  wins: number;
  claimed: boolean;
  total: number;
  regular: boolean;
  cards_left: boolean;
  keys: Array<Key>;
  person: number;
  emote: string | null;
}

export interface Claim {
  seat: number;
  name: string;
  ticket: string;
  pictures: Array<string>;
}

export interface Waiter {
  name: string;
  face: string;
  admitted: boolean;
}

export interface TournamentLink {
  code: string;
  round: number;
  table: number;
  friendly: boolean;
  lesson: boolean;
}

export interface Gone {
  id: number;
  name: string;
  face: string;
  banned: boolean;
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
  played: number;
  queue: Array<Waiter>;
  champion: number | null;
  tournament: TournamentLink | null;
  next_salt: string | null;
  next_deal_ms: number | null;
  owner: number | null;
  absent_owner: number | null;
  unattended: boolean;
  gone: Array<Gone>;
  keep_days: number | null;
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

export interface FinalHand {
  seat: number;
  name: string;
  face: string;
  cards: number;
  person: number | null;
  in_person: boolean | null;
}

export interface PastResult {
  game: number;
  players: Array<FinalHand>;
  winners: Array<number>;
  reason: string;
  battles: number;
  ended_at: number | null;
}

export interface Entrant {
  id: number;
  name: string;
  face: string;
  connected: boolean;
  wins: number;
  cards: number;
  out: boolean;
  place: number;
  late: boolean;
  level: Record<string, any> | null;
  held: boolean;
}

export interface TournamentTable {
  room: string;
  players: Array<number>;
  friendly: boolean;
  winners: Array<number> | null;
  cards: Array<number> | null;
  drawn: boolean;
  written_off: boolean;
  walter: boolean;
  gone: number;
  unplayed: boolean;
}

export interface Lesson {
  word: string;
  time_left_ms: number;
  date: string;
  commitment: string;
  salt: string;
}

export interface PastLesson {
  commitment: string;
  salt: string;
  secret: string;
}

export interface Removed {
  id: number;
  name: string;
  face: string;
  left: boolean;
}

export interface Tournament {
  code: string;
  format: string;
  rounds: number | null;
  table_size: number;
  rules: Record<string, any>;
  settings: Record<string, any>;
  phase: string;
  round: number;
  players: Array<Entrant>;
  tables: Array<TournamentTable>;
  winners: Array<number> | null;
  commitment: string;
  keep_days: number | null;
  lesson: Lesson | null;
  last_lesson: PastLesson | null;
  keys: Array<Key>;
  removed: Array<Removed>;
  word_length: number | null;
}

export interface SeatFigures {
  player: number | null;
  cards: number;
  connected: boolean;
  covered: boolean;
  waiting: boolean;
}

export interface TableFigures {
  room: string;
  battle: number;
  war: boolean;
  ended: boolean;
  waited_s: number;
  seats: Array<SeatFigures>;
}

export interface ChildFigures {
  player: number;
  answered: number;
  right: number;
  wrong_in_a_row: number;
}

export interface DayReport {
  date: string;
  compare: string;
  answered: number;
  right: number;
}

export interface MissedFact {
  compare: string;
  cards: Array<number>;
  times: number;
}

export interface ChildReport {
  player: number;
  name: string;
  rules: Record<string, any>;
  days: Array<DayReport>;
  missed: Array<MissedFact>;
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
  | { type: "error"; code: string; message: string; id?: number | null; retry_after_ms?: number | null; reason?: string | null; ticket?: string | null }
  | { type: "paused" }
  | { type: "pong" }
  | { type: "spectators"; count: number }
  | { type: "emote"; seat: number; emote: string }
  | { type: "history"; game: number; step: number; seats: Array<number>; counts: Array<Array<number>>; biggest_war: BiggestWar | null }
  | { type: "record"; game: number; record: Record<string, any> }
  | { type: "results"; results: Array<PastResult> }
  | { type: "queued"; name: string; face: string }
  | { type: "peek"; room: Room; seat: number | null; face: string }
  | { type: "tournament"; seq: number; you: number | null; organiser: boolean; tournament: Tournament }
  | { type: "overview"; round: number; tables: Array<TableFigures>; answered?: number | null; right?: number | null; players?: Array<ChildFigures> | null }
  | { type: "round_tables"; round: number; tables: Array<TournamentTable>; commitment: string; salt: string; secret: string | null }
  | { type: "report"; report: Array<ChildReport> };

export type Request =
  | { type: "create"; name: string; key: string; rules?: Record<string, any> | null; settings?: Record<string, any> | null; face?: string | null; id?: number | null }
  | { type: "join"; name: string; key: string; room: string; face?: string | null; undo_leave?: boolean; id?: number | null }
  | { type: "resume"; room: string; key: string; take_back?: boolean; id?: number | null }
  | { type: "watch"; room: string; id?: number | null }
  | { type: "flip"; step: number; game?: number | null; id?: number | null }
  | { type: "auto"; on: boolean; id?: number | null }
  | { type: "cover"; seat: number; step?: number | null; game?: number | null; id?: number | null }
  | { type: "leave"; id?: number | null }
  | { type: "add_walter"; id?: number | null }
  | { type: "remove"; seat: number; ban?: boolean; id?: number | null }
  | { type: "configure"; rules?: Record<string, any> | null; settings?: Record<string, any> | null; id?: number | null }
  | { type: "start"; salt?: string | null; without?: Array<number> | null; id?: number | null }
  | { type: "next_salt"; salt: string; commitment: string; id?: number | null }
  | { type: "finish"; game?: number | null; id?: number | null }
  | { type: "ping"; id?: number | null }
  | { type: "emote"; emote: "clap" | "cry" | "heart" | "laugh" | "wave" | "wow"; id?: number | null }
  | { type: "history"; id?: number | null }
  | { type: "record"; game?: number | null; id?: number | null }
  | { type: "claim"; name: string; key: string; seat: number; id?: number | null }
  | { type: "answer_claim"; seat: number; ticket: string; allow: boolean; id?: number | null }
  | { type: "undo_claim"; seat: number; ban?: boolean; id?: number | null }
  | { type: "open_room"; rules?: Record<string, any> | null; settings?: Record<string, any> | null; id?: number | null }
  | { type: "profile"; name?: string | null; face?: string | null; seat?: number | null; id?: number | null }
  | { type: "queue"; name: string; key: string; face?: string | null; id?: number | null }
  | { type: "unqueue"; key?: string | null; name?: string | null; ban?: boolean; id?: number | null }
  | { type: "reset_score"; total?: boolean; id?: number | null }
  | { type: "results"; id?: number | null }
  | { type: "peek"; room: string; key: string; id?: number | null }
  | { type: "add_person"; name: string; key: string; face?: string | null; id?: number | null }
  | { type: "keep_key"; seat: number; key_id: string; id?: number | null }
  | { type: "drop_key"; seat: number; key_id: string; id?: number | null }
  | { type: "admit"; name: string; id?: number | null }
  | { type: "restore_seat"; gone: number; id?: number | null }
  | { type: "make_owner"; seat: number; id?: number | null }
  | { type: "leave_cards"; on: boolean; emote?: "clap" | "cry" | "heart" | "laugh" | "wave" | "wow" | null; id?: number | null }
  | { type: "erase"; id?: number | null }
  | { type: "answer"; step: number; value: number | null; skip?: boolean; id?: number | null }
  | { type: "create_tournament"; key: string; format: "class" | "knockout" | "rounds"; rounds?: number | null; table_size?: number | null; rules?: Record<string, any> | null; settings?: Record<string, any> | null; id?: number | null }
  | { type: "join_tournament"; tournament: string; key: string; name?: string | null; face?: string | null; patient?: boolean; id?: number | null }
  | { type: "resume_tournament"; tournament: string; key: string; id?: number | null }
  | { type: "watch_tournament"; tournament: string; word?: string | null; id?: number | null }
  | { type: "round_tables"; round: number; id?: number | null }
  | { type: "next_round"; round: number; salt?: string | null; id?: number | null }
  | { type: "end_round"; round: number; id?: number | null }
  | { type: "remove_player"; player?: number | null; players?: Array<number> | null; id?: number | null }
  | { type: "rename_player"; player: number; name?: string | null; id?: number | null }
  | { type: "hand_back"; player?: number | null; newcomer?: number | null; key?: string | null; seat?: number | null; id?: number | null }
  | { type: "configure_tournament"; format?: "class" | "knockout" | "rounds" | null; rounds?: number | null; table_size?: number | null; rules?: Record<string, any> | null; settings?: Record<string, any> | null; id?: number | null }
  | { type: "restore_player"; player?: number | null; players?: Array<number> | null; id?: number | null }
  | { type: "erase_player"; player: number; id?: number | null }
  | { type: "end_tournament"; id?: number | null }
  | { type: "add_organiser"; key: string; id?: number | null }
  | { type: "drop_organiser"; key_id: string; id?: number | null }
  | { type: "add_players"; names: Array<string>; batch?: string | number | null; id?: number | null }
  | { type: "set_level"; players: Array<number>; rules: Record<string, any>; id?: number | null }
  | { type: "start_lesson"; minutes: number; date?: string | null; salt?: string | null; id?: number | null }
  | { type: "end_lesson"; id?: number | null }
  | { type: "take_place"; tournament: string; word: string; player: number; key: string; id?: number | null }
  | { type: "free_place"; player?: number | null; discard?: boolean; players?: Array<number> | null; id?: number | null }
  | { type: "let_in"; player: number; ticket: string; id?: number | null }
  | { type: "report"; players?: Array<number> | null; id?: number | null };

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
