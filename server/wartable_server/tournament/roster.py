"""Who is there: coming and going, names, keys, and handing a place back."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec.structs import replace

from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key, public_id
from wartable_protocol.people import ADJECTIVES, GIVEN_NAME
from wartable_server import naming, presence
from wartable_server.document import Context, Value
from wartable_server.presence import RollCall, ServerGone
from wartable_server.tournament import flood, lessons, progress
from wartable_server.tournament.state import (
    MAX_PLAYERS,
    ORGANISER,
    Gone,
    Hold,
    Phase,
    Player,
    Tournament,
)

_MAX_BANNED = 2 * MAX_PLAYERS  # The oldest make way.
_MAX_GONE = MAX_PLAYERS
_MAX_VETOED = 4
_KEPT_BATCHES = 64
MAX_ORGANISER_KEYS = 8
MAX_WATCHERS = 256  # Each is sent the figures of every table, every second.


class AdmitKey(Value, frozen=True):
    """A controller has seen the player's table, if they have one, take their pending key."""

    round: int
    player: int
    key: bytes


def resume(tournament: Tournament, request: object, context: Context) -> Tournament:
    person = tournament.id_of(context.key)
    if person is None:
        was_dropped = (context.key, "crowded_out") in tournament.partings
        raise RefusalError(Reason.CROWDED_OUT if was_dropped else Reason.PLACE_GONE)
    everyone = presence.with_person(tournament.presence, context.server, person)
    return tournament.with_presence(everyone)


def watch(
    tournament: Tournament, request: requests.WatchTournament, context: Context
) -> Tournament:
    most = min(context.max_watchers, MAX_WATCHERS)
    if request.word is not None and tournament.classroom:
        lessons.require_word(tournament, request.word)
        most += MAX_PLAYERS  # Strangers with the poster's code cannot crowd the children out.
    return tournament.with_presence(
        presence.with_watcher(tournament.presence, context.server, most)
    )


def roll_call(tournament: Tournament, request: RollCall, context: Context) -> Tournament:
    keys = set(request.keys)
    people = [p.id for p in tournament.players if not keys.isdisjoint(p.keys)]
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
    # Whoever was crowded out comes back as they were, even under a given name.
    is_as_before = (
        request.patient
        and GIVEN_NAME.fullmatch(request.name or "")
        and all(player.name != request.name for player in tournament.players)
    )
    typed = None if plan.settings.given_names and not is_as_before else request.name
    # Whoever leaves and joins again does not shed the name that the organiser gave them.
    veto = _veto_of(request.name or "")
    for gone in reversed(tournament.gone):
        if (
            gone.has_left
            and gone.player.vetoed
            and (key in gone.player.keys or veto in gone.player.vetoed)
        ):
            typed, vetoed = gone.player.name, gone.player.vetoed
            break
    else:
        vetoed = ()
    hold = Hold.LOOSE
    made_up = flood.one_to_drop(tournament) if len(tournament.players) >= MAX_PLAYERS else None
    if made_up:
        hold = flood.hold_for_newcomer(tournament, context.date, is_patient=request.patient)
        tournament = _without(tournament.parting("crowded_out", *made_up.keys), [made_up])
    tournament = replace(tournament, partings=tuple(p for p in tournament.partings if p[0] != key))
    names = naming.Names(player.name for player in tournament.players)
    face = _face(tournament, request.face)
    if hold is Hold.PATIENT:
        face = request.face or face
    elif made_up and typed is None:
        # There are only as many given names as places, and those that are free may be wanted back.
        for adjective in ADJECTIVES:
            names.add(f"{adjective} {face}")
    joined = _with_newcomer(tournament, names, typed, face, key)
    is_too_late = plan.format == "knockout" and tournament.rounds
    player = replace(
        joined.players[-1],
        keys=(key,),
        hold=hold,
        vetoed=vetoed,
        out_in=0 if is_too_late else None,
        joined_at=context.date,
    )
    return resume(joined.with_player(player), request, context)


def take_place(tournament: Tournament, request: requests.TakePlace, context: Context) -> Tournament:
    return resume(lessons.with_place_taken(tournament, request), request, context)


def add_players(
    tournament: Tournament, request: requests.AddPlayers, context: Context
) -> Tournament:
    classroom = lessons.classroom_of(tournament)
    if request.batch is not None:
        if request.batch in classroom.batches:
            return tournament
        batches = (*classroom.batches, request.batch)[-_KEPT_BATCHES:]
        tournament = replace(tournament, classroom=replace(classroom, batches=batches))
    names = naming.Names(player.name for player in tournament.players)
    for number, name in enumerate(request.names):
        dice = sha256(f"name:{context.dice}:{number}".encode()).digest()
        tournament = _with_newcomer(tournament, names, name or None, _face(tournament), dice)
    return tournament


def leave(tournament: Tournament, request: requests.Leave, context: Context) -> Tournament:
    player = tournament.player_of(context.key)
    if player is None:
        raise RefusalError(Reason.NOT_IN_TOURNAMENT)
    if tournament.classroom:
        return lessons.with_places_freed(tournament, [player], "left")
    return _among_the_gone(_without(tournament, [player]), [player], have_left=True)


