"""The cards that lie on the table, and the countdown to the next deal.

A view forgets a battle the moment it is won. Here it stays on show until the next one opens.
"""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import wartable_client as sdk
from wartable_client.terminal.words import pack_in
from wartable_protocol.events import AnyEvent


@dataclass(frozen=True, slots=True)
class Scene:
    plays: tuple[sdk.ShownCard, ...] = ()
    taken: sdk.Taken | None = None
    at_war: tuple[int, ...] = ()
    # Those by which these cards were laid, which the host may have changed since.
    rules: Mapping[str, Any] = field(default_factory=dict)
    deals_at: float | None = None  # When a party's countdown ends, by the monotonic clock.

    @property
    def pack(self) -> str:
        return pack_in(self.rules)

    @property
    def is_war_won(self) -> bool:
        return self.taken is not None and len({each.seat for each in self.plays}) < len(self.plays)

    def after(self, notice: sdk.Notice) -> "Scene":
        scene = self._cards_after(notice)
        if isinstance(notice, sdk.Welcome | sdk.Update) and notice.room:
            left_ms = notice.room.next_deal_ms
            deals_at = None if left_ms is None else time.monotonic() + left_ms / 1000
            return replace(scene, deals_at=deals_at)
        return scene

    def seconds_to_deal(self) -> int | None:
        """It stays at 1 until the deal comes."""
        if self.deals_at is None:
            return None
        return max(1, math.ceil(self.deals_at - time.monotonic()))

    def _cards_after(self, notice: sdk.Notice) -> "Scene":
        if isinstance(notice, sdk.Welcome):
            game, rules = notice.game, notice.room.rules
            if game and game.table:  # A war was already on.
                return Scene(tuple(game.table), at_war=tuple(game.fighting), rules=rules)
            return Scene(rules=rules)
        scene = self
        if isinstance(notice, sdk.Update):
            if notice.room and sdk.Dealt() in notice.events:
                scene = Scene(rules=notice.room.rules)
            for event in notice.events:
                scene = scene._after_event(event)
        return scene

    def _after_event(self, event: AnyEvent) -> "Scene":
        match event:
            case sdk.Revealed():
                return Scene((*(self.plays if self.at_war else ()), *event.cards), rules=self.rules)
            case sdk.War():
                return replace(self, at_war=tuple(event.seats))
            case sdk.Taken():
                return replace(self, taken=event)
        return self
