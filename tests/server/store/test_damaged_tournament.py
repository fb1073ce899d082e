"""A tournament that cannot be read is refused, and left for someone to mend."""

from tests.compatibility.sample import room_key
from tests.support.tournaments import Cup


async def test_a_damaged_tournament_is_left_as_it_is(redis, server, connect):
    cup = await Cup(connect, server).open(2)
    redis.client.hset(room_key(cup.code), mapping={"table": b"\xc1", "id": b"other.id"})
    damaged = redis.client.hgetall(room_key(cup.code))
    assert await cup.organiser.refused("next_round", round=1) == "room_damaged"
    await cup.players[0].until(lambda: cup.players[0].of_type("error"))
    assert redis.client.hgetall(room_key(cup.code)) == damaged
