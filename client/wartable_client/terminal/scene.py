"""The cards that lie on the table.

A view forgets a battle the moment it is won. Here it stays on show until the next one opens.
"""

from dataclasses import dataclass, replace

import wartable_client as sdk
from wartable_protocol.events import AnyEvent


@dataclass(frozen=True, slots=True)
class Scene:
    plays: tuple[sdk.ShownCard, ...] = ()
    taken: sdk.Taken | None = None
    at_war: tuple[int, ...] = ()

    def after(self, notice: sdk.Notice) -> "Scene":
        scene = self
        if isinstance(notice, sdk.Welcome):
            scene = _found(notice.game) if notice.game and notice.game.table else Scene()
        elif isinstance(notice, sdk.Update):
            for event in notice.events:
                scene = scene._after_event(event)
        return scene

    def _after_event(self, event: AnyEvent) -> "Scene":
        match event:
            case sdk.Dealt():
                return Scene()
            case sdk.Revealed():
                return Scene((*(self.plays if self.at_war else ()), *event.cards))
            case sdk.War():
                return replace(self, at_war=tuple(event.seats))
            case sdk.Taken():
                return replace(self, taken=event)
        return self


def _found(game: sdk.GameView) -> Scene:
    """A war that was already on.

    A view lists only those who have yet to flip. The rest have turned up the same ranks as they.
    """
    ranks: dict[int, list[str]] = {}
    for play in game.table:
        ranks.setdefault(play.seat, []).append(play.card[:1])
    tied = [ranks.get(seat) for seat in game.waiting]
    return Scene(tuple(game.table), at_war=tuple(seat for seat in ranks if ranks[seat] in tied))