def remove_player(
    tournament: Tournament, request: requests.RemovePlayer, context: Context
) -> Tournament:
    wanted = set(request.players or [tournament.player_with(request.player).id])
    _require_ever_known(tournament, *wanted)
    players = [each for each in tournament.players if each.id in wanted]
    if not players:
        return tournament
    return _among_the_gone(_put_out(tournament, players), players, have_left=False)


def restore_player(
    tournament: Tournament, request: requests.RestorePlayer, context: Context
) -> Tournament:
    for player_id in request.players or (request.player,):
        tournament = _restored(tournament, player_id)
    return tournament


def _restored(tournament: Tournament, player_id: int | None) -> Tournament:
    player = next((g.player for g in tournament.gone if g.player.id == player_id), None)
    if player is None:
        tournament.player_with(player_id)
        return tournament  # They are back already.
    _require_room(tournament)
    keys = (
        () if tournament.classroom else tuple(k for k in player.keys if tournament.id_of(k) is None)
    )
    name = naming.numbered(player.name, [other.name for other in tournament.players])
    out_in = _out_in_after_absence(tournament, player)
    player = replace(player, name=name, keys=keys, pending_key=None, out_in=out_in)
    return replace(
        _with_tables_outdated(tournament, {player.id}),
        players=tuple(sorted((*tournament.players, player), key=lambda each: each.id)),
        gone=tuple(each for each in tournament.gone if each.player.id != player.id),
        banned=tuple(key for key in tournament.banned if key not in keys),
    )


def erase_player(
    tournament: Tournament, request: requests.ErasePlayer, context: Context
) -> Tournament:
    _require_ever_known(tournament, request.player)
    for player in tournament.players:
        if player.id == request.player:
            tournament = _put_out(tournament, [player])
    gone = tuple(each for each in tournament.gone if each.player.id != request.player)
    return _forgetting(replace(tournament, gone=gone), {request.player})


def rename_player(
    tournament: Tournament, request: requests.RenamePlayer, context: Context
) -> Tournament:
    player, typed = tournament.player_with(request.player), request.name
    # Their own name counts as taken when a given one is asked for, so that it is a new one.
    taken = [other.name for other in tournament.players if other is not player or typed is None]
    name = naming.name_for(typed, player.face, taken, dice=tournament.seq.to_bytes(4))
    if name == player.name:
        return tournament
    vetoed = (*player.vetoed, _veto_of(player.typed_name or player.name))[:_MAX_VETOED]
    return tournament.with_player(replace(player, name=name, typed_name="", vetoed=vetoed))


def renamed(tournament: Tournament) -> Tournament:
    """Under `given_names`, nobody has a typed name. Without, those who had one get it back."""
    is_given, players = tournament.plan.settings.given_names, list(tournament.players)

    def must_change(player: Player) -> bool:
        return not GIVEN_NAME.fullmatch(player.name) if is_given else bool(player.typed_name)

    names = naming.Names(player.name for player in players if not must_change(player))

    def named(player: Player) -> Player:
        if not must_change(player):
            return player
        if is_given:
            name = names.given(player.face, (*player.keys, player.id.to_bytes(4))[0])
            return replace(player, name=name, typed_name=player.name)
        return replace(player, name=names.numbered(player.typed_name), typed_name="")

    for place, player in enumerate(players):
        players[place] = named(player)
        names.add(players[place].name)
    gone = tuple(replace(each, player=named(each.player)) for each in tournament.gone)
    return replace(tournament, players=tuple(players), gone=gone)


def hand_back(tournament: Tournament, request: requests.HandBack, context: Context) -> Tournament:
    """The first of two steps. `admit_key` is the second, once their table takes the key."""
    player = tournament.player_with(request.player)
    newcomer = None if request.key else tournament.player_with(request.newcomer)
    if newcomer and not newcomer.keys:
        raise RefusalError(Reason.NO_SUCH_PLAYER)
    key = newcomer.keys[0] if newcomer else hash_key(request.key or "")
    holder = tournament.player_of(key)
    if holder is player or key == player.pending_key:
        return tournament
    is_spoken_for = key in (*tournament.organiser, *(p.pending_key for p in tournament.players))
    if is_spoken_for or key in tournament.banned or (holder and not newcomer):
        raise RefusalError(Reason.KEY_IN_USE)
    if newcomer and newcomer.id in _with_results(tournament):
        raise RefusalError(Reason.HAS_PLAYED)
    return tournament.with_player(replace(player, pending_key=key))


def admit_key(tournament: Tournament, request: AdmitKey, context: Context) -> Tournament:
    player = next((p for p in tournament.players if p.id == request.player), None)
    is_current = request.round == len(tournament.rounds)
    if not (player and player.pending_key == request.key and is_current):
        return tournament
    if newcomer := tournament.player_of(request.key):
        tournament = _without(tournament, [newcomer])
    tournament = tournament.parting("replaced", *player.keys)
    return tournament.with_player(replace(player, keys=(request.key,), pending_key=None))


