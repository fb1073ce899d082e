"""One pupil shares an address with the whole school, and can stop no class."""

import asyncio
import secrets

import pytest
from websockets.exceptions import InvalidStatus

import wartable_client as sdk
from tests.support.rooms import Rooms
from tests.support.tournaments import Cup, until_view, view
from wartable_client.sdk import connection
from wartable_server.launch.listeners import raise_open_files_limit

MADE_WAY = 1013
LIMITS = ["--max-connections-per-address", "--max-connections"]


def new_key():
    return secrets.token_hex(16)


async def once_let_in(dial):
    """Newcomers keep their places for a moment."""
    async with asyncio.timeout(30):
        while True:
            try:
                return await dial()
            except InvalidStatus:
                await asyncio.sleep(0.05)


async def lesson_of(connect, server):
    cup = await Cup(connect, server).open(0, "class")
    await cup.organiser.do("add_players", names=["Ada", "Bo"])
    await cup.organiser.do("start_lesson", minutes=10)
    return cup


async def take_place(cup, player):
    child, word = await cup.dial(), view(cup.organiser)["lesson"]["word"]
    await child.do("take_place", tournament=cup.code, word=word, player=player, key=child.key)
    return child


async def assert_is_dealt(cup):
    for child in [await take_place(cup, player) for player in (1, 2)]:
        await until_view(child, lambda seen: seen["tables"])


@pytest.mark.parametrize("limit", LIMITS)
async def test_the_idle_make_way_then_repeats_then_watchers(start_server, connect, limit):
    rooms = Rooms(start_server(limit, "4"), connect)
    (host,) = await rooms.lobby(1)
    watcher, again = await rooms.spectator(host), await rooms.second_line(host)
    idle = await rooms.connect()
    for goes in (idle, host, watcher):
        await (await once_let_in(rooms.connect)).join(again.code)
        assert await goes.closed() == MADE_WAY
    with pytest.raises(InvalidStatus):
        await rooms.connect()
    await again.do("ping")


async def test_a_program_that_made_way_comes_back_after_a_pause(start_server, connect, monkeypatch):
    pauses = []
    monkeypatch.setattr(connection, "after_making_way_s", lambda: pauses.append(1) or 0)
    server = start_server("--max-connections-per-address", "2")
    host = await (await connect(server)).create()
    async with sdk.watch(host.code, server=server.url) as watcher:
        await (await (await connect(server)).join(host.code, "Bo")).drop()
        await host.do("add_walter")
        await watcher.until(lambda: len(watcher.room.seats) == 3)
    assert pauses == [1]


@pytest.mark.parametrize("is_playing", [False, True])
async def test_a_pupil_who_seats_himself_everywhere_stops_no_class(
    start_server, connect, is_playing
):
    server = start_server("--max-connections-per-address", "50")
    rooms, early = Rooms(server, connect), await lesson_of(connect, server)
    for _ in range(60):
        await (rooms.game(1, walters=1) if is_playing else rooms.lobby(1))
    await assert_is_dealt(early)
    await assert_is_dealt(await lesson_of(connect, server))
    await early.organiser.do("ping")


async def test_a_pupil_with_many_empty_classes_pushes_no_child_out(start_server, connect):
    server = start_server("--max-connections-per-address", "50")
    cup = await Cup(connect, server).open(10)
    await cup.organiser.do("next_round", round=1)
    for _ in range(60):
        await (await connect(server)).do("create_tournament", key=new_key(), format="class")
    for wire in (cup.organiser, *cup.players):
        await wire.do("ping")


async def test_a_round_under_way_outlasts_smaller_ones_that_follow_it(start_server, connect):
    server = start_server("--max-connections-per-address", "50")
    cup = await Cup(connect, server).open(16)
    await cup.organiser.do("next_round", round=1)
    for _ in range(3):
        await (await Cup(connect, server).open(9)).organiser.do("next_round", round=1)
    for _ in range(6):
        newcomer = await once_let_in(lambda: connect(server))
        await newcomer.do("create_tournament", key=new_key(), format="class")
    for wire in (cup.organiser, *cup.players):
        await wire.do("ping")


async def test_children_who_are_in_outlast_those_who_join_an_earlier_round(start_server, connect):
    server = start_server("--max-connections-per-address", "50")
    earlier = await Cup(connect, server).open(20)
    await earlier.organiser.do("next_round", round=1)
    cup = await Cup(connect, server).open(16)
    await cup.organiser.do("next_round", round=1)
    for _ in range(20):
        newcomer = await once_let_in(lambda: connect(server))
        await newcomer.do("join_tournament", tournament=earlier.code, key=new_key())
    for wire in (cup.organiser, *cup.players):
        await wire.do("ping")


