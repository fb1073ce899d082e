"""What each release left in Redis opens whole on today's server, and plays on as it did there.

The samples are never made anew: if one fails, it is the server that must learn to read it.
"""

import asyncio
import re
from functools import partial

import pytest

from tests.compatibility import sample as samples
from tests.compatibility.visit import visit
from tests.support.release import missing_from

PATHS = {f"{p.parts[-3]}-{p.stem}": p for p in sorted(samples.FOLDER.glob("*/redis/*.json"))}

# Where a release said only `seat_gone`, the code is the same and the reason is now more exact.
EXACT = {f"seat_gone: {why}" for why in ("seat_left", "seat_removed", "key_dropped", "turned_away")}
NAMELESS = re.compile(r"/name: .* became '\?'$|/record 1: '\w{64}' became '\w{64}'$")


def by_code(seen):
    if isinstance(seen, dict):
        return {name: by_code(each) for name, each in seen.items()}
    return "seat_gone: seat_gone" if isinstance(seen, str) and seen in EXACT else seen


def differences_from(look, recorded, place):
    found = missing_from(look | {"keys": by_code(look["keys"])}, recorded, place)
    # A removed player's name goes from their table, and so its record has another checksum.
    theirs = tuple(
        f"{place}/round {played['round']} table {number}/"
        for played in look.values()
        if isinstance(played, dict) and played.get("type") == "round_tables"
        for number, table in enumerate(played["tables"], 1)
        if table["gone"]
    )
    return [each for each in found if not (each.startswith(theirs) and NAMELESS.search(each))]


@pytest.mark.parametrize("name", PATHS)
async def test_a_sample_opens_whole_and_plays_on_to_its_recorded_end(name, redis, server, connect):
    samples.copy_in(redis, sample := samples.read(PATHS[name]))
    assert sample["looks"]
    looks = visit(sample, partial(connect, server))
    for number, recorded in enumerate(sample["looks"], 1):
        assert differences_from(await anext(looks), recorded, f"look {number}") == []
    for code, stored in sample["hashes"].items():  # Nor will it expire sooner.
        assert redis.client.ttl(samples.room_key(code)) > stored["ttl_s"] - 600


async def test_so_does_each_if_the_server_restarts_after_every_look(
    own_redis, start_server, connect
):
    own_redis.client.config_set("appendonly", "no")
    server = start_server("--limits", "off", redis=own_redis)
    read = {name: samples.read(path) for name, path in PATHS.items()}
    visits = {name: visit(sample, partial(connect, server)) for name, sample in read.items()}
    for sample in read.values():
        samples.copy_in(own_redis, sample)

    async def differences(name, number):
        place = f"{name} look {number + 1}"
        try:
            return differences_from(await anext(visits[name]), read[name]["looks"][number], place)
        except Exception as error:
            error.add_note(place)
            raise

    for number in range(max(len(sample["looks"]) for sample in read.values())):
        if number:
            server.restart()
        going = [name for name, sample in read.items() if number < len(sample["looks"])]
        found = await asyncio.gather(*(differences(name, number) for name in going))
        assert [difference for each in found for difference in each] == []
