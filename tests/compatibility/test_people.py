"""A server of version 1.0 knows nothing of faces, scores or bans, and must do them no harm."""

from collections import Counter

import pytest

from tests.support.deals import is_won_by
from tests.support.rooms import Rooms, catch_up, play_out, seats

SHORT = {"rules": {"battle_limit": 3}, "settings": {"pace_ms": 0}}


@pytest.fixture
def old(released_server, connect):
    return Rooms(released_server, connect)


@pytest.fixture
def new(server, connect):
    return Rooms(server, connect)


async def play(host, *others):
    """Returns the winners."""
    await host.do("start")
    await catch_up(host, *others)
    await play_out(host, *others)
    return Counter(host.game["result"]["winners"])


def wins(wire):
    return Counter({number: seat["wins"] for number, seat in seats(wire).items()})


async def move(wire, rooms):
    moved = await rooms.second_line(wire)
    await wire.drop()
    return moved


async def test_a_released_room_has_the_faces_of_its_seats_and_starts_to_keep_score(old, new):
    ada, gone, cy = await old.lobby(3, walters=1, **SHORT)
    await gone.do("leave")
    await play(ada, cy)
    ada, cy = await new.second_line(ada), await new.second_line(cy)
    assert [seat["face"] for seat in ada.room["seats"]] == ["fox", "frog", "walter"]
    assert (ada.room["played"], wins(ada).total()) == (0, 0)
    won = await play(ada, cy)
    await ada.until(lambda: ada.room["played"])  # The released server may have ended the game.
    assert (ada.room["played"], wins(ada)) == (1, won)


async def test_it_erases_nothing_and_what_it_does_is_counted_once(old, new):
    later = {"first_to": 50, "next_game_s": 5, "practice": True}
    ada, bo, rude = await new.lobby(3, rules=SHORT["rules"], settings=SHORT["settings"] | later)
    await ada.do("profile", face="koala")
    await ada.do("remove", seat=2, ban=True)
    won = await play(ada, bo)
    await ada.do("start")
    late = await new.spectator(ada)
    await late.do("queue", name="Late", key=late.key, face="tiger")
    await late.do("leave")

    ada, bo = await move(ada, old), await move(bo, old)
    await ada.do("configure", settings={"cover_after_s": 99})
    await play_out(ada, bo)
    won += Counter(ada.game["result"]["winners"])
    key, rude = rude.key, await old.connect()
    await rude.do("join", room=ada.code, name="Rude", key=key)

    for _ in range(2):  # Looking again counts nothing again.
        seen = await new.second_line(ada)
        assert (seen.room["played"], wins(seen)) == (2, won)
        assert [seat["face"] for seat in seen.room["seats"]] == ["koala", "panda", "tiger"]
        assert seen.room["settings"].items() >= (later | {"cover_after_s": 99}).items()
        await seen.drop()
        await ada.do("configure", settings={"pace_ms": 0, "locked": False})
    assert await (await new.connect()).refused("join", room=ada.code, name="A", key=key) == "banned"


async def test_games_that_it_finished_unseen_go_to_those_who_won_them(old, new):
    (ada,) = await new.lobby(1, **SHORT)
    ada = await move(ada, old)
    bo = await old.guest(ada, "Bo")
    for winner in (0, 1):
        await old.deal(ada, bo, suits=is_won_by(winner))
        await play_out(ada, bo)
    await bo.do("leave")
    await old.guest(ada, "Newcomer")
    seen = await new.second_line(ada)
    assert (seen.room["played"], wins(seen)) == (2, Counter({0: 1}))


async def test_the_score_is_exact_when_both_servers_take_turns_to_end_games(old, new):
    (ada,) = await new.lobby(1, **SHORT)
    bo = await old.guest(ada, "Bo")
    won = Counter()
    for _ in range(8):
        won += await play(ada, bo)
    await ada.until(lambda: ada.room["played"] >= 8)
    assert (ada.room["played"], wins(ada)) == (8, won)