async def test_forty_classes_of_thirty_have_both_their_connections(start_server, connect):
    raise_open_files_limit()
    server, wires = start_server(), []
    for _ in range(40):
        wires += await asyncio.gather(*(connect(server) for _ in range(2 * 30 + 1)))
    await asyncio.gather(*(wire.do("ping") for wire in wires))
    assert sum(not wire.is_closed for wire in wires) == 2440


async def test_wrong_codes_shut_no_code_that_the_address_is_in(start_server, connect):
    server = start_server("--max-wrong-codes-per-minute", "1")
    cup, guesser = await Cup(connect, server).open(0), await connect(server)
    for _ in range(10):
        await guesser.refused("watch", room="ZZZZZZ")
    assert await guesser.refused("watch_tournament", tournament=cup.code) == "rate_limited"
    assert await (await cup.dial()).refused("watch", room=cup.code) == "is_tournament"
    for _ in range(30):
        await cup.join()


async def test_a_word_that_is_guessed_at_grows_and_locks_nobody_out(start_server, connect):
    server = start_server("--max-wrong-codes-per-minute", "3")
    cup, other = await lesson_of(connect, server), await lesson_of(connect, server)
    guesser, short = await cup.watch(), view(cup.organiser)["lesson"]["word"]
    for guess in ["fox"] * 10 + [short]:
        answer = await guesser.ask("watch_tournament", tournament=cup.code, word=guess)
        assert answer["reason"] == "wrong_word"
    await until_view(guesser, lambda seen: seen["word_length"] == 8)
    await until_view(cup.organiser, lambda seen: seen["lesson"]["word"].count("-") == 7)
    await assert_is_dealt(cup)
    await assert_is_dealt(other)
    assert view(other.organiser)["word_length"] == 4


async def test_a_teacher_makes_a_class_whatever_a_pupil_has_made(start_server, connect, own_redis):
    server = start_server("--max-rooms-per-hour", "2", redis=own_redis)
    pupil = await connect(server)
    for _ in range(2):
        await pupil.create()
        await pupil.do("leave")
    assert await pupil.refused("create", name="Eve", key=new_key()) == "rate_limited"
    empty, listed = await Cup(connect, server).open(0, "class"), await lesson_of(connect, server)
    await listed.organiser.do("leave")
    for _ in range(40):
        await pupil.do("create_tournament", key=new_key(), format="class")
        await pupil.do("leave")
    await assert_is_dealt(await lesson_of(connect, server))
    for cup in (empty, listed):
        await cup.watch()
    lasting = [key for key in own_redis.client.scan_iter() if own_redis.client.ttl(key) > 3600]
    assert len(lasting) <= 2 + 10


async def test_made_up_players_use_up_tables_for_nobody_else(start_server, connect):
    server = start_server("--max-rooms-per-hour", "1")
    flood, real = await Cup(connect, server).open(16), await Cup(connect, server).open(4)
    for wire in flood.players:
        await wire.drop()
    await until_view(flood.organiser, lambda seen: not any(p["connected"] for p in seen["players"]))
    await flood.organiser.do("next_round", round=1)
    await flood.organiser.do("end_round", round=1)
    assert await flood.organiser.refused("next_round", round=2) == "rate_limited"
    await real.next_round()


async def test_a_crowd_of_watchers_makes_way_for_a_child(start_server, connect):
    cup = await lesson_of(connect, start_server("--max-spectators", "101"))
    crowd = [await cup.watch() for _ in range(101)]
    await cup.watch()
    assert await crowd[0].closed() == MADE_WAY
    await crowd[1].do("ping")


async def test_a_few_strangers_without_the_word_make_way_for_a_child(start_server, connect):
    cup = await lesson_of(connect, start_server("--max-spectators", "2"))
    strangers = [await cup.watch() for _ in range(2)]
    await cup.watch()
    assert await strangers[0].closed() == MADE_WAY


async def test_watchers_elsewhere_make_way_for_children_beside_the_organiser(start_server, connect):
    server = start_server("--max-spectators", "2")
    cup = await Cup(connect, server).open(0)
    *strangers, late = [await connect(server, local_addr=(f"127.0.0.{n}", 0)) for n in (2, 3, 4)]
    for stranger in strangers:
        await stranger.do("watch_tournament", tournament=cup.code)
    assert await late.refused("watch_tournament", tournament=cup.code) == "room_full"
    for stranger in strangers:
        await cup.watch()
        assert await stranger.closed() == MADE_WAY


async def test_one_connection_cannot_fill_a_queue(rooms):
    host, _ = await rooms.game()
    pupil, keys = await rooms.spectator(host), [new_key() for _ in range(3)]
    for key in (*keys[:2], keys[0]):
        await pupil.do("queue", name="Eve", key=key)
    assert await pupil.refused("queue", name="Eve", key=keys[2]) == "room_full"
    await (await rooms.spectator(host)).do("queue", name="Ada", key=keys[2])
