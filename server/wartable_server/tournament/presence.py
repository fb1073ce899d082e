"""Who is connected to a tournament, and through which server."""

from collections.abc import Collection

from msgspec.structs import replace

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.tournament.state import Presence, Tournament

# Each watcher is sent the figures of every table, every second.
MAX_WATCHERS = 256


def attend(
    tournament: Tournament, server: str, keys: Collection[bytes], watchers: int
) -> Tournament:
    here = set(keys)
    players = tuple(p.id for p in tournament.players if p.key in here or p.spare_key in here)
    return _declare(tournament, Presence(server, players, watchers, tournament.organiser in here))


def resume(tournament: Tournament, key: bytes, server: str) -> Tournament:
    before = _presence_on(tournament, server)
    if key == tournament.organiser:
        return _declare(tournament, replace(before, has_organiser=True))
    player = tournament.player_of(key)
    if player is None:
        raise RefusalError(Reason.PLACE_GONE)
    return _declare(
        tournament, replace(before, players=tuple(sorted({*before.players, player.id})))
    )


def watch(tournament: Tournament, server: str, most_watchers: int) -> Tournament:
    if sum(p.watchers for p in tournament.presence) >= min(most_watchers, MAX_WATCHERS):
        raise RefusalError(Reason.TOO_MANY_SPECTATORS, "Too many people are watching.")
    before = _presence_on(tournament, server)
    return _declare(tournament, replace(before, watchers=before.watchers + 1))


def _presence_on(tournament: Tournament, server: str) -> Presence:
    return next((p for p in tournament.presence if p.server == server), Presence(server))


def _declare(tournament: Tournament, presence: Presence) -> Tournament:
    if presence == _presence_on(tournament, presence.server):
        return tournament
    others = tuple(p for p in tournament.presence if p.server != presence.server)
    is_empty = presence == Presence(presence.server)
    return replace(tournament, presence=others if is_empty else (*others, presence))
