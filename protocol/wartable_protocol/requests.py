"""What a client may send. Decoding one checks its form, so nothing further in sees a raw map."""

import calendar
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from wartable_engine import MAX_SEATS, MIN_SEATS
from wartable_protocol.fields import tidy_name
from wartable_protocol.people import Face

EmoteName = Literal["wave", "laugh", "wow", "cry", "clap", "heart"]
EMOTES: tuple[str, ...] = get_args(EmoteName)

# JSON has integers of any size, but both encodings must carry the same values.
Integer = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Key = Annotated[str, Meta(min_length=16, max_length=128)]
Salt = Annotated[str, Meta(max_length=64)]
Format = Literal["rounds", "knockout", "class"]
RoundCount = Annotated[int, Meta(ge=1, le=20)]
RoundNumber = Annotated[int, Meta(ge=1, le=2**63 - 1)]
Players = Annotated[list[Integer], Meta(min_length=1, max_length=256)]
Word = Annotated[str, Meta(max_length=128)]
Ticket = Annotated[str, Meta(pattern=r"^[0-9]{6}\Z")]
Date = Annotated[str, Meta(pattern=r"^[1-9][0-9]{3}-(0[1-9]|1[0-2])-[0-9]{2}\Z")]
TableSize = Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)]


class Request(Struct, kw_only=True, omit_defaults=True, tag_field="type"):
    id: Integer | None = None


class _Named(Request):
    name: str
    key: Key

    def __post_init__(self) -> None:
        self.name = tidy_name(self.name)


class Create(_Named, tag="create"):
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None
    face: Face | None = None


class OpenRoom(Request, tag="open_room"):
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None


class Join(_Named, tag="join"):
    room: str
    face: Face | None = None
    undo_leave: bool = False


class Resume(Request, tag="resume"):
    room: str
    key: Key
    take_back: bool = True


class Watch(Request, tag="watch"):
    room: str


class Flip(Request, tag="flip"):
    step: Integer
    game: Integer | None = None


class Auto(Request, tag="auto"):
    on: bool


class Cover(Request, tag="cover"):
    seat: Integer
    step: Integer | None = None
    game: Integer | None = None


class Leave(Request, tag="leave"):
    pass


class AddWalter(Request, tag="add_walter"):
    pass


class Remove(Request, tag="remove"):
    seat: Integer
    ban: bool = False


class Configure(Request, tag="configure"):
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None


class Start(Request, tag="start"):
    salt: Salt | None = None
    without: Annotated[list[Integer], Meta(max_length=MAX_SEATS)] | None = None


class NextSalt(Request, tag="next_salt"):
    salt: Salt
    commitment: str


class Finish(Request, tag="finish"):
    game: Integer | None = None


class Ping(Request, tag="ping"):
    pass


class Emote(Request, tag="emote"):
    emote: EmoteName


class History(Request, tag="history"):
    pass


class Record(Request, tag="record"):
    game: Integer | None = None


class Claim(_Named, tag="claim"):
    seat: Integer


class AnswerClaim(Request, tag="answer_claim"):
    seat: Integer
    ticket: str
    allow: bool


class UndoClaim(Request, tag="undo_claim"):
    seat: Integer
    ban: bool = False


class Profile(Request, tag="profile"):
    name: str | None = None
    face: Face | None = None
    seat: Integer | None = None

    def __post_init__(self) -> None:
        self.name = None if self.name is None else tidy_name(self.name)


class Queue(_Named, tag="queue"):
    face: Face | None = None


class Unqueue(Request, tag="unqueue"):
    key: Key | None = None
    name: str | None = None
    ban: bool = False

    def __post_init__(self) -> None:
        if (self.key is None) == (self.name is None):
            raise ValueError("Expected either `key` or `name`")


class ResetScore(Request, tag="reset_score"):
    total: bool = False


class Results(Request, tag="results"):
    pass


class Peek(Request, tag="peek"):
    room: str
    key: Key


class AddPerson(_Named, tag="add_person"):
    face: Face | None = None


class KeepKey(Request, tag="keep_key"):
    seat: Integer
    key_id: str


class DropKey(Request, tag="drop_key"):
    seat: Integer
    key_id: str


class Admit(Request, tag="admit"):
    name: str


class RestoreSeat(Request, tag="restore_seat"):
    gone: Integer


class MakeOwner(Request, tag="make_owner"):
    seat: Integer


class LeaveCards(Request, tag="leave_cards"):
    on: bool
    emote: EmoteName | None = None


class Erase(Request, tag="erase"):
    pass


class CreateTournament(Request, tag="create_tournament"):
    key: Key
    format: Format
    rounds: RoundCount | None = None
    table_size: TableSize | None = None
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None


class JoinTournament(Request, tag="join_tournament"):
    tournament: str
    key: Key
    name: str | None = None
    face: Face | None = None
    patient: bool = False  # They would rather wait than take a place that a flood can take back.

    def __post_init__(self) -> None:
        self.name = None if self.name is None else tidy_name(self.name)


class ResumeTournament(Request, tag="resume_tournament"):
    tournament: str
    key: Key


class WatchTournament(Request, tag="watch_tournament"):
    tournament: str
    word: Word | None = None


class RoundTables(Request, tag="round_tables"):
    round: RoundNumber


class NextRound(Request, tag="next_round"):
    round: RoundNumber
    salt: Salt | None = None


class EndRound(Request, tag="end_round"):
    round: RoundNumber


class RemovePlayer(Request, tag="remove_player"):
    player: Integer | None = None
    players: Players | None = None

    def __post_init__(self) -> None:
        if (self.player is None) == (self.players is None):
            raise ValueError("Expected either `player` or `players`")


