"""What a client knows of its room, kept up to date from the server's messages."""

from wartable_client.sdk.seen_games import SeenGames, went_back
from wartable_client.sdk.state import Offline, State
from wartable_protocol.errors import ErrorCode, Reason
from wartable_protocol.events import Revealed
from wartable_protocol.messages import AnyMessage, Emoted, Left, Paused, Spectators, Update, Welcome
from wartable_protocol.requests import Request, Resume, Watch
from wartable_protocol.views import GameView, RoomView, SeatView

RoomNews = Welcome | Update | Spectators | Emoted
Notice = RoomNews | Offline | Paused | Left

# A room remembers whom it has put out, so a plain `seat_gone` means that it never knew the key.
_WHY_GONE: dict[str, str] = {ErrorCode.SEAT_GONE: "lost", Reason.SEAT_LEFT.word: "left"}


class RoomState(State[RoomNews]):
    noun = "table"
    room: RoomView  # From the first welcome on.

    def __init__(self, code: str | None) -> None:
        super().__init__(code)
        self.game: GameView | None = None
        self.seat: int | None = None
        self.seq = 0
        self.spectators = 0
        self.revealed: Revealed | None = None  # The latest that was seen.
        self.answered_step = 0
        self.seen_games = SeenGames()

    @property
    def running(self) -> GameView | None:
        return self.game if self.game and not self.game.result else None

    @property
    def games_dealt(self) -> int:
        return self.game.number if self.game else 0

    @property
    def games_ended(self) -> int:
        return self.games_dealt - bool(self.running)

    @property
    def stage(self) -> tuple[int, int, str | None]:
        """Changes whenever a game is dealt or ends, or another takes its place after a restore."""
        return self.games_dealt, self.games_ended, self.game.salt if self.game else None

    def name_at(self, number: int) -> str | None:
        return seat.name if (seat := self.seat_at(number)) else None

    def seat_at(self, number: int | None) -> SeatView | None:
        return next((each for each in self.room.seats if each.seat == number), None)

    def reentry(self, key: str) -> Request:
        if self.seat is None:
            return Watch(room=self.room.code)
        # That the socket is back does not say that the person is.
        return Resume(room=self.room.code, key=key, take_back=False)

    def why_key_is_gone(self, reason: str) -> str:
        return _WHY_GONE.get(reason, "removed")

    def _update(self, message: AnyMessage) -> None:
        match message:
            case Welcome():
                if message.seq < self.seq or went_back(self.game, message.game):
                    self.seen_games.go_back(message.game)
                    self.revealed, self.answered_step = None, 0
                self.seat, self.seq, self.spectators = message.seat, message.seq, 0
                self.room, self.game = message.room, message.game
                self._got_snapshot(self.room.code)
                self.seen_games.note_gap()
                self.seen_games.see(self.room, self.game, (), self.seat)
            case Update():
                if not self.snapshots or message.seq != self.seq + 1:
                    raise ValueError(f"update {message.seq} came after {self.seq}")
                self.seq = message.seq
                self.room, self.game = message.room or self.room, message.game or self.game
                self.seen_games.see(self.room, self.game, message.events, self.seat)
                for event in message.events:
                    if isinstance(event, Revealed):
                        self.revealed = event
            case Spectators():
                self.spectators = message.count
            case Emoted():
                pass
            case _:
                return
        self._notify(message, in_summary=not isinstance(message, Emoted))

    def _summary(self) -> list[RoomNews]:
        welcome = Welcome(self.seat, self.seq, self.room, self.game)
        return [welcome, Spectators(self.spectators)] if self.spectators else [welcome]
