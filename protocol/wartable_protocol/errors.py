"""The named reasons for which a request is refused."""

from enum import StrEnum


class ErrorCode(StrEnum):
    BAD_MESSAGE = "bad_message"
    BAD_RULES = "bad_rules"
    NO_SUCH_ROOM = "no_such_room"
    SEAT_GONE = "seat_gone"
    ROOM_FULL = "room_full"
    ROOM_LOCKED = "room_locked"
    ROOM_DAMAGED = "room_damaged"
    GAME_STARTED = "game_started"
    NOT_PLAYING = "not_playing"
    BAD_STEP = "bad_step"
    BAD_SEAT = "bad_seat"
    NOT_SEATED = "not_seated"
    NOT_HOST = "not_host"
    TOO_FEW_PLAYERS = "too_few_players"
    ALREADY_IN_ROOM = "already_in_room"
    NO_RECORD = "no_record"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


class RefusalError(Exception):
    """A request that changes nothing, with a sentence for the person who sent it."""

    def __init__(self, code: ErrorCode, message: str, retry_after_ms: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after_ms = retry_after_ms
