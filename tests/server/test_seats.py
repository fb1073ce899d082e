"""Getting, keeping and giving up a seat, and who is host."""

import re

import pytest

from tests.server.test_claims import ticket_of
from tests.support.deals import opens_with_war
from tests.support.rooms import KEY, assert_plays_on, catch_up, goes_away, seats
from tests.support.wire import play_step


async def test_a_new_room(rooms):
    (host,) = await rooms.lobby(1)
    assert (host.seat, host.game) == (0, None)
    room = dict(host.room)
    assert re.fullmatch("[BCDFGHJKLMNPQRSTVWXZ]{6}", room.pop("code"))
    assert re.fullmatch("[0-9a-f]{64}", room.pop("commitment"))
    assert room == {
        "phase": "lobby",
        "host": 0,
        "owner": 0,
        "absent_owner": None,
        "unattended": False,
        "gone": [],
        "keep_days": 7,
        "rules": {
            "mode": "classic",
            "face_down": 3,
            "won_cards": "pile",
            "short_war": "last_card",
            "jokers": False,
            "twos_beat_aces": False,
            "pack": "standard",
            "lowest_wins": False,
            "compare": "card",
            "deal": "even",
            "battle_limit": None,
            "time_limit": None,
        },
        "settings": {
            "pace_ms": 1000,
            "cover_after_s": None,
            "locked": False,
            "first_to": None,
            "next_game_s": None,
            "given_names": False,
            "practice": False,
        },
        "seats": [
            {
                "seat": 0,
                "name": "Host",
                "person": 1,
                "regular": True,
                "keys": [{"id": ticket_of(host), "trial": False}],
                "total": 0,
                "cards_left": False,
                "emote": None,
                "walter": False,
                "connected": True,
                "covered": False,
                "auto": False,
                "face": "fox",
                "wins": 0,
                "claimed": False,
            }
        ],
        "claims": [],
        "played": 0,
        "queue": [],
        "champion": None,
        "tournament": None,
        "next_salt": None,
        "next_deal_ms": None,
    }


async def test_configure_changes_only_what_it_names(rooms):
    host, guest = await rooms.lobby(rules={"battle_limit": 9, "jokers": True})
    before = guest.room
    await host.do("configure", rules={"battle_limit": None}, settings={"cover_after_s": 3600})
    await catch_up(host, guest)
    assert guest.room["rules"] == before["rules"] | {"battle_limit": None}
    assert guest.room["settings"] == before["settings"] | {"cover_after_s": 3600}
    await host.do("start")
    await host.do("configure", settings={"pace_ms": 10_000})
    assert host.room["settings"]["pace_ms"] == 10_000


async def test_case_spaces_and_dashes_in_a_code_do_not_matter(rooms):
    (host,) = await rooms.lobby(1)
    code = host.code
    for typed in (code.lower(), f" {code[:3]} - {code[3:].lower()} ", "-".join(code)):
        guest = await (await rooms.connect()).join(typed)
        assert guest.code == code
        await guest.resume(typed, guest.key)
        await (await rooms.connect()).watch(typed)


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_names(rooms, encoding):
    wire = await rooms.connect(encoding)
    for name in ["", "   ", "x" * 25, "🃏" * 25, "a\nb", "a\0", "a\x1b[2J", "a\x7fb", "a\x85b"]:
        assert await wire.refused("create", name=name, key=KEY) == "bad_message", name
    for name in ["x", f"  {'x' * 24} ", "🃏" * 24, "مريم", "👩\u200d🚀", "<b>&\"'", "{0}%s"]:
        await wire.create(name)
        assert seats(wire)[0]["name"] == name.strip()
        await wire.do("leave")


async def test_a_lone_surrogate_breaks_no_room(rooms):
    players = await rooms.lobby()
    wire, code = await rooms.connect("json"), players[0].code
    for fields in [{"name": "\ud83c", "key": KEY}, {"name": "A", "key": KEY + "\ud83c"}]:
        await wire.send("join", room=code, **fields)
    await wire.do("ping")
    assert [error["code"] for error in wire.of_type("error")] == ["bad_message"] * 2
    await assert_plays_on(*players)


@pytest.mark.parametrize("key", ["k" * 16, "🔑" * 128], ids=["shortest", "longest"])
async def test_keys_at_the_bounds(rooms, key):
    host = await rooms.connect()
    host.key = key
    assert (await rooms.second_line(await host.create())).seat == 0


async def test_seats_keep_their_numbers_and_the_lowest_hole_is_filled(rooms):
    host, first, second, _ = await rooms.lobby(4, walters=2)
    assert [seat["name"] for seat in host.room["seats"] if seat["walter"]] == ["Walter", "Walter 2"]
    await second.do("leave")
    await first.do("leave")
    await host.do("remove", seat=4)
    assert (await rooms.guest(host)).seat == 1
    await host.do("start")
    assert list(seats(host)) == [player["seat"] for player in host.game["players"]] == [0, 1, 3, 5]


async def test_a_join_is_safe_to_repeat_even_in_a_game(rooms):
    host, guest = await rooms.game()
    for wire in (guest, await rooms.connect()):
        welcomes = len(wire.of_type("welcome"))
        await wire.do("join", room=host.code, name="Guest 1", key=guest.key)
        assert (wire.seat, len(wire.of_type("welcome"))) == (1, welcomes + 1)
        assert list(seats(wire)) == [0, 1]


async def test_a_spectator_may_join_or_resume(rooms):
    host, guest = await rooms.lobby()
    joiner, resumer = await rooms.spectator(host), await rooms.spectator(host)
    assert joiner.seat is None
    assert (await joiner.join(host.code)).seat == 2
    assert (await resumer.resume(host.code, guest.key)).seat == 1
    await assert_plays_on(host, joiner, resumer)


