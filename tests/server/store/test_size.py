"""What a room with a long past costs in Redis."""

import pytest

from tests.support.rooms import Rooms, catch_up, goes_away, play_out

MOST_BYTES = 10_000
# Under 50 bytes a result, which is less than the secret and the salt of any.
MOST_BYTES_TO_ENTER = 2500


@pytest.fixture
async def rooms(own_redis, start_server, connect):
    own_redis.client.config_set("appendonly", "no")
    return Rooms(start_server("--limits", "off", redis=own_redis), connect)


async def with_50_results(rooms):
    ada, bo = await rooms.lobby(2, rules={"battle_limit": 1}, settings={"pace_ms": 0})
    for _ in range(50):
        await ada.do("start", salt=ada.room["commitment"][:32])  # Random, like a page's.
        await catch_up(ada, bo)
        await play_out(ada, bo)
    await ada.do("results")
    assert len(ada.of_type("results")[-1]["results"]) == 50
    return ada, bo


async def test_a_room_of_two_with_50_results_takes_at_most_10_kb(rooms, own_redis):
    ada, _ = await with_50_results(rooms)
    keys = own_redis.client.keys(f"*{ada.code}*")
    assert 0 < sum(own_redis.client.memory_usage(key, samples=0) for key in keys) <= MOST_BYTES


async def test_entering_it_does_not_rewrite_them(rooms, own_redis):
    ada, bo = await with_50_results(rooms)

    def bytes_received():
        return own_redis.client.info("stats")["total_net_input_bytes"]

    async def cost_of(entering):
        before = bytes_received()
        await entering
        return bytes_received() - before

    await goes_away(bo, seen_by=ada)
    costs = {
        "resume": await cost_of(rooms.second_line(bo)),
        "watch": await cost_of(rooms.spectator(ada)),
        "join": await cost_of(rooms.guest(ada)),
    }
    assert max(costs.values()) <= MOST_BYTES_TO_ENTER, costs
