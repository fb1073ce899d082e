"""A tournament that has people or work on this server: what its stored changes mean for them."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import Error, Paused
from wartable_server.hub.effects import Announce
from wartable_server.hub.live import Live
from wartable_server.hub.replica import UNAVAILABLE, Model
from wartable_server.hub.tournaments.audience import TournamentAudience
from wartable_server.hub.tournaments.controller import Controller
from wartable_server.store.contract import Closed, Document
from wartable_server.store.tournament_format import write_of
from wartable_server.tournament.commands import Attend, Command
from wartable_server.tournament.draft import draft
from wartable_server.tournament.state import Tournament

if TYPE_CHECKING:
    from wartable_server.hub.hub import Hub
    from wartable_server.hub.tournaments.follower import Follower


def _refusal_for(other: Document) -> RefusalError:
    return RefusalError(Reason.ROOM_CLOSED if isinstance(other, Closed) else Reason.IS_ROOM)


TOURNAMENT: Model[Tournament, Command] = Model(Tournament, draft, write_of, _refusal_for)


class LiveTournament(Live[Tournament, Command]):
    def __init__(self, code: str, hub: "Hub") -> None:
        super().__init__(code, TOURNAMENT, hub)
        self.audience = TournamentAudience(hub.clock.loop)
        self.controller = Controller(self)
        # Those whose request is stored, and is answered once the tables have followed suit.
        self.waiting: dict[Follower, None] = {}

    @property
    def has_people(self) -> bool:
        return bool(self.audience.members)

    def admit(self, follower: "Follower") -> None:
        was_watched = self.audience.has_overseers
        if not was_watched:
            self.audience.show_overview(None)  # Nobody has been keeping it fresh.
        self.audience.add(follower)
        self.needs_roll_call = True
        if not was_watched and self.audience.members[follower].is_overseer:
            self.controller.look_soon()

    def release(self, follower: "Follower") -> None:
        self.audience.members.pop(follower, None)
        self.call_the_roll()

    def forget_servers(self, dead: Collection[str]) -> None:
        super().forget_servers(dead)
        self.controller.forget_servers(dead)

    def roll_call(self, dead_servers: Sequence[str]) -> Sequence[Command]:
        keys = self.audience.keys
        here = Attend(self.hub.server_id, keys, len(self.audience.members) - len(keys))
        return [*map(Attend, dead_servers), here]

    def announce(self, before: Tournament | None, change: Announce[Tournament]) -> None:
        self.follow_presence(change.document)
        self.audience.follow(change.document)
        for follower in list(self.waiting):
            follower.answer_if_done(change.document)

    def confirm(self, document: Tournament, *, is_told: bool) -> None:
        if not is_told:
            for member in self.audience.members:
                self.audience.send_picture(member)
        if self.has_people:
            self.controller.act(document)

    def stand_still(self, refusal: RefusalError | None) -> None:
        self.controller.stop()
        self.audience.stand_still(Error.of(refusal) if refusal else Paused())
        self._give_up_waiting(refusal or UNAVAILABLE)

    def dismiss(self, successor: Document | None) -> None:
        self.controller.stop()
        self.audience.dismiss("closed" if isinstance(successor, Closed) else "expired")
        self._give_up_waiting(RefusalError(Reason.NOT_IN_TOURNAMENT))

    def _give_up_waiting(self, refusal: RefusalError) -> None:
        for follower in list(self.waiting):
            follower.stop_waiting(refusal)
