"""The server deals a party, on the wire."""

import pytest

from tests.support.rooms import catch_up, goes_away, play_out, seats
from wartable_engine import verify_record


@pytest.fixture
async def party(rooms):
    """Three people whose first game has just ended."""
    settings = {"pace_ms": 50, "next_game_s": 60, "first_to": 9}
    players = await rooms.game(3, rules={"battle_limit": 1}, settings=settings)
    await play_out(*players)
    await catch_up(*players)
    return players


async def give_salt(player, salt="a player's salt"):
    await player.do("next_salt", salt=salt, commitment=player.room["commitment"])


async def test_with_no_salt_the_server_waits_and_with_one_it_counts_down(party):
    host, guest, _ = party
    assert host.room["next_deal_ms"] is None
    await give_salt(guest)
    assert (guest.room["next_salt"], guest.room["next_deal_ms"]) == ("a player's salt", 60_000)


async def test_the_first_salt_holds_and_a_stale_commitment_does_nothing(party):
    host, guest, _ = party
    await host.do("next_salt", salt="stale", commitment=host.game["commitment"])
    await give_salt(guest, "first")
    await give_salt(host, "second")
    await host.do("start")
    assert (host.game["salt"], host.room["next_salt"]) == ("first", None)
    stale, current = host.game["commitment"], host.room["commitment"]
    await host.do("next_salt", salt="again", commitment=stale)
    assert await host.refused("next_salt", salt="early", commitment=current) == "game_started"


async def test_it_deals_without_an_absent_host_and_the_deal_checks_out(party):
    host, guest, third = party
    promised = guest.room["commitment"]
    await host.do("configure", settings={"next_game_s": 1})
    await goes_away(host, seen_by=guest)
    await give_salt(guest)
    await guest.until(lambda: guest.game["number"] == 2)
    assert [each["seat"] for each in guest.game["players"]] == [1, 2]
    await play_out(guest, third)
    await guest.do("record")
    record = guest.of_type("record")[-1]["record"]
    assert (record["commitment"], record["salt"]) == (promised, "a player's salt")
    assert verify_record(record).differences == ()


async def test_whoever_comes_in_a_countdown_is_told_what_is_left_of_it(rooms, party):
    host, *_ = party
    await give_salt(host)
    while (left := (await rooms.spectator(host)).room["next_deal_ms"]) == 60_000:
        pass
    assert 0 < left < 60_000


async def test_it_stops_for_the_host_and_while_there_is_nobody_to_play(rooms, party):
    host, guest, third = party
    await give_salt(host)
    await goes_away(guest, seen_by=host)
    await goes_away(third, seen_by=host)
    assert host.room["next_deal_ms"] is None
    await rooms.second_line(guest)
    await host.until(lambda: seats(host)[1]["connected"])
    assert host.room["next_deal_ms"] == 60_000
    await host.do("configure", settings={"next_game_s": None})
    assert host.room["next_deal_ms"] is None
