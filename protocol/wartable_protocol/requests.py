"""What a client may send. Decoding one checks its form, so nothing further in sees a raw map."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from wartable_protocol.fields import tidy_name

EmoteName = Literal["wave", "laugh", "wow", "cry", "clap", "heart"]
EMOTES: tuple[str, ...] = get_args(EmoteName)

# JSON has integers of any size, but both encodings must carry the same values.
Integer = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Key = Annotated[str, Meta(min_length=16, max_length=128)]
Salt = Annotated[str, Meta(max_length=64)]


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


class Join(_Named, tag="join"):
    room: str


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


class Configure(Request, tag="configure"):
    rules: dict[str, Any] | None = None
    settings: dict[str, Any] | None = None


class Start(Request, tag="start"):
    salt: Salt | None = None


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
    | Finish
    | Ping
    | Emote
    | History
    | Record
    | Claim
    | AnswerClaim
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
    "auto": (),
    "leave": (),
    "history": (),
    "record": (),
    "ping": (),
}
