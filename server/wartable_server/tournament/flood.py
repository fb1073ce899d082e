"""Who makes way when made-up players have filled a tournament, and who then cannot be made to.

No one join shows whether a child sent it. So a place that is taken from a flood is kept for good,
but such places are given out slowly, or else the flood would soon have them all.
"""

from collections.abc import Sequence

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.presence import people_in
from wartable_server.tournament.state import Hold, Player, Tournament

_FLOOD, _FLOOD_S = 100, 10  # Players, and the seconds in which they joined.
_CLASS, _CLASS_S = 40, 15  # Places that are given for good, and the seconds before as many more.


def one_to_drop(tournament: Tournament) -> Player | None:
    """Among those never dealt in: too many who are away, or who came faster than people do.

    It is the middle one, since real players come before a flood or after it.
    """
    dealt = {p for played in tournament.rounds for table in played.tables for p in table.players}
    unknown = [p for p in tournament.players if not (p.id in dealt or p.pending_key or p.vetoed)]
    connected = people_in(tournament.presence)
    away = [player for player in unknown if player.id not in connected]
    # Kept places come last, for a flood that has taken them all and hung up.
    for flood in (_loose(away), _rushed(_loose(unknown)), away):
        if len(flood) >= _FLOOD:
            return flood[len(flood) // 2]
    return None


def hold_for_newcomer(tournament: Tournament, date: int, *, is_patient: bool) -> Hold:
    """A flood that will not wait its turn uses up nothing of what is for those who will."""
    if not is_patient:
        is_early = sum(player.hold is Hold.EARLY for player in tournament.players) < _CLASS
        return Hold.EARLY if is_early else Hold.LOOSE
    connected = people_in(tournament.presence)
    dates = [
        player.joined_at
        for player in tournament.players
        if player.hold is Hold.PATIENT
        and player.id in connected
        and 0 <= date - player.joined_at < _CLASS_S
    ]
    if len(dates) >= _CLASS:
        wait_s = min(dates) + _CLASS_S - date
        raise RefusalError(Reason.TOO_MANY_NEWCOMERS, retry_after_ms=wait_s * 1000)
    return Hold.PATIENT


def _loose(players: Sequence[Player]) -> list[Player]:
    return [player for player in players if player.hold is Hold.LOOSE]


def _rushed(players: Sequence[Player]) -> list[Player]:
    players = sorted(players, key=lambda player: player.joined_at)
    spans = zip(players, players[_FLOOD - 1 :], strict=False)
    starts = [
        at
        for at, (first, last) in enumerate(spans)
        if first.joined_at and last.joined_at - first.joined_at <= _FLOOD_S
    ]
    return players[starts[len(starts) // 2] :][:_FLOOD] if starts else []
