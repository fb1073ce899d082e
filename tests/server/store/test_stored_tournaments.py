"""Tournaments as they are stored. The file is never made anew: every later version must open it."""

import json
from pathlib import Path

import msgpack

from tests.support.release import missing_from
from tests.support.tournaments import Cup, view
from wartable_server.store.script import room_key

STORED = json.loads(Path(__file__).with_name("tournament_format_4.json").read_bytes())


async def test_a_stored_tournament_plays_its_round_to_the_recorded_end(redis, server, connect):
    for code, fields in STORED["hash_fields_in_hex"].items():
        redis.client.hset(room_key(code), mapping={n: bytes.fromhex(v) for n, v in fields.items()})
    cup, code = Cup(connect, server), STORED["code"]

    async def resume(key):
        wire = await cup.dial()
        wire.key = key
        await wire.do("resume_tournament", tournament=code, key=key)
        return wire

    cup.organiser = await resume(STORED["organiser"])
    assert missing_from(view(cup.organiser), STORED["tournament"]) == []
    outsider = await cup.dial()
    assert (
        await outsider.refused("join_tournament", tournament=code, key=STORED["banned"]) == "banned"
    )
    await cup.play_round([await resume(key) for key in STORED["keys"]])
    counted = [table for table in view(cup.organiser)["tables"] if not table["friendly"]]
    assert missing_from(counted, STORED["counted_tables_at_the_end"]) == []


async def test_what_a_newer_server_stored_is_kept(redis, server, connect):
    cup = await Cup(connect, server).open(2)
    await cup.next_round()
    key = room_key(cup.code)

    def read():
        return [msgpack.unpackb(part) for part in redis.client.hmget(key, "table", "extras")]

    table, rounds = read()
    table["motto"], table["players"][0]["team"], rounds[0]["weather"] = "Onward", "Red", "fine"
    parts = {"table": msgpack.packb(table), "extras": msgpack.packb(rounds), "id": b"newer.id"}
    redis.client.hset(key, mapping=parts)
    await cup.join()
    await cup.organiser.do("end_round", round=1)
    table, rounds = read()
    assert len(table["players"]) == 3
    assert (table["motto"], table["players"][0]["team"]) == ("Onward", "Red")
    assert (rounds[0]["is_ending"], rounds[0]["weather"]) == (True, "fine")


async def test_a_damaged_tournament_is_left_as_it_is(redis, server, connect):
    cup = await Cup(connect, server).open(2)
    redis.client.hset(room_key(cup.code), mapping={"table": b"\xc1", "id": b"other.id"})
    damaged = redis.client.hgetall(room_key(cup.code))
    assert await cup.organiser.refused("next_round", round=1) == "room_damaged"
    await cup.players[0].until(lambda: cup.players[0].of_type("error"))
    assert redis.client.hgetall(room_key(cup.code)) == damaged