async def test_resuming_in_a_war_gives_the_whole_picture(rooms):
    host, guest = await rooms.game(suits=opens_with_war(0, 1))
    await play_step(host, guest)
    await guest.flip()
    await goes_away(guest, seen_by=host)
    back = await rooms.second_line(guest)
    await catch_up(host, back)
    assert (back.seat, back.room, back.game) == (1, host.room, host.game)
    assert (back.game["waiting"], back.game["pot"]) == ([0], 2)
    assert back.game["table"] == host.events("revealed")[0]["cards"]


async def test_connections_with_one_key_share_the_seat(rooms):
    host, phone = await rooms.game()
    laptop = await rooms.second_line(phone)
    await play_step(host, laptop)
    await play_step(host, phone)
    await catch_up(host, laptop)
    assert phone.events("revealed") == laptop.events("revealed")
    await phone.socket.close()
    await play_step(host, laptop)
    assert all(update["room"]["seats"][1]["connected"] for update in room_updates(host))
    await goes_away(laptop, seen_by=host)


def room_updates(wire):
    return [update for update in wire.of_type("update") if "room" in update]


@pytest.mark.parametrize("reason", ["left", "removed"])
async def test_every_connection_of_a_seat_hears_that_it_is_gone(rooms, reason):
    host, guest = await rooms.lobby()
    lines, code = [guest, await rooms.second_line(guest)], host.code
    await (guest.do("leave") if reason == "left" else host.do("remove", seat=1))
    await host.do("add_walter")
    for line in lines:
        await line.do("ping")
        news = [message for message in line.messages if message["type"] not in ("ok", "pong")]
        assert news[-1] == {"type": "left", "reason": reason}
        assert await line.refused("auto", on=True) == "not_seated"
        assert await line.refused("resume", room=code, key=guest.key) == "seat_gone"
        await line.watch(code)


async def test_a_spectator_who_leaves_hears_no_more(rooms):
    (host,) = await rooms.lobby(1)
    spectator = await rooms.spectator(host)
    await spectator.do("leave")
    await host.do("add_walter")
    await spectator.do("ping")
    assert spectator.of_type("left") == [{"type": "left", "reason": "left"}]
    assert not spectator.of_type("update")


async def test_a_room_expires(rooms, redis):
    host, guest = await rooms.lobby()
    spectator, stored = await rooms.spectator(host), f"wartable:room:{{{host.code}}}"
    await host.do("start")
    redis.client.delete(stored)
    await host.send("flip", step=1)
    for wire in (host, guest, spectator):
        (left,) = await wire.until(lambda wire=wire: wire.of_type("left"))
        assert left["reason"] == "expired"
    assert await host.refused("resume", room=host.code, key=host.key) == "no_such_room"


@pytest.mark.parametrize("how", ["leave", "remove"])
async def test_walter_plays_a_seat_left_in_a_game_until_it_ends(rooms, how):
    host, guest = await rooms.game()
    await host.flip()
    await (guest.do("leave") if how == "leave" else host.do("remove", seat=1))
    await host.until(lambda: host.game["step"] == 2)
    await play_step(host)
    assert await guest.refused("resume", room=host.code, key=guest.key) == "seat_gone"
    await host.do("finish")
    assert list(seats(host)) == [0]
    assert [player["name"] for player in host.game["players"]] == ["Host", "Guest 1"]
    newcomer = await rooms.guest(host, "Newcomer")
    assert (newcomer.seat, newcomer.game) == (1, host.game)


@pytest.mark.parametrize("in_war", [False, True])
async def test_when_the_last_person_leaves_the_game_stops_and_the_room_unlocks(rooms, in_war):
    (host,) = await rooms.game(
        1, walters=1, settings={"locked": True}, suits=opens_with_war(0, 1) if in_war else None
    )
    spectator = await rooms.spectator(host)
    await play_step(host)
    await host.do("leave")
    result = await spectator.until(lambda: spectator.game["result"])
    assert (result["reason"], spectator.game["pot"], spectator.game["battle"]) == ("stopped", 0, 1)
    assert (spectator.room["phase"], spectator.room["host"]) == ("over", None)
    for update in spectator.of_type("update"):
        assert [event["type"] for event in update["events"]].count("revealed") <= 1
    await spectator.join(host.code)
    assert spectator.room["host"] == spectator.seat == 0
    await assert_plays_on(spectator)


async def test_the_lowest_connected_person_is_host_until_the_new_owner_comes(rooms):
    (host,) = await rooms.lobby(1, walters=1)
    away, heir, last = [await rooms.guest(host) for _ in range(3)]
    await goes_away(away, seen_by=host)
    await host.do("leave")
    await last.until(lambda: last.room["host"] == heir.seat)
    for returning in (await rooms.second_line(away), await host.join(host.code)):
        assert returning.room["host"] == returning.room["owner"] == away.seat


async def test_only_the_creator_gets_the_role_back(rooms):
    creator, second, third = await rooms.lobby(3)
    await goes_away(creator, seen_by=second)
    assert second.room["host"] == 1
    assert await second.refused("remove", seat=0) == "bad_seat"
    assert await second.refused("remove", seat=1) == "bad_seat"
    await goes_away(second, seen_by=third)
    assert (await rooms.second_line(second)).room["host"] == 2
    assert (await rooms.second_line(creator)).room["host"] == 0
    assert await third.refused("start") == "not_host"


async def test_a_host_who_is_away_keeps_the_role_until_another_person_comes(rooms):
    (host,) = await rooms.lobby(1)
    spectator = await rooms.spectator(host)
    await goes_away(host, seen_by=spectator)
    assert spectator.room["host"] == 0
    assert (await spectator.join(host.code)).room["host"] == 1
