"""The score. A room remembers the last game that it counted, so none is counted twice."""

from msgspec.structs import replace

from wartable_engine import Game
from wartable_server.room.members import members_of
from wartable_server.room.replay import as_past, played_out
from wartable_server.room.state import (
    CountedGame,
    Outcome,
    PastGame,
    Room,
    Table,
    host,
    require_no_game,
)

KEPT_RESULTS = 50


def up_to_date(room: Room) -> Table:
    """The room's table, with every game counted that has ended, on whichever server."""
    table, match = room.table, room.match
    latest = match.deal.number if match else 0
    ended = latest - 1 if room.running else latest
    counted = table.extras.counted
    if counted is None:  # A room of the first release's starts to keep score from here.
        return table.with_extras(counted=ended)
    if counted < ended:
        previous, known = table.previous, {(m.number, m.key) for m in table.extras.members}
        if previous and previous.deal.number > counted and (game := played_out(previous)):
            table = _count(table, previous, game, known)
        if match and not room.running:
            table = _count(table, as_past(match), match.game, known)
        table = table.with_extras(counted=ended)
    return _as_of_deal(table, latest)


def reset(room: Room, key: bytes) -> Outcome:
    host(room, key)
    require_no_game(room)
    table = _started_again(room.table)
    return (room if table == room.table else replace(room, table=table)), ()


def _count(table: Table, past: PastGame, game: Game, known: set[tuple[int, bytes | None]]) -> Table:
    """`known` is the seats and keys that were members before any of these games ended."""
    number, result = past.deal.number, game.result
    assert result is not None
    table = _as_of_deal(table, number)
    if game.battles == 0 and result.reason == "stopped":
        return table

    members = members_of(table)
    # The first release may have given a seat to someone else since. It renames nobody.
    still_here = {
        seat.number
        for seat in table.seats
        if (seat.number, seat.key) in known or (seat.number, seat.name) in past.deal.players
    }
    entry = CountedGame(
        number=number,
        past=past,
        faces=tuple(members[h.seat].face if h.seat in still_here else "" for h in game.hands),
        cards=tuple(hand.held for hand in game.hands),
        winners=result.winners,
        reason=result.reason,
        battles=game.battles,
    )
    for seat in still_here.intersection(result.winners):
        members[seat] = replace(members[seat], wins=members[seat].wins + 1)

    most = max((member.wins for member in members.values()), default=0)
    leaders = [member for member in members.values() if member.wins == most]
    first_to = table.settings.first_to
    has_champion = first_to is not None and most >= first_to and len(leaders) == 1
    if has_champion:
        members[leaders[0].number] = replace(leaders[0], is_champion=True)
    return table.with_extras(
        members=tuple(members.values()),
        played=table.extras.played + 1,
        results=(entry, *table.extras.results)[:KEPT_RESULTS],
        deciding_game=number if has_champion else None,
    )


def _as_of_deal(table: Table, number: int) -> Table:
    deciding_game = table.extras.deciding_game
    return _started_again(table) if deciding_game and deciding_game < number else table


def _started_again(table: Table) -> Table:
    members = tuple(replace(each, wins=0, is_champion=False) for each in table.extras.members)
    return table.with_extras(members=members, played=0, deciding_game=None)
