"""Someone with only the code sends every request in the protocol, on several connections."""

import random

from tests.server import stranger
from tests.support.rooms import KEY, Rooms, catch_up, goes_away, play_out, seats


async def results(wire):
    await wire.do("results")
    return wire.of_type("results")[-1]["results"]


async def test_he_destroys_nothing_from_the_door_nor_as_a_guest_who_stays_on_alone(rooms):
    options = {"rules": {"battle_limit": 1}, "settings": {"pace_ms": 300}}
    ada, ben = await rooms.lobby(**options)
    await ada.do("hand_back", seat=1, key="the key of Ben's tablet")
    await ada.do("start")
    await catch_up(ada, ben)
    await play_out(ada, ben)
    watcher, dice = await rooms.spectator(ada), random.Random(1)
    before = watcher.room, await results(watcher)
    await goes_away(ben, seen_by=watcher)

    async def try_everything(enter, *wanted):
        """For four rounds, and then until he has got as far as the `wanted` requests."""
        done = set()
        for rounds in range(20):
            if rounds >= 4 and done.issuperset(wanted):
                break
            lines = [await enter(), await rooms.spectator(watcher), await rooms.connect()]
            for kind in stranger.requests_of(dice):
                wire = dice.choices(lines, (4, 2, 1))[0]
                fields = stranger.any_fields(kind, dice, watcher.room, watcher.game)
                answer = await wire.ask(kind, **fields)
                assert answer.get("code") != "server_error"
                done |= {kind} if answer["type"] == "ok" and wire is lines[0] else set()
                await watcher.do("ping")
            for wire in lines:
                await wire.drop()
        games = await results(watcher)
        stranger.assert_nothing_is_lost(*before, watcher.room, games)
        assert done.issuperset(wanted)

    await goes_away(ada, seen_by=watcher)
    await try_everything(lambda: rooms.spectator(watcher), "queue", "claim")
    assert len(seats(watcher)) == 2

    async def as_a_guest():
        """Ada looks in, and takes a liking to him each time."""
        owner, guest = await rooms.second_line(ada), await rooms.connect()
        await owner.ask("finish")
        await owner.until(lambda: owner.game["result"])
        await owner.do("configure", settings={"locked": False})
        for seat in list(seats(owner))[2:]:
            await owner.do("remove", seat=seat)
        await guest.join(ada.code, "Sam")
        await catch_up(guest, watcher)
        await goes_away(owner, seen_by=watcher)
        return guest

    await try_everything(as_a_guest, "configure", "add_walter", "start", "leave")


async def test_a_server_that_died_with_the_family_on_it_does_not_leave_the_door_open(
    own_redis, start_server, connect
):
    rooms = Rooms(start_server(redis=own_redis), connect)
    ada, _ = await rooms.game()
    await ada.do("finish")
    rooms.server.kill()
    own_redis.client.delete(*own_redis.client.keys("wartable:server:*"))
    rooms.server.start()
    answer = await (await rooms.connect()).ask("join", room=ada.code, name="Sam", key=KEY)
    assert answer.get("reason") == "unattended"
