// The reasons for which a room on the device can refuse, each with its code in docs/protocol.md.
const CODES = {
  already_in_room: "already_in_room",
  bad_message: "bad_message",
  bad_rules: "bad_rules",
  no_free_seat: "room_full",
  no_game_running: "not_playing",
  no_record: "no_record",
  no_such_room: "no_such_room",
  no_such_seat: "bad_seat",
  not_host: "not_host",
  not_in_room: "not_seated",
  not_owner: "not_host",
  nothing_to_undo: "bad_seat",
  nothing_dealt: "not_playing",
  only_between_games: "game_started",
  room_locked: "room_locked",
  room_too_new: "room_damaged",
  room_unreadable: "room_damaged",
  seat_gone: "seat_gone",
  seat_left: "seat_gone",
  seat_removed: "seat_gone",
  seat_not_awaited: "bad_seat",
  seat_not_removable: "bad_seat",
  too_early: "bad_step",
  too_few_players: "too_few_players",
  too_late_to_join: "game_started",
};

/** A request that changes nothing. */
export class Refused extends Error {
  /** @param {keyof typeof CODES} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
    this.code = CODES[reason];
  }
}
