"""A room with a score, as it is stored. The file is never made anew: every version must open it."""

import json
from pathlib import Path

from msgspec import msgpack

from tests.server.room.bench import Bench, key_of, refused
from wartable_server.room import commands, view
from wartable_server.store.format import snapshot_of
from wartable_server.store.room_format import updates_in

STORED = json.loads((Path(__file__).parent / "people_format_1.json").read_text())


def opened():
    fields = {name: bytes.fromhex(value) for name, value in STORED["hash_fields_in_hex"].items()}
    parts = [fields[name] for name in ("id", "format", "table", "extras", "play")]
    bench = Bench("Anyone")
    bench.room = snapshot_of(None, *parts, None).document
    return bench


def test_it_opens_with_its_faces_score_results_queue_bans_and_settings():
    bench = opened()
    room = bench.finish("Ada").room
    assert [(seat.name, seat.face, seat.wins) for seat in room.seats] == [
        ("Ada", "fox", 1),
        ("Ben", "koala", 2),
        ("Late", "tiger", 0),
    ]
    assert (room.played, room.settings["first_to"], room.settings["practice"]) == (3, 3, True)
    assert [each.winners for each in view.results(bench.room).results] == [(1,), (0,), (1,)]
    with refused("banned"):
        bench.join("Rude")


def test_no_score_or_queue_blinks_out_in_the_updates_of_the_first_release():
    bench = opened()
    ours = [bench.resume("Ada"), bench.do(commands.SetAuto, key_of("Ada"), on=True)]
    theirs = msgpack.decode(msgpack.encode(ours))
    for room in (update["room"] for update in theirs):
        del room["played"], room["queue"], room["settings"]["first_to"]
        for seat in room["seats"]:
            del seat["face"], seat["wins"]
    relayed = updates_in([msgpack.encode(theirs)], bench.room)
    assert [update.room for update in relayed] == [update.room for update in ours]