def add_organiser(
    tournament: Tournament, request: requests.AddOrganiser, context: Context
) -> Tournament:
    key = hash_key(request.key)
    if key in tournament.organiser:
        return tournament
    if any(key == player.pending_key or key in player.keys for player in tournament.players):
        raise RefusalError(Reason.KEY_IN_USE)
    if len(tournament.organiser) >= MAX_ORGANISER_KEYS:
        raise RefusalError(Reason.TOO_MANY_KEYS, "Eight devices are signed in. Sign one out first.")
    return replace(tournament, organiser=(*tournament.organiser, key))


def drop_organiser(
    tournament: Tournament, request: requests.DropOrganiser, context: Context
) -> Tournament:
    kept = tuple(key for key in tournament.organiser if public_id(key) != request.key_id)
    if not kept:
        raise RefusalError(Reason.LAST_KEY, "That is the organiser's only key.")
    dropped = [key for key in tournament.organiser if key not in kept]
    return (
        replace(tournament.parting("signed_out", *dropped), organiser=kept)
        if dropped
        else tournament
    )


def _with_newcomer(
    tournament: Tournament, names: naming.Names, typed: str | None, face: str, dice: bytes
) -> Tournament:
    _require_room(tournament)
    names.add(name := names.name_for(typed, face, dice))
    player = Player(tournament.last_id + 1, name, face)
    return replace(tournament, players=(*tournament.players, player), last_id=player.id)


def _face(tournament: Tournament, wish: str | None = None) -> str:
    return naming.free_face(wish, [each.face for each in tournament.players], tournament.last_id)


def _require_ever_known(tournament: Tournament, *player_ids: int) -> None:
    """Someone who has gone already is no error, so that a request can be sent again."""
    if not all(0 < each <= tournament.last_id for each in player_ids):
        raise RefusalError(Reason.NO_SUCH_PLAYER)


def _require_room(tournament: Tournament) -> None:
    if len(tournament.players) >= MAX_PLAYERS:
        raise RefusalError(Reason.TOURNAMENT_FULL)


def _veto_of(name: str) -> bytes:
    return sha256(naming.folded(name).encode()).digest()[:8]


def _with_results(tournament: Tournament) -> set[int]:
    """Those who have finished a game, or have answered anything."""
    tables = [table for played in tournament.rounds for table in played.tables if table.result]
    return {player for table in tables for player in table.players} | progress.answerers(tournament)


def _out_in_after_absence(tournament: Tournament, player: Player) -> int | None:
    """A game lost while they were away still puts them out, and a title that is won stays won."""
    if tournament.plan.format != "knockout" or player.out_in is not None:
        return player.out_in
    for played in tournament.rounds:
        table = next((each for each in played.tables if player.id in each.players), None)
        if table is None:  # They are let back in for any rounds to come, as if with a bye.
            return played.number - 1 if tournament.phase is Phase.OVER else None
        result = table.result
        if (
            result
            and not (result.written_off or result.was_unplayed)
            and player.id not in result.winners
        ):
            return played.number
    return None


def _put_out(tournament: Tournament, players: Sequence[Player]) -> Tournament:
    if tournament.classroom:
        return _without(lessons.with_places_freed(tournament, players, "removed"), players)
    banned = (*tournament.banned, *(key for player in players for key in player.keys))
    return replace(_without(tournament, players), banned=banned[-_MAX_BANNED:])


def _without(tournament: Tournament, gone: Sequence[Player]) -> Tournament:
    ids, keys = {each.id for each in gone}, {key for each in gone for key in each.keys}
    # A newcomer who goes while being handed a place does not get it.
    players = tuple(
        replace(player, pending_key=None) if player.pending_key in keys else player
        for player in tournament.players
        if player.id not in ids
    )
    return replace(_with_tables_outdated(tournament, ids), players=players)


def _among_the_gone(
    tournament: Tournament, players: Sequence[Player], *, have_left: bool
) -> Tournament:
    """Made-up players make way first, so that a flood of them pushes out nobody's results,
    and no removal or renaming that the organiser has made.
    """
    everyone = (*tournament.gone, *(Gone(player, have_left) for player in players))
    if len(everyone) <= _MAX_GONE:
        return replace(tournament, gone=everyone)
    have_results = _with_results(tournament)

    def worth(each: Gone) -> tuple[bool, bool]:
        return each.player.id in have_results, bool(each.player.vetoed or not each.has_left)

    forgotten = {each.player.id for each in sorted(everyone, key=worth)[:-_MAX_GONE]}
    kept = tuple(each for each in everyone if each.player.id not in forgotten)
    return replace(_forgetting(tournament, forgotten), gone=kept)


def _forgetting(tournament: Tournament, ids: set[int]) -> Tournament:
    return lessons.with_tables_told(progress.without(tournament, ids), ids)


def _with_tables_outdated(tournament: Tournament, ids: set[int]) -> Tournament:
    tables = [table for played in tournament.rounds for table in played.tables]
    theirs = {table.code: tournament.seq for table in tables if not ids.isdisjoint(table.players)}
    return replace(tournament, outdated=tuple((dict(tournament.outdated) | theirs).items()))
