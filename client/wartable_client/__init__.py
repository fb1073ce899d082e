"""Play and watch War from Python. The names below are public, and everything else is private."""

from wartable_client.sdk.comparing import best_seats, worth_of
from wartable_client.sdk.entering import create, join, open_room, peek, resume, watch
from wartable_client.sdk.entering_tournaments import (
    create_tournament,
    join_tournament,
    resume_tournament,
    watch_tournament,
)
from wartable_client.sdk.errors import (
    ClosedError,
    MismatchError,
    RefusedError,
    RewoundError,
    UnavailableError,
    UnreachableError,
    WartableError,
)
from wartable_client.sdk.keys import key_of, new_key
from wartable_client.sdk.room_state import Notice
from wartable_client.sdk.seen_games import Proof
from wartable_client.sdk.state import Offline, Upgrading
from wartable_client.sdk.table import Table
from wartable_client.sdk.tournament import Tournament
from wartable_client.sdk.tournament_state import TournamentNotice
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
    Overview,
    Paused,
    Peeked,
    Queued,
    RoundReport,
    Spectators,
    TournamentPicture,
    Update,
    Welcome,
)
from wartable_protocol.people import FACES
from wartable_protocol.presets import PRESETS
from wartable_protocol.tournament_views import (
    Entrant,
    SeatFigures,
    TableFigures,
    TournamentTable,
    TournamentView,
)
from wartable_protocol.views import (
    ClaimView,
    FinalHand,
    GameView,
    GoneView,
    KeyView,
    PastResult,
    PlayerView,
    ResultView,
    RoomView,
    SeatView,
    ShownCard,
    WaiterView,
)

__all__ = [
    "FACES",
    "PRESETS",
    "Carried",
    "ClaimView",
    "ClosedError",
    "Dealt",
    "Emoted",
    "Ended",
    "Entrant",
    "ErrorCode",
    "FinalHand",
    "Flipped",
    "Forfeited",
    "GameHistory",
    "GameView",
    "GoneView",
    "KeyView",
    "Left",
    "MismatchError",
    "Notice",
    "Offline",
    "Out",
    "Overview",
    "PastResult",
    "Paused",
    "Peeked",
    "PlayerView",
    "Proof",
    "Queued",
    "RefusedError",
    "Reshuffled",
    "ResultView",
    "Revealed",
    "RewoundError",
    "RoomView",
    "RoundReport",
    "SeatFigures",
    "SeatView",
    "ShownCard",
    "Spectators",
    "Table",
    "TableFigures",
    "Taken",
    "Tournament",
    "TournamentNotice",
    "TournamentPicture",
    "TournamentTable",
    "TournamentView",
    "UnavailableError",
    "UnreachableError",
    "Update",
    "Upgrading",
    "WaiterView",
    "War",
    "WartableError",
    "Welcome",
    "best_seats",
    "create",
    "create_tournament",
    "join",
    "join_tournament",
    "key_of",
    "new_key",
    "open_room",
    "peek",
    "resume",
    "resume_tournament",
    "watch",
    "watch_tournament",
    "worth_of",
]
