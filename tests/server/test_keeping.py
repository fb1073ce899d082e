"""How long a table is kept, and erasing it."""

import asyncio

import msgpack
import pytest

from tests.compatibility import sample
from tests.support.rooms import KEY, Rooms, catch_up, goes_away, play_out
from tests.support.tournaments import Cup, view
from wartable_server.store.script import room_key

DAY_S = 24 * 60 * 60
BOOKKEEPING = b"format", b"id", b"archive_id", b"trail", b"reserved"
CLOSED = [{"type": "left", "reason": "closed"}]


@pytest.fixture
def other_server(start_server):
    return start_server("--limits", "off")


def days_left(redis, code):
    return round(redis.client.ttl(room_key(code)) / DAY_S)


def assert_only_a_mark_is_left(redis, code):
    stored = redis.client.hgetall(room_key(code))
    assert stored[b"kind"] == b"closed"
    assert stored.keys() <= {b"kind", b"table", b"archive", b"play", *BOOKKEEPING}
    assert sum(len(stored[part]) for part in (b"table", b"archive", b"play")) < 16
    assert days_left(redis, code) == 7


async def test_it_is_kept_longer_once_it_has_dealt_and_once_two_have_had_seats(rooms, redis):
    (ada,) = await rooms.lobby(1, walters=1)

    def days():
        return ada.room["keep_days"], days_left(redis, ada.code)

    assert days() == (7, 7)
    await ada.do("start")
    await ada.do("finish")
    assert days() == (90, 90)
    await (await rooms.guest(ada)).do("leave")
    await ada.do("add_walter")
    assert days() == (730, 730)


async def test_only_a_visit_by_its_own_people_renews_it(rooms, redis):
    ada, ben = await rooms.game()
    watcher = await rooms.spectator(ada)
    for player in (ada, ben):
        await goes_away(player, seen_by=watcher)
    redis.client.expire(room_key(ada.code), 3 * DAY_S)

    caller = await rooms.spectator(ada)
    await caller.do("peek", room=ada.code, key=ada.key)
    await caller.do("results")
    await caller.do("claim", seat=0, name="Sam", key=KEY)
    await caller.do("queue", name="Sam", key=KEY)
    assert await caller.refused("join", room=ada.code, name="Sam", key=KEY) == "room_locked"
    assert await caller.refused("resume", room=ada.code, key=KEY) == "seat_gone"
    await watcher.until(lambda: watcher.room["claims"])
    await caller.drop()
    await watcher.until(lambda: not watcher.room["claims"])
    assert days_left(redis, ada.code) == 3

    await rooms.second_line(ben)
    assert days_left(redis, ada.code) == 730


async def test_only_a_visit_by_its_own_people_renews_a_tournament(connect, server, redis):
    cup = await Cup(connect, server).open(2)
    assert days_left(redis, cup.code) == 7
    await cup.next_round()
    assert days_left(redis, cup.code) == 90
    watcher = await cup.watch()
    await cup.organiser.do("leave")
    for player in cup.players:
        await player.drop()
    await watcher.until(lambda: not any(each["connected"] for each in view(watcher)["players"]))
    redis.client.expire(room_key(cup.code), 3 * DAY_S)
    await cup.watch()
    assert days_left(redis, cup.code) == 3
    await (await cup.dial()).do("resume_tournament", tournament=cup.code, key=cup.players[0].key)
    assert days_left(redis, cup.code) == 90


async def test_the_owner_erases_a_room_for_everyone_on_every_server(
    rooms, redis, other_server, connect
):
    (ada,) = await rooms.lobby(1, rules={"battle_limit": 1}, settings={"pace_ms": 300})
    elsewhere = Rooms(other_server, connect)
    ben, watcher = await elsewhere.guest(ada, "Ben"), await elsewhere.spectator(ada)
    await ada.do("start")
    await catch_up(ada, ben)
    await play_out(ada, ben)
    assert await ben.refused("erase") == "not_host"
    await ada.do("erase")
    for wire in (ada, ben, watcher):
        assert await wire.until(lambda wire=wire: wire.of_type("left")) == CLOSED
        answer = await wire.ask("resume", room=ada.code, key=wire.key)
        assert (answer["code"], answer["reason"]) == ("no_such_room", "room_erased")
    assert_only_a_mark_is_left(redis, ada.code)


async def test_so_she_does_one_that_a_release_stored(own_redis, start_server, connect):
    saved = sample.read(sample.FOLDER / "1.2" / "redis" / "fifty_results.json")
    sample.copy_in(own_redis, saved)
    owner = await connect(start_server(redis=own_redis))
    await owner.resume(saved["code"], next(iter(saved["keys"].values())))
    await owner.do("erase")
    assert_only_a_mark_is_left(own_redis, saved["code"])


async def test_an_organiser_erases_a_tournament_with_the_tables_of_every_round(
    connect, server, other_server, redis
):
    cup, codes = await Cup(connect, server, other_server).open(4), []
    for number in (1, 2, 3):
        await cup.next_round()
        codes += [table["room"] for table in view(cup.organiser)["tables"]]
        if number < 3:
            await cup.play_round()
    seated = await asyncio.gather(*map(cup.sit, cup.players))
    assert await cup.players[0].refused("erase") == "not_host"
    assert await seated[0].refused("erase") == "not_host"
    await cup.organiser.do("erase")
    for wire in (cup.organiser, *cup.players, *seated):
        assert await wire.until(lambda wire=wire: wire.of_type("left")) == CLOSED
    for code in (cup.code, *codes):
        assert_only_a_mark_is_left(redis, code)


async def test_whoever_sat_down_after_a_backup_is_told_only_that_the_seat_is_lost(rooms, redis):
    (ada,) = await rooms.lobby(1)
    backup = redis.client.dump(room_key(ada.code))
    ben = await rooms.guest(ada)
    redis.client.restore(room_key(ada.code), 600_000, backup, replace=True)
    await ada.do("results")
    assert await ben.until(lambda: ben.of_type("left")) == [{"type": "left", "reason": "lost"}]
    assert (await ben.ask("resume", room=ada.code, key=ben.key))["reason"] == "seat_gone"


async def test_another_server_finishes_erasing_a_tournament_whose_server_died(
    connect, server, other_server, redis
):
    cup = await Cup(connect, other_server).open(4)
    await cup.next_round()
    first, second = (table["room"] for table in view(cup.organiser)["tables"])
    other_server.kill()
    stored = redis.client.hgetall(room_key(cup.code))
    asked = msgpack.packb(msgpack.unpackb(stored[b"table"]) | {"is_erasing": True})
    redis.client.hset(room_key(cup.code), "table", asked)
    redis.client.delete(room_key(first))
    pupil = await connect(server)
    await pupil.do("resume_tournament", tournament=cup.code, key=cup.players[0].key)
    assert await pupil.until(lambda: pupil.of_type("left")) == CLOSED
    for code in (cup.code, first, second):
        assert_only_a_mark_is_left(redis, code)
