"""A room as it is stored: `table` and `extras` change seldom, and `play` with every flip."""

import dataclasses
from collections.abc import Sequence

from msgspec import Struct, msgpack
from msgspec.structs import asdict, replace

from wartable_engine import Game, Hand, Play, Result, seed_of
from wartable_engine.cards import pack_of
from wartable_protocol.messages import Update
from wartable_protocol.settings import Settings
from wartable_protocol.views import RoomView
from wartable_server.room import view
from wartable_server.room.state import (
    ALL_KNOWN,
    NO_EXTRAS,
    Deal,
    Extras,
    Match,
    Room,
    Table,
    Unknown,
    Value,
)
from wartable_server.store.contract import Document, Write
from wartable_server.store.unknown_fields import carried_over, unless_understood

ORDINARY = 1
WITH_NEW_RULES = 2  # Laid out alike, but the first release would play it wrongly.

_DAY_S = 24 * 60 * 60
TTL_S = 90 * _DAY_S
UNDEALT_TTL_S = 7 * _DAY_S


class _StoredTable(Table, frozen=True):
    deal: Deal | None = None


class _LaterSettings(Value, frozen=True):
    """The first release drops these from the table, so the ones that hold are in the extras."""

    first_to: int | None = None
    next_game_s: int | None = None
    given_names: bool = False
    practice: bool = False


_NONE_SET = _LaterSettings()


class _StoredExtras(Extras, frozen=True):
    settings: _LaterSettings = _NONE_SET


class _Position(Struct, array_like=True, gc=False):
    hands: tuple[Hand, ...]
    pot: bytes
    aside: bytes
    table: tuple[Play, ...]
    fighting: tuple[int, ...]
    battles: int
    steps: int
    result: Result | None
    flipped: tuple[int, ...]
    played_ms: int
    finishing: bool


_encode = msgpack.Encoder().encode
_decode_table = msgpack.Decoder(_StoredTable).decode
_decode_extras = msgpack.Decoder(_StoredExtras).decode
_decode_play = msgpack.Decoder(tuple[int, _Position | None]).decode
_decode_updates = msgpack.Decoder(list[Update]).decode


def write_of(
    before: Room | None,
    after: Room,
    commit_id: bytes,
    peers: Sequence[str] = (),
    updates: Sequence[Update] = (),
) -> Write:
    table, match, unknown = after.table, after.match, after.table.unknown
    version, stored_table, extras = 0, b"", b""
    # A deal always comes with a new table, whose secret it has used up.
    if before is None or table is not before.table:
        version = _lowest_format(after)
        fields = asdict(replace(table, extras=NO_EXTRAS, unknown=ALL_KNOWN))
        stored_table = _encode(_StoredTable(**fields, deal=match.deal if match else None))
        stored_table = carried_over(stored_table, unknown.table, _decode_table)
        later = _later(table.settings)
        if not before or (table.extras, later) != (
            before.table.extras,
            _later(before.table.settings),
        ):
            extras = _encode(_StoredExtras(**asdict(table.extras), settings=later))
            extras = carried_over(extras, unknown.extras, _decode_extras)
    play = _encode((after.seq, _position_of(match) if match else None))
    if unknown.play and match and match.deal.number == unknown.game:
        play = carried_over(play, unknown.play, _decode_play)
    ttl_s = TTL_S if match else UNDEALT_TTL_S
    log_entry = _encode(updates) if peers else b""
    return Write(commit_id, version, stored_table, extras, play, ttl_s, peers, log_entry)


