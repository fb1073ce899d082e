"""Rooms pass between a server of version 1.0 and today's, as they do during an upgrade."""

import pytest

from tests.support.deals import opens_with_war
from tests.support.release import missing_from
from tests.support.rooms import KEY, Rooms, catch_up, goes_away, play_out
from tests.support.wire import play_step

RULES = {"mode": "quick", "jokers": True, "face_down": 2, "time_limit": 600}
SETTINGS = {"pace_ms": 0, "cover_after_s": 3600}


@pytest.fixture
def old(released_server, connect):
    return Rooms(released_server, connect)


@pytest.fixture
def new(server, connect):
    return Rooms(server, connect)


@pytest.fixture(params=["old then new", "new then old"])
def both(request, old, new):
    return (old, new) if request.param == "old then new" else (new, old)


async def answer(wire, kind, **fields):
    await wire.do(kind, **fields)
    return wire.of_type(kind)[-1]


async def busy_room(rooms):
    """In the first war of its second game, with a seat let in by a claim and one that has left."""
    ada, bo, cy = await rooms.game(3, walters=1, rules=RULES, settings=SETTINGS)
    await play_step(ada, bo, cy)
    await ada.do("finish")
    await rooms.deal(ada, bo, cy, suits=opens_with_war(0, 1))
    await play_step(ada, bo, cy)
    await cy.do("leave")
    await goes_away(bo, seen_by=ada)
    asker = await rooms.spectator(ada)
    await asker.do("claim", seat=1, name="Bo", key=asker.key)
    await catch_up(ada, asker)
    await ada.do("answer_claim", seat=1, ticket=ada.room["claims"][0]["ticket"], allow=True)
    await asker.resume(ada.code, asker.key)
    await ada.do("configure", settings={"locked": True})
    await ada.flip()
    return ada, asker


async def test_what_the_released_server_stored_opens_whole(
    release, run, redis, tmp_path, connect, new
):
    process = run(release.server(tmp_path, redis.url, "--limits", "off"))
    old = Rooms(process, connect)
    (in_lobby,) = await old.lobby(1, walters=2, rules=RULES | {"deal": "all"}, settings=SETTINGS)
    (finished,) = await old.game(1, walters=1, rules=RULES, settings=SETTINGS)
    await play_out(finished)
    at_war, claimant = await busy_room(old)
    records = [await answer(wire, "record") for wire in (finished, at_war)]
    history = await answer(at_war, "history")
    process.kill()

    bo = await new.second_line(claimant)
    before = in_lobby, finished, at_war
    after = [await new.second_line(wire) for wire in before]
    for was, now in zip(before, after, strict=True):
        assert missing_from([now.seat, now.room, now.game], [was.seat, was.room, was.game]) == []
    assert [await answer(wire, "record") for wire in after[1:]] == records
    ada = after[2]
    assert missing_from(await answer(ada, "history"), history) == []

    await play_out(ada, bo)
    verified = await release.verify((await answer(ada, "record"))["record"])
    assert verified.returncode == 0, verified.stdout + verified.stderr


async def test_one_room_is_played_across_both_servers(both, release):
    first, second = both
    (ada,) = await first.lobby(1, rules=RULES, settings=SETTINGS)
    bo = await second.guest(ada, "Bo")
    watcher = await second.spectator(ada)
    await catch_up(ada, bo, watcher)
    await first.deal(ada, bo, watcher)
    await bo.do("emote", emote="wave")
    await ada.until(lambda: ada.of_type("emote"))
    while not ada.game["result"]:  # By hand, so that the two servers take turns to write.
        await play_step(*((ada, bo) if ada.game["step"] % 2 else (bo, ada)))
    await first.deal(ada, bo, watcher)
    await play_out(ada, bo)  # And now both time the steps.
    await catch_up(ada, bo, watcher)

    assert [each.gaps for each in (ada, bo, watcher)] == [[], [], []]
    assert ada.events("revealed") == bo.events("revealed") == watcher.events("revealed")
    records = [(await answer(ada, "record", game=number))["record"] for number in (1, 2)]
    assert records == [(await answer(bo, "record", game=number))["record"] for number in (1, 2)]
    assert len(ada.events("revealed")) == sum(record["steps"] for record in records)
    assert (await release.verify(records[1])).returncode == 0


async def test_a_room_that_todays_server_made_goes_on_after_a_downgrade(new, old):
    ada, bo = await busy_room(new)
    ada_again, bo_again = await old.second_line(ada), await old.second_line(bo)
    assert missing_from([ada.room, ada.game], [ada_again.room, ada_again.game]) == []
    await ada.drop()
    await bo.drop()
    await play_out(ada_again, bo_again)


async def test_the_released_server_refuses_a_room_with_a_rule_that_it_does_not_know(new, old):
    (ada,) = await new.lobby(1, walters=1, rules={"pack": "numbers"})
    stranger = await old.connect()
    assert await stranger.refused("join", room=ada.code, name="Bo", key=KEY) == "room_damaged"
    assert "newer wartable" in stranger.of_type("error")[-1]["message"]
    await new.deal(ada)
    assert sum(player["deck"] for player in ada.game["players"]) == 40


async def test_nor_does_it_deal_a_room_that_gains_such_a_rule_while_it_is_in_it(new, old):
    (ada,) = await old.lobby(1, walters=1)
    ada_on_new = await new.second_line(ada)
    await ada_on_new.do("configure", rules={"pack": "numbers"})
    assert await ada.refused("start") == "room_damaged"
    await ada_on_new.do("configure", rules={"pack": "standard"})
    await ada.until(lambda: len(ada.of_type("welcome")) > 1)
    await old.deal(ada)
