"""Play and watch War from Python. The names below are public, and everything else is private."""

from wartable_client.sdk.entering import create, join, new_key, resume, watch
from wartable_client.sdk.errors import (
    ClosedError,
    MismatchError,
    RefusedError,
    UnavailableError,
    UnreachableError,
    WartableError,
)
from wartable_client.sdk.room_state import Notice
from wartable_client.sdk.seen_games import Proof
from wartable_client.sdk.state import Offline
from wartable_client.sdk.table import Table
from wartable_protocol.errors import ErrorCode
from wartable_protocol.events import (
    Carried,
    Dealt,
    Ended,
    Flipped,
    Forfeited,
    Out,
    Reshuffled,
    Revealed,
    Taken,
    War,
)
from wartable_protocol.messages import (
    Emoted,
    GameHistory,
    Left,
    Paused,
    Spectators,
    Update,
    Welcome,
)
from wartable_protocol.presets import PRESETS
from wartable_protocol.views import (
    ClaimView,
    GameView,
    PlayerView,
    ResultView,
    RoomView,
    SeatView,
    ShownCard,
)

__all__ = [
    "PRESETS",
    "Carried",
    "ClaimView",
    "ClosedError",
    "Dealt",
    "Emoted",
    "Ended",
    "ErrorCode",
    "Flipped",
    "Forfeited",
    "GameHistory",
    "GameView",
    "Left",
    "MismatchError",
    "Notice",
    "Offline",
    "Out",
    "Paused",
    "PlayerView",
    "Proof",
    "RefusedError",
    "Reshuffled",
    "ResultView",
    "Revealed",
    "RoomView",
    "SeatView",
    "ShownCard",
    "Spectators",
    "Table",
    "Taken",
    "UnavailableError",
    "UnreachableError",
    "Update",
    "War",
    "WartableError",
    "Welcome",
    "create",
    "join",
    "new_key",
    "resume",
    "watch",
]