def room_of(known: Document | None, table: bytes, extras: bytes | None, play: bytes) -> Room:
    """Raises ValueError. `extras` is None if they are those of `known`."""
    stored_table, (seq, position) = _decode_table(table), _decode_play(play)
    fields = asdict(stored_table)
    deal = fields.pop("deal")
    if (deal is None) != (position is None):
        raise ValueError("Half of the game is missing")
    if extras is None and isinstance(known, Room):
        fields["extras"], unknown_extras = known.table.extras, known.table.unknown.extras
        later = _later(known.table.settings)
    else:
        fields["extras"], later, unknown_extras = _extras_of(extras or b"")
    if later != _later(stored_table.settings):
        fields["settings"] = dataclasses.replace(stored_table.settings, **asdict(later))
    unknown_play = unless_understood(play, (seq, position))
    fields["unknown"] = Unknown(
        table=unless_understood(table, stored_table),
        extras=unknown_extras,
        play=unknown_play,
        game=deal.number if deal and unknown_play else 0,
    )
    return Room(seq, Table(**fields), _match_of(deal, position) if position else None)


def updates_in(log: Sequence[bytes] | None, room: Room) -> list[Update] | None:
    """What other servers told their people, on the way to `room`. None if a welcome must do."""
    if log is None:
        return None
    try:
        entries = [_decode_updates(entry) for entry in log]
    except (ValueError, RecursionError):  # A newer server's events, say.
        return None
    updates = [update for entry in entries for update in entry]
    if updates and list(map(_encode, entries)) != list(log):
        # Another version wrote these, and its views lack fields that our clients count on.
        now = view.room_view(room)
        updates = [
            replace(each, room=each.room and _with_extras(each.room, now)) for each in updates
        ]
        updates[-1] = replace(updates[-1], room=now, game=view.game_view(room))
    return updates


def _with_extras(then: RoomView, now: RoomView) -> RoomView:
    """Fills in a view of the first release's, so that no score or queue blinks out for a moment."""
    if any(seat.face for seat in then.seats):
        return then
    seats = {(seat.seat, seat.name): seat for seat in now.seats}
    return replace(
        then,
        seats=[
            replace(seat, face=same.face, wins=same.wins, claimed=same.claimed)
            if (same := seats.get((seat.seat, seat.name)))
            else seat
            for seat in then.seats
        ],
        settings=now.settings | then.settings,
        played=now.played,
        queue=now.queue,
        champion=now.champion,
    )


def _extras_of(stored: bytes) -> tuple[Extras, _LaterSettings, bytes]:
    """With the settings that are kept among them, and what has to be carried over."""
    if not stored:
        return NO_EXTRAS, _NONE_SET, b""
    decoded = _decode_extras(stored)
    fields = asdict(decoded)
    later = fields.pop("settings")
    return Extras(**fields), later, unless_understood(stored, decoded)


def _later(settings: Settings) -> _LaterSettings:
    return _LaterSettings(*[getattr(settings, name) for name in _LaterSettings.__struct_fields__])


def _lowest_format(room: Room) -> int:
    table = room.table
    games = filter(None, [room.match, table.previous])
    rules = [table.rules, *(game.deal.rules for game in games)]
    is_ordinary = not table.tournament and all(each.pack == "standard" for each in rules)
    return ORDINARY if is_ordinary else WITH_NEW_RULES


def _position_of(match: Match) -> _Position:
    game = match.game
    return _Position(
        game.hands,
        game.pot,
        game.aside,
        game.table,
        game.fighting,
        game.battles,
        game.steps,
        game.result,
        match.flipped,
        match.played_ms,
        match.finishing,
    )


def _match_of(deal: Deal, at: _Position) -> Match:
    cards = b"".join([at.pot, at.aside, *(hand.deck + hand.won for hand in at.hands)])
    if bytes(sorted(cards)) != pack_of(deal.rules):
        raise ValueError("The cards are not a pack")
    if [hand.seat for hand in at.hands] != [seat for seat, _ in deal.players]:
        raise ValueError("The hands are not the players'")
    game = Game(
        rules=deal.rules,
        seed=seed_of(deal.secret, deal.salt),
        hands=at.hands,
        pot=at.pot,
        aside=at.aside,
        table=at.table,
        fighting=at.fighting,
        battles=at.battles,
        steps=at.steps,
        result=at.result,
    )
    return Match(deal, game, deal.first_step + at.steps, at.flipped, at.played_ms, at.finishing)
