"""Who plays: joining and going, names, and handing a place back."""

from msgspec.structs import replace

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.people import GIVEN_NAME
from wartable_server import naming
from wartable_server.tournament import presence
from wartable_server.tournament.commands import AdmitKey, Join
from wartable_server.tournament.state import MAX_PLAYERS, Phase, Player, Tournament

_MAX_BANNED = 2 * MAX_PLAYERS  # The oldest make way.


def join(tournament: Tournament, command: Join) -> Tournament:
    key, plan = command.key, tournament.plan
    if key == tournament.organiser or tournament.player_of(key):
        return presence.resume(tournament, key, command.server)
    if key in tournament.banned:
        raise RefusalError(Reason.REMOVED_FROM_TOURNAMENT)
    if tournament.phase is Phase.OVER:
        raise RefusalError(Reason.TOURNAMENT_OVER)
    if plan.settings.locked:
        raise RefusalError(Reason.TOURNAMENT_LOCKED)
    if len(tournament.players) >= MAX_PLAYERS:
        raise RefusalError(Reason.TOURNAMENT_FULL)
    others = tournament.players
    face = naming.free_face(command.face, [other.face for other in others], tournament.last_id)
    typed = None if plan.settings.given_names else command.name
    name = naming.name_for(typed, face, [other.name for other in others], key)
    is_too_late = plan.format == "knockout" and tournament.rounds
    player = Player(tournament.last_id + 1, name, face, key, out_in=0 if is_too_late else None)
    joined = replace(tournament, players=(*others, player), last_id=player.id)
    return presence.resume(joined, key, command.server)


def leave(tournament: Tournament, key: bytes) -> Tournament:
    player = tournament.player_of(key)
    if player is None:
        raise RefusalError(Reason.NOT_IN_TOURNAMENT)
    return _without(tournament, player)


def remove(tournament: Tournament, player_id: int) -> Tournament:
    player = _player(tournament, player_id)
    banned = (*tournament.banned, *filter(None, [player.key, player.spare_key]))[-_MAX_BANNED:]
    return replace(_without(tournament, player), banned=banned)


def rename(tournament: Tournament, player_id: int, typed: str | None) -> Tournament:
    player = _player(tournament, player_id)
    # Their own name counts as taken when a given one is asked for, so that it is a new one.
    taken = [other.name for other in tournament.players if other is not player or typed is None]
    name = naming.name_for(typed, player.face, taken, dice=tournament.seq.to_bytes(4))
    return tournament if name == player.name else tournament.with_player(replace(player, name=name))


def with_given_names(tournament: Tournament) -> Tournament:
    """Renames everyone who has a typed name."""
    for player in tournament.players:
        if not GIVEN_NAME.fullmatch(player.name):
            taken = [other.name for other in tournament.players]
            name = naming.given_name(player.face, taken, player.key)
            tournament = tournament.with_player(replace(player, name=name))
    return tournament


def hand_back(tournament: Tournament, player_id: int, to: int | bytes) -> Tournament:
    """The first of two steps. `admit_key` is the second, once their table takes the key."""
    player = _player(tournament, player_id)
    key = _player(tournament, to).key if isinstance(to, int) else to
    holder = tournament.player_of(key)
    if holder is player or key == player.pending_key:
        return tournament
    is_spoken_for = key in (tournament.organiser, *(p.pending_key for p in tournament.players))
    if is_spoken_for or key in tournament.banned or (holder and not isinstance(to, int)):
        raise RefusalError(Reason.KEY_IN_USE)
    return tournament.with_player(replace(player, pending_key=key))


def admit_key(tournament: Tournament, command: AdmitKey) -> Tournament:
    player = next((p for p in tournament.players if p.id == command.player), None)
    is_current = command.round == len(tournament.rounds)
    if not (player and player.pending_key == command.key and is_current):
        return tournament
    if newcomer := tournament.player_of(command.key):
        tournament = _without(tournament, newcomer)
    return tournament.with_player(replace(player, spare_key=command.key, pending_key=None))


def _player(tournament: Tournament, player_id: int) -> Player:
    for player in tournament.players:
        if player.id == player_id:
            return player
    raise RefusalError(Reason.NO_SUCH_PLAYER)


def _without(tournament: Tournament, gone: Player) -> Tournament:
    # A newcomer who goes while being handed a place does not get it.
    players = tuple(
        replace(player, pending_key=None) if player.pending_key == gone.key else player
        for player in tournament.players
        if player.id != gone.id
    )
    return replace(tournament, players=players)
