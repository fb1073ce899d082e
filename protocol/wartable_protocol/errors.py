"""Why a request is refused: a code for what to do about it, and a reason for what to say."""

from enum import Enum, StrEnum, unique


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
    SERVER_ERROR = "server_error"
    IS_TOURNAMENT = "is_tournament"
    BANNED = "banned"


@unique
class Reason(Enum):
    """Each exact cause, with its code and its sentence. On the wire it is its name in lowercase."""

    BAD_MESSAGE = ErrorCode.BAD_MESSAGE, "That message was not understood."
    BAD_RULES = ErrorCode.BAD_RULES, "A rule or setting is wrong."
    NO_SUCH_ROOM = ErrorCode.NO_SUCH_ROOM, "There is no room with that code."
    ROOM_CLOSED = ErrorCode.NO_SUCH_ROOM, "That room was closed by whoever runs this server."
    ROOM_ERASED = ErrorCode.NO_SUCH_ROOM, "That was erased by the person whose it was."
    SEAT_GONE = ErrorCode.SEAT_GONE, "This room knows of no seat for you."
    SEAT_LEFT = ErrorCode.SEAT_GONE, "You gave up your seat in this room."
    SEAT_REMOVED = ErrorCode.SEAT_GONE, "You were removed from this room."
    KEY_DROPPED = ErrorCode.SEAT_GONE, "This device no longer holds that seat."
    TURNED_AWAY = ErrorCode.SEAT_GONE, "The people at this table said no."
    KEPT_OUT = ErrorCode.SEAT_GONE, "The host is keeping you out of this room, but you can watch."
    NO_FREE_SEAT = ErrorCode.ROOM_FULL, "Every seat at this table is taken."
    TOO_MANY_SPECTATORS = ErrorCode.ROOM_FULL, "Too many people are watching this room."
    TOO_MANY_CLAIMS = ErrorCode.ROOM_FULL, "Too many people are asking for seats just now."
    ROOM_LOCKED = ErrorCode.ROOM_LOCKED, "This room is locked, but you can watch."
    UNATTENDED = (
        ErrorCode.ROOM_LOCKED,
        "Nobody is at this table to let you in. You can wait at the door.",
    )
    ROOM_UNREADABLE = (
        ErrorCode.ROOM_DAMAGED,
        "This room's saved game is damaged. It has been left as it is.",
    )
    ROOM_TOO_NEW = (
        ErrorCode.ROOM_DAMAGED,
        "This room was saved by a newer wartable, so this server cannot open it.",
    )
    TOO_LATE_TO_JOIN = ErrorCode.GAME_STARTED, "This game has started, but you can watch."
    ONLY_BETWEEN_GAMES = ErrorCode.GAME_STARTED, "That has to wait until this game is over."
    NO_GAME_RUNNING = ErrorCode.NOT_PLAYING, "No game is being played."
    NOTHING_DEALT = ErrorCode.NOT_PLAYING, "No cards have been dealt yet."
    TOO_EARLY = ErrorCode.BAD_STEP, "It is not time for that yet."
    SEAT_NOT_AWAITED = ErrorCode.BAD_SEAT, "The game is not waiting for that player."
    SEAT_NOT_REMOVABLE = ErrorCode.BAD_SEAT, "That seat cannot be removed."
    SEAT_NOT_AWAY = ErrorCode.BAD_SEAT, "Only an away player's seat can be asked for."
    CLAIM_GONE = ErrorCode.BAD_SEAT, "That person is no longer asking for the seat."
    KEY_IN_USE = ErrorCode.BAD_SEAT, "That key already holds a seat here."
    NO_SUCH_SEAT = ErrorCode.BAD_SEAT, "Nobody sits there."
    NOTHING_TO_UNDO = ErrorCode.BAD_SEAT, "Nobody has been let into that seat."
    NO_SUCH_KEY = ErrorCode.BAD_SEAT, "That key does not hold that seat."
    LAST_KEY = ErrorCode.BAD_SEAT, "That is the only key to that seat."
    TOO_MANY_KEYS = ErrorCode.BAD_SEAT, "That seat has eight keys already. Drop one first."
    NOT_IN_ROOM = ErrorCode.NOT_SEATED, "You are not in a room."
    NOT_A_PLAYER = ErrorCode.NOT_SEATED, "Only a player at this table can do that."
    NOT_HOST = ErrorCode.NOT_HOST, "Only the host can do that."
    NOT_OWNER = ErrorCode.NOT_HOST, "Only the owner of this table can do that."
    NOT_REGULAR = ErrorCode.NOT_HOST, "Only someone who usually plays here can do that."
    TOO_FEW_PLAYERS = ErrorCode.TOO_FEW_PLAYERS, "It takes two to play. Add Walter?"
    ALREADY_IN_ROOM = ErrorCode.ALREADY_IN_ROOM, "You are already in a room. Leave it first."
    ALREADY_SEATED = ErrorCode.ALREADY_IN_ROOM, "You already have a seat."
    BANNED = ErrorCode.BANNED, "The host has asked you to stay out of this room."
    NO_RECORD = ErrorCode.NO_RECORD, "This room has no record of such a game."
    TOO_FAST = ErrorCode.RATE_LIMITED, "That is too fast."
    TOO_MANY_ROOMS = (
        ErrorCode.RATE_LIMITED,
        "Too many rooms have been made from here. Please wait a little.",
    )
    TOO_MANY_WRONG_CODES = (
        ErrorCode.RATE_LIMITED,
        "Too many wrong codes have been tried from here. Please wait a little.",
    )
    ROOM_BUSY = ErrorCode.RATE_LIMITED, "This room is very busy. Please try again."
    STORE_UNAVAILABLE = (
        ErrorCode.UNAVAILABLE,
        "The game cannot be saved just now. It will go on shortly.",
    )
    CODE_TAKEN = ErrorCode.UNAVAILABLE, "That room code is in use. Please try again."
    SERVER_ERROR = ErrorCode.SERVER_ERROR, "Something went wrong on the server. The game is safe."

    IS_TOURNAMENT = ErrorCode.IS_TOURNAMENT, "That code is for a tournament or a class, not a room."
    NO_SUCH_TOURNAMENT = ErrorCode.NO_SUCH_ROOM, "There is no tournament with that code."
    IS_ROOM = ErrorCode.NO_SUCH_ROOM, "That code is a room's, not a tournament's."
    PLACE_GONE = ErrorCode.SEAT_GONE, "You have no place in this tournament."
    REMOVED_FROM_TOURNAMENT = ErrorCode.BANNED, "You were removed from this tournament."
    TOURNAMENT_FULL = ErrorCode.ROOM_FULL, "This tournament is full, but you can watch."
    TOO_MANY_NEWCOMERS = (
        ErrorCode.RATE_LIMITED,
        "Too many are joining at once. Please wait a little.",
    )
    CROWDED_OUT = (
        ErrorCode.SEAT_GONE,
        "Too many joined at once, and you lost your place. Join again.",
    )
    TOURNAMENT_LOCKED = ErrorCode.ROOM_LOCKED, "This tournament is locked, but you can watch."
    TOURNAMENT_TABLE = ErrorCode.ROOM_LOCKED, "This table is a tournament's, but you can watch."
    ROUND_RUNNING = ErrorCode.GAME_STARTED, "That has to wait until this round is over."
    TOURNAMENT_BEGUN = ErrorCode.GAME_STARTED, "The tournament has gone too far for that."
    TOURNAMENT_OVER = ErrorCode.GAME_STARTED, "This tournament is over."
    ROUND_NOT_COME = ErrorCode.BAD_STEP, "That round has not come yet."
    TOO_FEW_ENTRANTS = ErrorCode.TOO_FEW_PLAYERS, "More players have to join first."
    NO_SUCH_PLAYER = ErrorCode.BAD_SEAT, "That player is not in this tournament."
    NOT_ORGANISER = ErrorCode.NOT_HOST, "Only the organiser can do that."
    NOT_IN_TOURNAMENT = ErrorCode.NOT_SEATED, "You are not in a tournament."
    HAS_PLAYED = ErrorCode.BAD_SEAT, "That newcomer has played, and would lose their results."

    NOT_IN_CLASS = ErrorCode.BAD_MESSAGE, "That is for a tournament, and this is a class."
    ONLY_IN_CLASS = ErrorCode.BAD_MESSAGE, "That is only for a class."
    WRONG_WORD = ErrorCode.ROOM_LOCKED, "Those are not the pictures of a lesson that is on."
    PLACE_TAKEN = ErrorCode.BAD_SEAT, "Somebody is playing under that name on another device."
    PLACE_FREED = ErrorCode.BAD_SEAT, "The teacher has put this key out of that place."
    TABLE_SEALED = ErrorCode.NOT_PLAYING, "This table's answers have been counted."

    def __init__(self, code: ErrorCode, sentence: str) -> None:
        self.code = code
        self.sentence = sentence

    @property
    def word(self) -> str:
        return self.name.lower()


class RefusalError(Exception):
    """A request that changes nothing, with a sentence for the person who sent it."""

    def __init__(
        self,
        reason: Reason,
        message: str | None = None,
        *,
        retry_after_ms: int | None = None,
        ticket: str | None = None,
    ) -> None:
        self.reason = reason
        self.code = reason.code
        self.message = message or reason.sentence
        self.retry_after_ms = retry_after_ms
        self.ticket = ticket
        super().__init__(self.message)
