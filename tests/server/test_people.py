"""What the hub adds to the people of a room: who is connected, who is told, and what is stored."""

import asyncio

from tests.support.rooms import KEY, Rooms, catch_up, goes_away, seats
from wartable_server.store.script import room_key


def stored(redis, code):
    return redis.client.hgetall(room_key(code))


async def test_a_peek_is_no_arrival_and_never_a_wrong_code(start_server, connect, redis):
    rooms = Rooms(start_server("--max-wrong-codes-per-minute", "1"), connect)
    host, away = await rooms.lobby()
    await goes_away(away, seen_by=host)
    before, page = stored(redis, host.code), await rooms.connect()
    refusals = [
        await page.ask("peek", room=code, key=KEY) for code in ("BCDFGH", "ZZZZZZ", "?", host.code)
    ]
    assert {(each["code"], each["message"]) for each in refusals} == {
        ("seat_gone", refusals[0]["message"])
    }
    await page.do("peek", room=host.code, key=away.key)
    assert page.of_type("peek") == [{"type": "peek", "room": host.room, "seat": 1, "face": "panda"}]
    assert stored(redis, host.code) == before
    await host.do("remove", seat=1, ban=True)
    refusal = await page.ask("peek", room=host.code, key=away.key)
    assert (refusal["code"], refusal["reason"]) == ("seat_gone", "kept_out")
    await page.watch(host.code)


async def test_the_first_to_join_a_screens_table_is_its_creator(rooms):
    screen = await rooms.connect()
    assert await screen.refused("open_room", settings={"locked": True}) == "bad_rules"
    await screen.do("open_room")
    assert (screen.seat, screen.room["host"], screen.room["seats"]) == (None, None, [])
    first, second = await rooms.guest(screen), await rooms.guest(screen)
    await goes_away(first, seen_by=second)
    assert (second.room["host"], (await rooms.second_line(first)).room["host"]) == (1, 0)


async def test_a_spectator_who_keeps_asking_does_not_grow_the_room(rooms, redis):
    host, away = await rooms.game()
    await goes_away(away, seen_by=host)
    pest, sizes = await rooms.spectator(host), []
    for number in range(100, 140):
        key = f"{KEY} {number}"
        await pest.do("claim", seat=1, name="Pest", key=key)
        await pest.ask("queue", name="Pest", key=key)
        await pest.do("results")
        sizes.append(sum(map(len, stored(redis, host.code).values())))
    assert (len(pest.room["claims"]), len(pest.room["queue"])) == (1, 2)
    assert max(sizes[10:]) <= sizes[10] + 30  # A claim's pictures differ in length.


async def test_a_key_on_trial_that_leaves_puts_out_only_itself(rooms):
    host, owner, regular = await rooms.game(3)
    await goes_away(owner, seen_by=host)
    asker = await rooms.spectator(host)
    await asker.do("claim", seat=1, name="Tablet", key=asker.key)
    await catch_up(host, asker)
    await regular.do("answer_claim", seat=1, ticket=host.room["claims"][0]["ticket"], allow=True)
    await asker.resume(host.code, asker.key)
    owner = await rooms.second_line(owner)
    await asker.do("leave")
    assert asker.of_type("left") == [{"type": "left", "reason": "left"}]
    await owner.flip()
    assert not seats(owner)[1]["covered"]


async def test_the_host_is_the_same_after_a_restart_whoever_is_back_first(start_server, connect):
    server = start_server()
    rooms = Rooms(server, connect)
    creator, host, guest = await rooms.lobby(3)
    await creator.do("leave")
    await asyncio.to_thread(server.terminate)
    await asyncio.to_thread(server.start)
    guest = await rooms.second_line(guest)
    await guest.until(lambda: guest.room["host"] == 2)
    assert (await rooms.second_line(host)).room["host"] == 1


async def test_a_face_that_does_not_exist_is_a_bad_message(rooms):
    (host,) = await rooms.lobby(1)
    for face in ("dragon", "walter", 3):
        assert await host.refused("profile", face=face) == "bad_message"
    assert await host.refused("unqueue") == "bad_message"
