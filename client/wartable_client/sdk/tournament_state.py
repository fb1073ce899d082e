"""What a client knows of its tournament, kept up to date from the server's messages."""

from wartable_client.sdk.state import Offline, State
from wartable_protocol.messages import AnyMessage, Left, Overview, Paused, TournamentPicture
from wartable_protocol.requests import Request, ResumeTournament, WatchTournament

TournamentNews = TournamentPicture | Overview
TournamentNotice = TournamentNews | Offline | Paused | Left


class TournamentState(State[TournamentNews]):
    noun = "tournament"
    picture: TournamentPicture  # From the first one on.

    def __init__(self, code: str | None) -> None:
        super().__init__(code)
        self.overview: Overview | None = None

    def reentry(self, key: str) -> Request:
        code = self.picture.tournament.code
        if self.picture.you is None and not self.picture.organiser:
            return WatchTournament(tournament=code)
        return ResumeTournament(tournament=code, key=key)

    def _update(self, message: AnyMessage) -> None:
        match message:
            case TournamentPicture():
                self.picture = message
                if self.overview and self.overview.round < message.tournament.round:
                    self.overview = None
                self._got_snapshot(message.tournament.code)
            case Overview():
                self.overview = message
            case _:
                return
        self._notify(message, in_summary=True)

    def _summary(self) -> list[TournamentNews]:
        return [self.picture, self.overview] if self.overview else [self.picture]
