"""A room from a release has an owner, regulars and totals, though that release stored none."""

from base64 import b64decode

import pytest
from msgspec.structs import replace

from tests.compatibility import sample as samples
from tests.server.room.bench import Bench
from wartable_server.store.script import snapshot_of_hash


def lifted(name):
    sample = samples.read(samples.FOLDER / "1.2" / "redis" / f"{name}.json")
    stored = sample["hashes"][sample["code"]]["fields"].items()
    fields = [each for name, value in stored for each in (name.encode("latin-1"), b64decode(value))]
    bench = Bench("Nobody")
    bench.room = snapshot_of_hash(fields).document
    return bench


@pytest.mark.parametrize(
    ("name", "owner", "totals"),
    [
        ("busy", 0, [0, 2, 0, 1]),
        ("creator_gone", 1, [0, 1]),
        ("score_reset", 0, [1, 2]),  # More than `wins`.
        ("fifty_results", 0, [29, 23]),  # More than `results` show.
        ("stale_two_games", 0, [1, 2]),
        ("stale_seats", 0, [0, 0, 1, 0]),  # Seat 1 won twice, before its newcomer came.
    ],
)
def test_its_owner_regulars_totals_and_past_games(name, owner, totals):
    bench = lifted(name)
    seats = bench.seen.seats
    assert (bench.seen.owner, bench.seen.gone) == (owner, [])
    assert [seat.total for seat in seats] == totals
    assert [seat.regular for seat in seats] == [not seat.walter for seat in seats]
    assert [seat.person for seat in seats] == sorted({seat.person for seat in seats})
    unknown = {
        (game.ended_at, p.person, p.in_person) for game in bench.results for p in game.players
    }
    assert unknown == {(None, None, None)}


def test_the_30_and_180_days_start_when_it_is_first_opened():
    bench = lifted("busy")
    bench.room = bench.room.with_table(replace(bench.room.table, presence=()))
    seen = []
    for days in (0, 30, 1, 149, 1):
        bench.days_pass(days)
        seen.append((bench.seat(1).keys[1].trial, bench.seen.owner))
    assert seen == [(True, 0), (True, 0), (False, 0), (False, 0), (False, 1)]


async def test_its_bans_hold_and_a_visit_keeps_it_for_two_years(redis, server, connect):
    sample = samples.read(samples.FOLDER / "1.2" / "redis" / "stale_ban.json")
    samples.copy_in(redis, sample)
    code, keys, wire = sample["code"], sample["keys"], await connect(server)
    assert await wire.refused("join", room=code, name="Rude", key=keys["banned"]) == "banned"
    await wire.resume(code, keys["guest"])
    assert (wire.room["gone"], wire.room["keep_days"]) == ([], 730)
    assert redis.client.ttl(samples.room_key(code)) > 729 * 24 * 60 * 60
