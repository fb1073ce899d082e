"""The cards that lie on the table.

A view forgets a battle the moment it is won. Here it stays on show until the next one opens.
"""

from dataclasses import dataclass, replace

import wartable_client as sdk
from wartable_client.terminal.words import pack_in
from wartable_protocol.events import AnyEvent


@dataclass(frozen=True, slots=True)
class Scene:
    plays: tuple[sdk.ShownCard, ...] = ()
    taken: sdk.Taken | None = None
    at_war: tuple[int, ...] = ()
    pack: str = "standard"  # Of these cards, which the host may have changed since they were laid.
    has_just_ended: bool = False  # Before our eyes, as a party's countdown needs.

    def after(self, notice: sdk.Notice) -> "Scene":
        if isinstance(notice, sdk.Welcome):
            game, pack = notice.game, pack_in(notice.room)
            if game and game.table:  # A war was already on.
                return Scene(tuple(game.table), at_war=tuple(game.fighting), pack=pack)
            is_over = bool(game and game.result)
            return Scene(pack=pack, has_just_ended=self.has_just_ended and is_over)
        scene = self
        if isinstance(notice, sdk.Update):
            if notice.room and sdk.Dealt() in notice.events:
                scene = Scene(pack=pack_in(notice.room))
            for event in notice.events:
                scene = scene._after_event(event)
        return scene

    def _after_event(self, event: AnyEvent) -> "Scene":
        match event:
            case sdk.Revealed():
                return Scene((*(self.plays if self.at_war else ()), *event.cards), pack=self.pack)
            case sdk.War():
                return replace(self, at_war=tuple(event.seats))
            case sdk.Taken():
                return replace(self, taken=event)
            case sdk.Ended():
                return replace(self, has_just_ended=True)
        return self
