"""Getting a seat back without its key, by leave of another player."""

import hashlib

import pytest

from tests.support.rooms import Rooms, assert_plays_on, catch_up, goes_away, seats


def ticket_of(wire):
    key_hash = hashlib.sha256(wire.key.encode()).hexdigest()
    return hashlib.sha256(f"claim:{key_hash}".encode()).hexdigest()[:16]


@pytest.fixture
async def claimed(rooms):
    """A game in which seat 1 is away, and a spectator has asked for it."""
    host, lost, other = await rooms.game(3, walters=1)
    await goes_away(lost, seen_by=host)
    asker = await rooms.spectator(host)
    await asker.do("claim", seat=1, name=" New phone ", key=asker.key)
    await catch_up(host, other, asker)
    return host, lost, other, asker


async def test_a_claim_shows_to_all_and_gives_nothing_by_itself(claimed):
    host, _, _, asker = claimed
    (claim,) = host.room["claims"]
    assert (claim["seat"], claim["name"], claim["ticket"]) == (1, "New phone", ticket_of(asker))
    assert await asker.refused("resume", room=host.code, key=asker.key) == "seat_gone"
    assert await asker.refused("resume", room=host.code, key=ticket_of(asker)) == "seat_gone"
    answer = {"seat": 1, "ticket": ticket_of(asker), "allow": True}
    assert await asker.refused("answer_claim", **answer) == "not_seated"


async def test_any_regular_may_let_the_asker_in_and_both_keys_then_hold_the_seat(rooms, claimed):
    host, lost, other, asker = claimed
    await other.do("answer_claim", seat=1, ticket=ticket_of(asker), allow=True)
    await asker.until(lambda: not asker.room["claims"])
    assert (await asker.resume(host.code, asker.key)).seat == 1
    await assert_plays_on(host, other, asker)
    old_phone = await rooms.second_line(lost)
    assert old_phone.seat == 1
    await host.do("finish")
    await old_phone.do("leave")
    assert await asker.until(lambda: asker.of_type("left")) == [{"type": "left", "reason": "left"}]


async def test_an_asker_who_is_refused_goes_on_watching(rooms, claimed):
    host, lost, other, asker = claimed
    await host.do("answer_claim", seat=1, ticket=ticket_of(asker), allow=False)
    await asker.until(lambda: not asker.room["claims"])
    assert await asker.refused("resume", room=host.code, key=asker.key) == "seat_gone"
    await assert_plays_on(host, other, await rooms.second_line(lost))
    await asker.until(lambda: asker.events("revealed"))


async def test_a_claim_goes_when_the_player_returns(rooms, claimed):
    host, lost, _, asker = claimed
    assert (await rooms.second_line(lost)).room["claims"] == []
    answer = {"seat": 1, "ticket": ticket_of(asker), "allow": True}
    assert await host.refused("answer_claim", **answer) == "bad_seat"


async def test_a_claim_goes_with_its_seat(claimed):
    host, *_ = claimed
    await host.do("remove", seat=1)
    assert host.room["claims"] == []


async def test_an_answer_meant_for_one_asker_never_lets_in_a_later_one(rooms, claimed):
    host, _, _, asker = claimed
    later = await rooms.spectator(host)
    await later.do("claim", seat=1, name="New phone", key=later.key)
    first, second = later.room["claims"]
    assert (first["ticket"], second["ticket"]) == (ticket_of(asker), ticket_of(later))
    assert first["pictures"] != second["pictures"]
    await asker.drop()
    await host.until(lambda: host.room["claims"] == [second])
    for seat, wire in [(1, asker), (2, later)]:
        answer = {"seat": seat, "ticket": ticket_of(wire), "allow": True}
        assert await host.refused("answer_claim", **answer) == "bad_seat"


async def test_neither_a_connected_player_nor_walter_can_be_claimed(claimed):
    *_, asker = claimed
    for seat in (0, 3):
        assert await asker.refused("claim", seat=seat, name="A", key=asker.key) == "bad_seat"


async def test_one_key_never_comes_to_hold_two_seats(rooms):
    host, lost = await rooms.lobby()
    await goes_away(lost, seen_by=host)
    asker = await rooms.spectator(host)
    await asker.do("claim", seat=1, name="A", key=asker.key)
    await asker.join(host.code)
    await host.ask("answer_claim", seat=1, ticket=ticket_of(asker), allow=True)
    assert (await rooms.second_line(asker)).seat == 2
    await catch_up(host, asker)
    assert not seats(host)[1]["connected"]


async def test_a_claim_that_a_restart_lost_is_not_told_no_and_can_be_made_again(
    start_server, connect
):
    rooms = Rooms(start_server("--limits", "off"), connect)
    host, lost = await rooms.lobby()
    await goes_away(lost, seen_by=host)
    asker = await rooms.spectator(host)
    await asker.do("claim", seat=1, name="A", key=asker.key)
    rooms.server.restart()
    host, again = await rooms.second_line(host), await rooms.spectator(host)
    await host.until(lambda: not host.room["claims"])
    assert (await again.ask("resume", room=host.code, key=asker.key))["reason"] == "seat_gone"
    await again.do("claim", seat=1, name="A", key=asker.key)
    await host.do("answer_claim", seat=1, ticket=ticket_of(asker), allow=False)
    assert (await again.ask("resume", room=host.code, key=asker.key))["reason"] == "turned_away"
