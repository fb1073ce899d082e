// Written by scripts/page_protocol.py from the Python declarations. Do not edit.

export const MIN_SEATS = 2;
export const MAX_SEATS = 8;
export const FACES = ["fox", "panda", "frog", "cat", "owl", "pig", "lion", "rabbit", "bear", "dog", "monkey", "penguin", "koala", "tiger", "mouse", "elephant"];
export const WALTER_FACE = "walter";
export const ADJECTIVES = ["brave", "bright", "calm", "cheery", "clever", "cosy", "daring", "eager", "gentle", "happy", "jolly", "kind", "lucky", "merry", "speedy", "sunny"];

/** @type {Record<string, string[] | undefined>} */
export const SAFE_TO_RESEND = {"create": [], "join": [], "resume": [], "watch": [], "flip": ["game"], "finish": ["game"], "next_salt": [], "auto": [], "leave": [], "history": [], "record": [], "ping": [], "open_room": [], "profile": [], "queue": [], "unqueue": [], "results": [], "peek": [], "add_person": [], "keep_key": [], "drop_key": [], "admit": [], "restore_seat": [], "make_owner": [], "leave_cards": [], "erase": [], "hand_back": ["seat"], "create_tournament": [], "join_tournament": [], "resume_tournament": [], "watch_tournament": [], "round_tables": [], "next_round": [], "end_round": [], "rename_player": ["name"], "configure_tournament": [], "remove_player": ["players"], "add_players": ["batch"], "restore_player": [], "erase_player": [], "end_tournament": [], "add_organiser": [], "drop_organiser": [], "set_level": [], "start_lesson": [], "end_lesson": [], "take_place": [], "free_place": [], "let_in": [], "answer": [], "report": []};

/** @type {import("./types.js").Option[]} */
export const RULE_OPTIONS = [
  {"name": "mode", "kind": "choice", "default": "classic", "choices": ["classic", "quick"], "minimum": null, "maximum": null, "optional": false},
  {"name": "face_down", "kind": "number", "default": 3, "choices": [], "minimum": 1, "maximum": 3, "optional": false},
  {"name": "won_cards", "kind": "choice", "default": "pile", "choices": ["pile", "under"], "minimum": null, "maximum": null, "optional": false},
  {"name": "short_war", "kind": "choice", "default": "last_card", "choices": ["last_card", "lose"], "minimum": null, "maximum": null, "optional": false},
  {"name": "jokers", "kind": "flag", "default": false, "choices": [], "minimum": null, "maximum": null, "optional": false},
  {"name": "twos_beat_aces", "kind": "flag", "default": false, "choices": [], "minimum": null, "maximum": null, "optional": false},
  {"name": "deal", "kind": "choice", "default": "even", "choices": ["even", "all"], "minimum": null, "maximum": null, "optional": false},
  {"name": "battle_limit", "kind": "number", "default": null, "choices": [], "minimum": 1, "maximum": 1000000, "optional": true},
  {"name": "time_limit", "kind": "number", "default": null, "choices": [], "minimum": 1, "maximum": 1000000, "optional": true},
  {"name": "pack", "kind": "choice", "default": "standard", "choices": ["standard", "numbers"], "minimum": null, "maximum": null, "optional": false},
  {"name": "lowest_wins", "kind": "flag", "default": false, "choices": [], "minimum": null, "maximum": null, "optional": false},
  {"name": "compare", "kind": "choice", "default": "card", "choices": ["card", "sum", "difference", "product", "fraction", "tens", "hundreds"], "minimum": null, "maximum": null, "optional": false},
];

/** @type {Record<string, import("./types.js").Values | undefined>} */
export const NO_EFFECT_WITH = {"twos_beat_aces": {"pack": "numbers", "lowest_wins": true}};

/** @type {Record<string, import("./types.js").Values>} */
export const NEEDS = {"compare": {"mode": "quick", "pack": "numbers", "jokers": false}};

/** @type {import("./types.js").Option[]} */
export const SETTING_OPTIONS = [
  {"name": "pace_ms", "kind": "number", "default": 1000, "choices": [], "minimum": 50, "maximum": 10000, "optional": false},
  {"name": "cover_after_s", "kind": "number", "default": null, "choices": [], "minimum": 1, "maximum": 3600, "optional": true},
  {"name": "locked", "kind": "flag", "default": false, "choices": [], "minimum": null, "maximum": null, "optional": false},
  {"name": "first_to", "kind": "number", "default": null, "choices": [], "minimum": 1, "maximum": 99, "optional": true},
  {"name": "next_game_s", "kind": "number", "default": null, "choices": [], "minimum": 1, "maximum": 60, "optional": true},
  {"name": "given_names", "kind": "flag", "default": false, "choices": [], "minimum": null, "maximum": null, "optional": false},
  {"name": "practice", "kind": "flag", "default": false, "choices": [], "minimum": null, "maximum": null, "optional": false},
];

export const PRESETS = {
  classic: {"rules": {}, "settings": {}, "age": null},
  quick: {"rules": {"mode": "quick"}, "settings": {}, "age": null},
  speed: {"rules": {}, "settings": {"pace_ms": 300}, "age": null},
  one_card: {"rules": {"face_down": 1}, "settings": {}, "age": null},
  jokers: {"rules": {"jokers": true}, "settings": {}, "age": null},
  bedtime: {"rules": {"time_limit": 600}, "settings": {}, "age": null},
  party: {"rules": {"mode": "quick", "face_down": 1}, "settings": {"first_to": 3, "next_game_s": 5}, "age": null},
  lowest: {"rules": {"lowest_wins": true}, "settings": {}, "age": null},
  numbers: {"rules": {"mode": "quick", "pack": "numbers"}, "settings": {"practice": true}, "age": 4},
  sums: {"rules": {"mode": "quick", "pack": "numbers", "compare": "sum"}, "settings": {"practice": true}, "age": 6},
  differences: {"rules": {"mode": "quick", "pack": "numbers", "compare": "difference"}, "settings": {"practice": true}, "age": 6},
  tens: {"rules": {"mode": "quick", "pack": "numbers", "compare": "tens"}, "settings": {"practice": true}, "age": 6},
  hundreds: {"rules": {"mode": "quick", "pack": "numbers", "compare": "hundreds"}, "settings": {"practice": true}, "age": 7},
  times_tables: {"rules": {"mode": "quick", "pack": "numbers", "compare": "product"}, "settings": {"practice": true}, "age": 8},
  fractions: {"rules": {"mode": "quick", "pack": "numbers", "compare": "fraction"}, "settings": {"practice": true}, "age": 9},
};
