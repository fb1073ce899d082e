// The engine's values. None is ever changed: a step makes a new game.

/** The house rules of docs/rules.md, by their names there. */
export interface Rules {
  mode: "classic" | "quick";
  face_down: number;
  won_cards: "pile" | "under";
  short_war: "last_card" | "lose";
  jokers: boolean;
  twos_beat_aces: boolean;
  deal: "even" | "all";
  battle_limit: number | null;
  time_limit: number | null;
  pack?: "standard" | "numbers";
  lowest_wins?: boolean;
  compare?: "card" | "sum" | "difference" | "product" | "fraction" | "tens" | "hundreds";
}

/** The house rules that decide a battle, resolved into all that a step needs of them. */
export interface Comparison {
  cardsUp: number;
  /** Of the cards that one seat has turned up. */
  worth: (cards: string[]) => number;
  /** The worth that wins, of those that are showing. */
  best: (worths: number[]) => number;
}

export interface Hand {
  seat: number;
  /** Top first. */
  deck: string[];
  won: string[];
  /** The battle that knocked it out. */
  outAt: number | null;
}

/** What a seat turned up, and how many cards went face down beneath it. */
export interface Play {
  seat: number;
  card: string;
  down: number;
  /** If it turned up several: in the order drawn, from `card` on. */
  cards?: string[];
}

export interface Result {
  winners: number[];
  reason: string;
  /** Best first. Equals share a place. */
  places: number[][];
}

export interface Game {
  rules: Rules;
  comparison: Comparison;
  seed: number[];
  /** Lowest seat first. */
  hands: Hand[];
  pot: string[];
  aside: string[];
  /** What the unfinished battle has shown: empty unless there is a war on. */
  table: Play[];
  /** The seats that lay cards in the next step. */
  fighting: number[];
  battles: number;
  steps: number;
  result: Result | null;
}

/** As in docs/protocol.md, but that a reveal does not know its step's number in the room. */
export type Event =
  | { type: "reshuffled"; seat: number }
  | { type: "revealed"; cards: Play[] }
  | { type: "forfeited"; seat: number; count: number }
  | { type: "war"; seats: number[] }
  | { type: "taken"; seat: number; cards: string[] }
  | { type: "carried" }
  | { type: "out"; seat: number }
  | { type: "ended"; winners: number[]; reason: string };

export interface Outcome {
  game: Game;
  events: Event[];
}

/** All that decides a game. */
export interface Deal {
  rules: Rules;
  players: { seat: number; name: string }[];
  secret: string;
  salt: string;
  /** After how many battles it was cut short, and why. */
  stopped: { battle: number; reason: string } | null;
}
