"""Lifts what earlier releases stored into today's documents. Nothing else knows of those formats.

1 and 2 are rooms, 3 is the mark of a closed document, and 4 is a tournament. Every server must lift
the same bytes to the same document. tests/compatibility has samples of each.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec import convert, msgpack
from msgspec.structs import replace

import wartable_engine as engine
from wartable_protocol.people import WALTER_FACE
from wartable_server import naming
from wartable_server.document import DEALT_DAYS, UNDEALT_DAYS, Closed, Document
from wartable_server.room import people, presence, queueing, score
from wartable_server.room.replay import stopped_if_due
from wartable_server.room.state import Deal, Match, PastGame, Room, Table
from wartable_server.store.format import Position, checked, match_of
from wartable_server.tournament.state import ORGANISER, Tournament

Map = dict[str, Any]

_MOST_STEPS_TO_REPLAY = 4000  # Some 50 ms, and ten times a typical classic game.


def lift(number: int, fields: Mapping[bytes, bytes]) -> Document:
    """Raises ValueError, LookupError, TypeError or AttributeError for one that is damaged."""
    if number == 3:
        return Closed(tuple(fields.get(b"tables", b"").decode().split()))
    table, play = msgpack.decode(fields[b"table"]), msgpack.decode(fields[b"play"])
    extras = msgpack.decode(fields[b"extras"]) if fields.get(b"extras") else None
    if number == 4:
        return _tournament(table, extras or [], play)
    return _room(table, extras or {}, play)


def _tournament(table: Map, rounds: list[Map], play: list[Any]) -> Tournament:
    everyone = [
        {**each, "people": [ORGANISER] * each.get("has_organiser", 0) + each.get("players", [])}
        for each in play[1]
    ]
    lifted = convert(
        table
        | {
            "organiser": [table["organiser"]],
            "players": [
                each | {"keys": [key for key in (each["key"], each.get("spare_key")) if key]}
                for each in table.get("players", [])
            ],
            "seq": play[0],
            "presence": everyone,
            "rounds": rounds,
            "kept": {"days": DEALT_DAYS if rounds else UNDEALT_DAYS},
        },
        Tournament,
    )
    checked(lifted.rounds)
    return lifted


def _room(old: Map, extras: Map, play: list[Any]) -> Room:
    """Version 1.0 played on in a room without a word to its `extras`, so those may be stale."""
    seq, position, deal = play[0], play[1], old.get("deal")
    if deal and position:
        # Who flipped in person was not kept, so it is whoever Walter is not playing for.
        have_flipped = [
            seat["number"]
            for seat in old["seats"]
            if position[6] and seat["key"] and not seat.get("covered")
        ]
        # A removed player may have too, so their table's result is what it would have been.
        if "tournament" in old:
            have_flipped += [seat["number"] for seat in old["seats"] if seat.get("vacated")]
        in_person = sum(1 << number for number in {*have_flipped, *position[8]})
        position = [deal["first_step"] + position[6], *position[8:11], in_person, *position[:8]]
    dealt = convert(deal, Deal | None)
    match = match_of(dealt, convert(position, Position | None))
    past = [{**each["past"], "tally": each} for each in extras.get("results", [])]
    table = _table(old, extras, match.deal.number if match else 0)
    room = Room(seq, table, match, convert(past, tuple[PastGame, ...]))
    room = _with_every_game(room, convert(old.get("previous"), PastGame | None), extras)
    room = queueing.served(room.with_table(presence.settled(_with_history(room))))
    is_renamed = table.settings.given_names and not table.tournament
    return room.with_table(people.renamed(room.table)) if is_renamed else room


def _table(old: Map, extras: Map, latest_game: int) -> Table:
    members = {(each["number"], each["key"]): each for each in extras.get("members", [])}
    seats = [seat | members.get((seat["number"], seat["key"]), {}) for seat in old["seats"]]
    queue = extras.get("queue", [])
    for seat in seats:
        if "face" not in seat:
            taken = [each["face"] for each in seats + queue if "face" in each]
            seat["face"] = (
                naming.free_face(None, taken, seat["number"]) if seat["key"] else WALTER_FACE
            )
    is_tournaments = "tournament" in old
    for seat in seats:
        spare = [seat["spare_key"]] if seat.get("spare_key") else []
        seat["keys"] = [seat["key"], *spare] if seat["key"] else []
        seat["claimed"] = [
            {"key": key, "trial_since": None if is_tournaments else 0} for key in spare
        ]
        seat["person"] = seat["number"] + 1
        seat["is_regular"] = bool(seat["key"]) and not is_tournaments
    seated = {key: seat["person"] for seat in seats for key in seat["keys"]}
    names = [seat["name"] for seat in seats]
    later_settings = {
        "first_to": None,
        "next_game_s": None,
        "given_names": False,
        "practice": False,
    }
    lifted = {
        "seats": seats,
        "queue": [
            each | {"name": naming.numbered(each["name"], names)}
            for each in queue
            if each["key"] not in seated
        ],
        "settings": old["settings"] | later_settings | extras.get("settings", {}),
        "presence": [
            each | {"people": each.get("seats", []), "watchers": each.get("spectators", 0)}
            for each in old.get("presence", [])
        ],
        # A claim lasts while a server vouches for it, and 1.0 named none.
        "claims": [
            each for each in old.get("claims", []) if each.get("server") and each.get("pictures")
        ],
        "leavers": [seat for game, seat in extras.get("leavers", []) if game == latest_game],
        "owner": old["creator"],
        "last_id": engine.MAX_SEATS,
        "kept": {"days": DEALT_DAYS if latest_game else UNDEALT_DAYS},
        "partings": [(key, "SEAT_LEFT") for key in old.get("quitters", [])],
        "interrupted_hosts": [
            seated[key] for key in extras.get("interrupted_hosts", []) if key in seated
        ],
        "is_decided": extras.get("deciding_game") is not None,
    }
    return convert(old | extras | lifted, Table)


def _with_every_game(room: Room, previous: PastGame | None, extras: Map) -> Room:
    """Keeps the last two games, and counts those of them that only 1.0 saw the end of."""
    match, counted = room.match, extras.get("counted")
    known = {(each["number"], each["key"]) for each in extras.get("members", [])}
    ended: list[tuple[PastGame, engine.Game | None]] = [(previous, None)] if previous else []
    if match and not room.running:
        ended += [(score.as_past(match.deal, match.game), match.game)]
    for past, game in ended:
        number = past.deal.number
        if counted is not None and number > counted and (end := game or _played_out(past)):
            # 1.0 may have given a seat to someone else since. It renamed nobody.
            stayed = [
                seat.number
                for seat in room.table.seats
                if (seat.number, seat.keys[0] if seat.keys else None) in known
                or (seat.number, seat.name) in past.deal.players
            ]
            room = score.count(
                _as_dealt_again(room), Match(past.deal, end, 0, in_person=-1), stayed, None
            )
        elif all(each.deal.number != number for each in room.past):
            games = sorted([past, *room.past], key=lambda each: -each.deal.number)
            room = replace(room, past=tuple(games))
    room = replace(room, past=tuple(map(_as_released, room.past)))
    return _as_dealt_again(room) if room.running else room


def _as_released(game: PastGame) -> PastGame:
    """No release noted who had a seat, or who flipped in person."""
    tally = game.tally and replace(game.tally, people=(), in_person=(), is_among_guests=False)
    return replace(game, tally=tally)


def _with_history(room: Room) -> Table:
    """With each seat's `total`, and whether two people have sat here, as far as its games show."""
    table, totals = room.table, Counter[int]()
    people_seen = {(seat.number, seat.face) for seat in table.seats if seat.keys}
    for game in room.past:
        for (number, name), face in zip(
            game.deal.players, game.tally.faces if game.tally else (), strict=False
        ):
            seat = table.seat_at(number)
            if seat and face and (name == seat.name or face == seat.face) and game.tally:
                totals[number] += number in game.tally.winners
    deals = [game.deal for game in filter(None, (room.match, *room.past))]
    is_shared = len(people_seen) + len(table.partings) + len(table.banned) > 1 or any(
        sum(not name.startswith(naming.WALTER) for _, name in deal.players) > 1 for deal in deals
    )
    seats = tuple(replace(seat, total=max(seat.wins, totals[seat.number])) for seat in table.seats)
    return replace(table, seats=seats, is_shared=is_shared)


def _as_dealt_again(room: Room) -> Room:
    return room.with_table(score.started_again(room.table)) if room.table.is_decided else room


def _played_out(past: PastGame) -> engine.Game | None:
    game = past.deal.dealt()
    for _ in range(_MOST_STEPS_TO_REPLAY):
        if (game := stopped_if_due(game, past)).result:
            return game
        game, _ = engine.step(game)
    return None
