"""Who is there: coming and going, names, and handing a place back."""

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.people import GIVEN_NAME
from wartable_server import naming, presence
from wartable_server.document import Context, Value
from wartable_server.presence import RollCall, ServerGone
from wartable_server.tournament.state import MAX_PLAYERS, ORGANISER, Phase, Player, Tournament

_MAX_BANNED = 2 * MAX_PLAYERS  # The oldest make way.
MAX_WATCHERS = 256  # Each is sent the figures of every table, every second.


class AdmitKey(Value, frozen=True):
    """A controller has seen the player's table, if they have one, take their pending key."""

    round: int
    player: int
    key: bytes


def resume(tournament: Tournament, request: object, context: Context) -> Tournament:
    person = tournament.id_of(context.key)
    if person is None:
        raise RefusalError(Reason.PLACE_GONE)
    everyone = presence.with_person(tournament.presence, context.server, person)
    return tournament.with_presence(everyone)


def watch(
    tournament: Tournament, request: requests.WatchTournament, context: Context
) -> Tournament:
    most = min(context.max_watchers, MAX_WATCHERS)
    return tournament.with_presence(
        presence.with_watcher(tournament.presence, context.server, most)
    )


def roll_call(tournament: Tournament, request: RollCall, context: Context) -> Tournament:
    keys = set(request.keys)
    people = [p.id for p in tournament.players if p.key in keys or p.spare_key in keys]
    people += [ORGANISER] * any(key in keys for key in tournament.organiser)
    everyone = presence.declare(tournament.presence, context.server, people, request.watchers)
    return tournament.with_presence(everyone)


def server_gone(tournament: Tournament, request: ServerGone, context: Context) -> Tournament:
    return tournament.with_presence(presence.declare(tournament.presence, request.server, (), 0))


def join(tournament: Tournament, request: requests.JoinTournament, context: Context) -> Tournament:
    key, plan = hash_key(request.key), tournament.plan
    if tournament.id_of(key) is not None:
        return resume(tournament, request, context)
    if key in tournament.banned:
        raise RefusalError(Reason.REMOVED_FROM_TOURNAMENT)
    if tournament.phase is Phase.OVER:
        raise RefusalError(Reason.TOURNAMENT_OVER)
    if plan.settings.locked:
        raise RefusalError(Reason.TOURNAMENT_LOCKED)
    if len(tournament.players) >= MAX_PLAYERS:
        raise RefusalError(Reason.TOURNAMENT_FULL)
    others = tournament.players
    face = naming.free_face(request.face, [other.face for other in others], tournament.last_id)
    typed = None if plan.settings.given_names else request.name
    name = naming.name_for(typed, face, [other.name for other in others], key)
    is_too_late = plan.format == "knockout" and tournament.rounds
    player = Player(tournament.last_id + 1, name, face, key, out_in=0 if is_too_late else None)
    joined = replace(tournament, players=(*others, player), last_id=player.id)
    return resume(joined, request, context)


def leave(tournament: Tournament, request: requests.Leave, context: Context) -> Tournament:
    player = tournament.player_of(context.key)
    if player is None:
        raise RefusalError(Reason.NOT_IN_TOURNAMENT)
    return _without(tournament, player)


def remove_player(
    tournament: Tournament, request: requests.RemovePlayer, context: Context
) -> Tournament:
    player = _player(tournament, request.player)
    banned = (*tournament.banned, *filter(None, [player.key, player.spare_key]))[-_MAX_BANNED:]
    return replace(_without(tournament, player), banned=banned)


def rename_player(
    tournament: Tournament, request: requests.RenamePlayer, context: Context
) -> Tournament:
    player, typed = _player(tournament, request.player), request.name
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


def hand_back(tournament: Tournament, request: requests.HandBack, context: Context) -> Tournament:
    """The first of two steps. `admit_key` is the second, once their table takes the key."""
    player = _player(tournament, request.player)
    key = hash_key(request.key) if request.key else _player(tournament, request.newcomer).key
    holder = tournament.player_of(key)
    if holder is player or key == player.pending_key:
        return tournament
    is_spoken_for = key in (*tournament.organiser, *(p.pending_key for p in tournament.players))
    if is_spoken_for or key in tournament.banned or (holder and request.key):
        raise RefusalError(Reason.KEY_IN_USE)
    return tournament.with_player(replace(player, pending_key=key))


def admit_key(tournament: Tournament, request: AdmitKey, context: Context) -> Tournament:
    player = next((p for p in tournament.players if p.id == request.player), None)
    is_current = request.round == len(tournament.rounds)
    if not (player and player.pending_key == request.key and is_current):
        return tournament
    if newcomer := tournament.player_of(request.key):
        tournament = _without(tournament, newcomer)
    return tournament.with_player(replace(player, spare_key=request.key, pending_key=None))


def _player(tournament: Tournament, player_id: int | None) -> Player:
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