class RestorePlayer(Request, tag="restore_player"):
    player: Integer | None = None
    players: Players | None = None

    def __post_init__(self) -> None:
        if (self.player is None) == (self.players is None):
            raise ValueError("Expected either `player` or `players`")


class ErasePlayer(Request, tag="erase_player"):
    player: Integer


class EndTournament(Request, tag="end_tournament"):
    pass


class AddOrganiser(Request, tag="add_organiser"):
    key: Key


class DropOrganiser(Request, tag="drop_organiser"):
    key_id: str


class RenamePlayer(Request, tag="rename_player"):
    player: Integer
    name: str | None = None

    def __post_init__(self) -> None:
        self.name = None if self.name is None else tidy_name(self.name)


class HandBack(Request, tag="hand_back"):
    """For a `player` in a tournament, or a `seat` in a room."""

    player: Integer | None = None
    newcomer: Integer | None = None
    key: Key | None = None
    seat: Integer | None = None

    def __post_init__(self) -> None:
        if (self.player is None) == (self.seat is None):
            raise ValueError("Expected either `player` or `seat`")
        if (self.newcomer is None) == (self.key is None):
            raise ValueError("Expected either `newcomer` or `key`")
        if self.seat is not None and self.key is None:
            raise ValueError("Expected `key`")


class ConfigureTournament(Request, tag="configure_tournament"):
    format: Format | None = None
    rounds: RoundCount | None = None
    table_size: TableSize | None = None
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None


class AddPlayers(Request, tag="add_players"):
    names: Annotated[list[str], Meta(min_length=1, max_length=30)]
    batch: Annotated[str, Meta(max_length=64)] | Integer | None = None

    def __post_init__(self) -> None:
        self.names = [name.strip() and tidy_name(name) for name in self.names]


class SetLevel(Request, tag="set_level"):
    players: Players
    rules: dict[str, Any]


class StartLesson(Request, tag="start_lesson"):
    minutes: Annotated[int, Meta(ge=1, le=240)]
    date: Date | None = None
    salt: Salt | None = None

    def __post_init__(self) -> None:
        if self.date:
            year, month, day = map(int, self.date.split("-"))
            if not 1 <= day <= calendar.monthrange(year, month)[1]:
                raise ValueError("That month has no such day")


class EndLesson(Request, tag="end_lesson"):
    pass


class TakePlace(Request, tag="take_place"):
    tournament: str
    word: Word
    player: Integer
    key: Key


class FreePlace(Request, tag="free_place"):
    player: Integer | None = None
    discard: bool = False
    players: Players | None = None

    def __post_init__(self) -> None:
        if (self.player is None) == (self.players is None):
            raise ValueError("Expected either `player` or `players`")


class LetIn(Request, tag="let_in"):
    player: Integer
    ticket: Ticket


class Answer(Request, tag="answer"):
    step: Integer
    value: Integer | None
    skip: bool = False  # It was never asked, so it counts nothing and is no longer waited for.


class Report(Request, tag="report"):
    players: Annotated[list[Integer], Meta(max_length=10)] | None = None


TournamentRequest = (
    CreateTournament
    | JoinTournament
    | ResumeTournament
    | WatchTournament
    | RoundTables
    | NextRound
    | EndRound
    | RemovePlayer
    | RenamePlayer
    | HandBack
    | ConfigureTournament
    | RestorePlayer
    | ErasePlayer
    | EndTournament
    | AddOrganiser
    | DropOrganiser
    | AddPlayers
    | SetLevel
    | StartLesson
    | EndLesson
    | TakePlace
    | FreePlace
    | LetIn
    | Report
)

AnyRequest = (
    Create
    | Join
    | Resume
    | Watch
    | Flip
    | Auto
    | Cover
    | Leave
    | AddWalter
    | Remove
    | Configure
    | Start
    | NextSalt
    | Finish
    | Ping
    | Emote
    | History
    | Record
    | Claim
    | AnswerClaim
    | UndoClaim
    | OpenRoom
    | Profile
    | Queue
    | Unqueue
    | ResetScore
    | Results
    | Peek
    | AddPerson
    | KeepKey
    | DropKey
    | Admit
    | RestoreSeat
    | MakeOwner
    | LeaveCards
    | Erase
    | Answer
    | TournamentRequest
)

# What a client may send again after `unavailable` or a lost line, since twice does no more than
# once. Each maps to the fields that it must carry for that to hold.
SAFE_TO_RESEND: dict[str, tuple[str, ...]] = {
    "create": (),
    "join": (),
    "resume": (),
    "watch": (),
    "flip": ("game",),
    "finish": ("game",),
    "next_salt": (),
    "auto": (),
    "leave": (),
    "history": (),
    "record": (),
    "ping": (),
    "open_room": (),
    "profile": (),
    "queue": (),
    "unqueue": (),
    "results": (),
    "peek": (),
    "add_person": (),
    "keep_key": (),
    "drop_key": (),
    "admit": (),
    "restore_seat": (),
    "make_owner": (),
    "leave_cards": (),
    "erase": (),
    "hand_back": ("seat",),
    "create_tournament": (),
    "join_tournament": (),
    "resume_tournament": (),
    "watch_tournament": (),
    "round_tables": (),
    "next_round": (),
    "end_round": (),
    "rename_player": ("name",),
    "configure_tournament": (),
    "remove_player": ("players",),
    "add_players": ("batch",),
    "restore_player": (),
    "erase_player": (),
    "end_tournament": (),
    "add_organiser": (),
    "drop_organiser": (),
    "set_level": (),
    "start_lesson": (),
    "end_lesson": (),
    "take_place": (),
    "free_place": (),
    "let_in": (),
    "answer": (),
    "report": (),
}
