"""What a client knows of its tournament, kept up to date from the server's messages."""

from wartable_client.sdk.state import Offline, State
from wartable_protocol.errors import Reason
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
        self._word: str | None = None

    def reentry(self, key: str) -> Request:
        code = self.picture.tournament.code
        if self.picture.you is None and not self.picture.organiser:
            return WatchTournament(tournament=code, word=self._word)
        return ResumeTournament(tournament=code, key=key)

    def why_key_is_gone(self, reason: str) -> str:
        if self.picture.organiser:
            return "signed_out"
        if reason == Reason.CROWDED_OUT.word:
            return reason
        return "lesson_ended" if self.picture.tournament.format == "class" else "removed"

    def note_refusal(self, reason: str) -> None:
        if reason == Reason.WRONG_WORD.word:  # The lesson ended while we were cut off.
            self._word = None

    def _update(self, message: AnyMessage) -> None:
        match message:
            case TournamentPicture():
                self.picture, view = message, message.tournament
                self._word = view.lesson.word if view.lesson else None
                has_no_lesson = view.format == "class" and view.lesson is None
                if has_no_lesson or (self.overview and self.overview.round < view.round):
                    self.overview = None
                self._got_snapshot(view.code)
            case Overview():
                self.overview = message
            case _:
                return
        self._notify(message, in_summary=True)

    def _summary(self) -> list[TournamentNews]:
        return [self.picture, self.overview] if self.overview else [self.picture]
