"""Tournaments as a client meets them."""

import secrets
import time

import pytest

from tests.support.tournaments import Cup, own_table, picture, play_out, until_view, view
from wartable_engine import commitment_of, verify_record
from wartable_server.store.script import room_key

ENDLESS = {"mode": "classic"}


@pytest.fixture
def cup(connect, server):
    return Cup(connect, server)


async def test_three_rounds_on_two_servers_with_an_odd_number_and_a_latecomer(
    connect, server, start_server
):
    cup = await Cup(connect, server, start_server("--limits", "off")).open(5)
    earned = {}
    for number in (1, 2, 3):
        commitment = view(cup.organiser)["commitment"]
        await cup.next_round()
        seated = list(cup.players)
        assert sorted(len(t["players"]) for t in view(cup.organiser)["tables"]) == (
            [1, 2, 2] if number == 1 else [2, 2, 2]
        )
        if number == 1:
            assert own_table(await cup.join()) is None
        seats = await cup.play_round(seated)
        await cup.organiser.do("round_tables", round=number)
        report = cup.organiser.of_type("round_tables")[-1]
        assert commitment_of(report["secret"]) == commitment
        for player, seat in zip(seated, seats, strict=True):
            result, own = seat.game["result"], seat.game["players"][seat.seat]
            wins, cards = earned.get(picture(player)["you"], (0, 0))
            wins, cards = wins + (seat.seat in result["winners"]), cards + own["deck"] + own["won"]
            earned[picture(player)["you"]] = wins, cards
            table = seat.room["tournament"]["table"]
            assert result["secret"] == commitment_of(f"{report['secret']}:{table}")
            assert seat.game["salt"] == f"salt {number}"

    final = view(cup.organiser)
    assert {p["id"]: (p["wins"], p["cards"]) for p in final["players"]} == earned
    assert final["winners"] == [
        player for player in earned if earned[player] == max(earned.values())
    ]
    for wire in cup.players:
        await until_view(wire, lambda seen: seen == final | {"keys": []})
        seqs = [message["seq"] for message in wire.of_type("tournament")]
        assert seqs == sorted(seqs)
        assert wire.of_type("overview") == []
    await seats[0].do("record")
    assert not verify_record(seats[0].of_type("record")[0]["record"]).differences


async def test_the_defaults(cup):
    await cup.open(0, rules=None)
    seen = view(cup.organiser)
    assert (picture(cup.organiser)["you"], picture(cup.organiser)["organiser"]) == (None, True)
    assert (seen["phase"], seen["round"], seen["rounds"], seen["table_size"]) == ("lobby", 0, 3, 2)
    assert (seen["rules"]["mode"], seen["settings"]["cover_after_s"]) == ("quick", 20)
    assert (seen["players"], seen["tables"], seen["winners"]) == ([], [], None)


async def test_a_knockout_goes_on_without_its_friendly_tables(cup):
    await cup.open(4, "knockout", settings={"pace_ms": 0})
    friendlies = 0
    while view(cup.organiser)["phase"] != "over":
        await cup.next_round()
        friendlies += sum(table["friendly"] for table in view(cup.organiser)["tables"])
        await cup.play_round([p for p in cup.players if not own_table(p)["friendly"]])
    final = view(cup.organiser)
    assert friendlies
    assert [p["id"] for p in final["players"] if not p["out"]] == final["winners"]
    assert len(final["winners"]) == 1
    assert all(t["winners"] is None for t in final["tables"] if t["friendly"])


async def test_a_table_has_no_host_and_takes_no_strangers(cup):
    await cup.open(2, rules=ENDLESS)
    await cup.next_round()
    ada, stranger = await cup.sit(cup.players[0]), await cup.dial()
    assert ada.room["host"] is None
    assert ada.room["tournament"] == {
        "code": cup.code,
        "round": 1,
        "table": 1,
        "friendly": False,
        "lesson": False,
    }
    for kind in ("finish", "start", "add_walter", "configure"):
        assert await ada.refused(kind) == "not_host"
    outsider = {"name": "Eve", "key": stranger.key}
    assert await stranger.refused("join", room=ada.code, **outsider) == "room_locked"
    await stranger.watch(ada.code)
    assert await stranger.refused("queue", **outsider) == "room_locked"
    assert await stranger.refused("claim", seat=1 - ada.seat, **outsider) == "room_locked"

    await ada.do("leave")
    assert ada.of_type("left") == [{"type": "left", "reason": "left"}]
    await stranger.until(lambda: stranger.room["seats"][ada.seat]["covered"])
    await ada.resume(ada.code, ada.key)
    assert ada.room["phase"] == "playing"


async def test_ending_a_round_stops_every_table_and_is_safe_to_repeat(cup):
    await cup.open(3, rules=ENDLESS)
    await cup.next_round()
    player = next(wire for wire in cup.players if not own_table(wire)["walter"])
    seat = await cup.sit(player)
    await seat.flip()
    earned = [(1, 26) if wire is player else (0, 0) for wire in cup.players]
    for _ in range(2):
        await cup.organiser.do("end_round", round=1)
        await cup.organiser.do("next_round", round=1)
        seen = view(cup.organiser)
        assert (seen["phase"], seen["round"]) == ("between", 1)
        assert [(p["wins"], p["cards"]) for p in seen["players"]] == earned
    await seat.until(lambda: seat.game["result"])
    assert seat.game["result"]["reason"] == "stopped"
    for wire in (cup.organiser, await cup.watch()):

        def last_counts(wire=wire):
            tables = [table for each in wire.of_type("overview")[-1:] for table in each["tables"]]
            ended = [table for table in tables if table["ended"]]
            return len(ended) == 2 and {s["player"]: s["cards"] for t in ended for s in t["seats"]}

        assert await wire.until(last_counts) == {1: 26, 2: 26, 3: 26, None: 26}


async def test_the_overview_shows_who_holds_a_table_up(cup):
    await cup.open(2, rules=ENDLESS)
    await cup.next_round()
    ada, ben = (picture(player)["you"] for player in cup.players)
    await (await cup.sit(cup.players[0])).flip()
    for wire in (cup.organiser, await cup.watch()):

        def stalled(wire=wire):
            tables = [table for each in wire.of_type("overview")[-1:] for table in each["tables"]]
            return tables and tables[0]["waited_s"] >= 1 and tables[0]

        seats = {seat.pop("player"): seat for seat in (await wire.until(stalled))["seats"]}
        assert seats == {
            ada: {"cards": 26, "connected": True, "covered": False, "waiting": False},
            ben: {"cards": 26, "connected": False, "covered": False, "waiting": True},
        }


async def test_a_removed_player_is_put_out_of_both_and_walter_plays_on(cup):
    await cup.open(2)
    await cup.next_round()
    ada, ben = cup.players
    adas_seat, bens_seat = await cup.sit(ada), await cup.sit(ben)
    await cup.organiser.do("remove_player", player=picture(ben)["you"])
    for wire in (ben, bens_seat):
        assert await wire.until(lambda wire=wire: wire.of_type("left")) == [
            {"type": "left", "reason": "removed"}
        ]
    again = {"tournament": cup.code, "key": ben.key}
    assert await ben.refused("join_tournament", **again) == "banned"
    assert await ben.refused("resume_tournament", **again) == "seat_gone"
    assert await ben.refused("resume", room=adas_seat.code, key=ben.key) == "seat_gone"
    await play_out(adas_seat)
    await until_view(ada, lambda seen: seen["phase"] == "between")
    assert own_table(ada)["players"] == [picture(ada)["you"]]


async def test_a_new_name_reaches_the_table(cup):
    await cup.open(2)
    await cup.next_round()
    seat = await cup.sit(cup.players[0])
    await cup.organiser.do("rename_player", player=1, name=" Mia ")
    assert view(cup.organiser)["players"][0]["name"] == "Mia"
    await seat.until(lambda: seat.room["seats"][seat.seat]["name"] == "Mia")


async def test_faces_and_settings_reach_the_table_and_cannot_be_changed_there(cup):
    await cup.open(0, settings={"given_names": True, "practice": True, "first_to": 1})
    ada, _ = await cup.join(name="Rude", face="owl"), await cup.join(face="owl")
    await cup.next_round()
    first, second = view(ada)["players"]
    assert (first["face"], first["name"].split()[1]) == ("owl", "Owl")
    assert second["face"] != "owl"
    seat = await cup.sit(ada)
    shown = {(each["name"], each["face"]) for each in seat.room["seats"]}
    assert shown == {(each["name"], each["face"]) for each in (first, second)}
    assert (seat.room["settings"]["practice"], seat.room["settings"]["first_to"]) == (True, None)
    assert await seat.refused("profile", name="Rude") == "not_host"
    await cup.organiser.do("rename_player", player=1, name="Ada")
    await seat.until(lambda: seat.room["seats"][seat.seat]["name"] == "Ada")
    await cup.organiser.do("end_round", round=1)
    await seat.until(lambda: seat.game["result"])
    assert seat.room["seats"][seat.seat]["name"] == "Ada"


async def test_a_place_is_handed_back_at_a_running_table(cup):
    await cup.open(2, rules=ENDLESS)
    await cup.next_round()
    first_seat = await cup.sit(cup.players[0])
    newcomer = await cup.join()
    await cup.organiser.do("hand_back", player=1, newcomer=3)
    await newcomer.until(lambda: picture(newcomer)["you"] == 1)
    assert [player["id"] for player in view(newcomer)["players"]] == [1, 2]
    second_seat = await cup.sit(newcomer)
    assert second_seat.seat == first_seat.seat

    third = await cup.dial()
    await cup.organiser.do("hand_back", player=1, key=third.key)
    await third.do("resume_tournament", tournament=cup.code, key=third.key)
    third_seat = await cup.sit(third)
    assert third_seat.seat == first_seat.seat
    for wire in (cup.players[0], newcomer):
        assert (await wire.until(lambda wire=wire: wire.of_type("left")))[0]["reason"] == "replaced"
    for wire in (first_seat, second_seat):
        await wire.until(lambda wire=wire: wire.of_type("left"))
    await cup.organiser.do("hand_back", player=1, key=third.key)
    await third_seat.flip()


async def test_everyone_comes_back_by_their_key(cup):
    await cup.open(1)
    await cup.players[0].drop()
    await until_view(
        cup.organiser, lambda seen: [p["connected"] for p in seen["players"]] == [False]
    )
    for key, expected in ((cup.organiser.key, (None, True)), (cup.players[0].key, (1, False))):
        for kind in ("resume_tournament", "join_tournament"):
            wire = await cup.dial()
            await wire.do(kind, tournament=cup.code.lower(), key=key)
            assert (picture(wire)["you"], picture(wire)["organiser"]) == expected
    await until_view(
        cup.organiser, lambda seen: [p["connected"] for p in seen["players"]] == [True]
    )


async def test_a_watcher_may_join_and_a_player_may_leave(cup):
    await cup.open(0)
    wire = await cup.watch()
    await wire.do("join_tournament", tournament=cup.code, key=wire.key)
    assert picture(wire)["you"] == 1
    for leaver in (wire, cup.organiser):
        await leaver.do("leave")
        assert leaver.messages[-2] == {"type": "left", "reason": "left"}
    assert view(await cup.watch())["players"] == []


async def test_refusals(cup):
    await cup.open(1)
    boss, ada, outsider = cup.organiser, cup.players[0], await cup.dial()
    host = await (await cup.dial()).create()
    key, code = outsider.key, cup.code
    for wire, kind, fields, expected in [
        (outsider, "join", {"room": code, "name": "Eve", "key": key}, "is_tournament"),
        (outsider, "resume", {"room": code, "key": key}, "is_tournament"),
        (outsider, "watch", {"room": code}, "is_tournament"),
        (outsider, "peek", {"room": code, "key": key}, "seat_gone"),
        (outsider, "watch_tournament", {"tournament": host.code}, "is_room"),
        (outsider, "watch_tournament", {"tournament": "ZZZZZZ"}, "no_such_tournament"),
        (outsider, "watch_tournament", {"tournament": "?"}, "no_such_tournament"),
        (outsider, "resume_tournament", {"tournament": code, "key": key}, "place_gone"),
        (outsider, "next_round", {"round": 1}, "not_in_tournament"),
        (outsider, "create_tournament", {"key": key, "format": "league"}, "bad_message"),
        (host, "watch_tournament", {"tournament": code}, "already_in_room"),
        (host, "create_tournament", {"key": key, "format": "rounds"}, "already_in_room"),
        (ada, "watch", {"room": host.code}, "already_in_room"),
        (ada, "create", {"name": "Ada", "key": key}, "already_in_room"),
        (ada, "join_tournament", {"tournament": code, "key": key}, "already_in_room"),
        (ada, "flip", {"step": 1}, "not_a_player"),
        (ada, "next_round", {"round": 1}, "not_organiser"),
        (await cup.watch(), "remove_player", {"player": 1}, "not_organiser"),
        (boss, "next_round", {"round": 0}, "bad_message"),
        (boss, "next_round", {"round": 1}, "too_few_entrants"),
        (boss, "next_round", {"round": 2}, "round_not_come"),
        (boss, "end_round", {"round": 1}, "round_not_come"),
        (boss, "round_tables", {"round": 1}, "round_not_come"),
        (boss, "remove_player", {"player": 9}, "no_such_player"),
        (boss, "rename_player", {"player": 1, "name": "a\nb"}, "bad_message"),
        (boss, "hand_back", {"player": 1}, "bad_message"),
        (boss, "hand_back", {"player": 1, "key": boss.key}, "key_in_use"),
        (boss, "configure_tournament", {"rounds": 21}, "bad_message"),
        (boss, "configure_tournament", {"table_size": 9}, "bad_message"),
        (boss, "configure_tournament", {"rules": {"wild": True}}, "bad_rules"),
    ]:
        assert (await wire.ask(kind, **fields)).get("reason") == expected, (kind, fields)
    await cup.join()
    await cup.next_round()
    assert await boss.refused("next_round", round=2) == "game_started"
    await boss.do("configure_tournament", settings={"locked": True})
    assert await outsider.refused("join_tournament", tournament=code, key=key) == "room_locked"


async def test_no_key_or_early_secret_leaves_the_server(cup, redis):
    await cup.open(2)
    await cup.next_round()
    await cup.organiser.do("round_tables", round=1)
    assert cup.organiser.of_type("round_tables")[0]["secret"] is None
    stored = b"".join(redis.client.hgetall(room_key(cup.code)).values())
    for wire in (cup.organiser, *cup.players):
        assert wire.key.encode() not in stored + b"".join(cup.organiser.frames)


async def test_a_tournament_and_its_tables_expire_like_rooms(cup, redis):
    day_s = 24 * 60 * 60
    await cup.open(2)
    assert 6 * day_s < redis.client.ttl(room_key(cup.code)) <= 7 * day_s
    await cup.next_round()
    for code in (cup.code, own_table(cup.players[0])["room"]):
        assert 89 * day_s < redis.client.ttl(room_key(code)) <= 90 * day_s
    redis.client.delete(room_key(cup.code))
    await cup.organiser.ask("round_tables", round=1)
    assert cup.organiser.of_type("left") == [{"type": "left", "reason": "expired"}]


async def test_tournaments_count_against_an_addresss_limits(connect, start_server):
    server = start_server("--max-rooms-per-hour", "1", "--max-wrong-codes-per-minute", "1")
    cup = await Cup(connect, server).open(16, rounds=20)
    other = await cup.dial()
    assert await other.refused("create", name="Eve", key=other.key) == "rate_limited"
    for number in (1, 2, 3, 4):  # The address's eight tables, and then three rounds in a rush.
        await cup.next_round()
        await cup.organiser.do("end_round", round=number)
    assert await cup.organiser.refused("next_round", round=5) == "rate_limited"

    for _ in range(3):
        assert await other.refused("watch", room=cup.code) == "is_tournament"
    assert await other.refused("watch_tournament", tournament="ZZZZZZ") == "no_such_room"
    guess = {"key": secrets.token_hex(16), "name": "Eve"}
    for _ in range(4):
        assert await other.refused("join", room="ZZZZZZ", **guess) == "rate_limited"
    assert await other.refused("join", room=cup.code, **guess) == "rate_limited"
    assert await other.refused("join_tournament", tournament=cup.code, **guess) == "rate_limited"
    await other.do("join_tournament", tournament=cup.code, key=cup.players[0].key)


async def test_a_tournament_pauses_with_redis_and_is_no_idle_connection(
    connect, start_server, own_redis
):
    server = start_server("--max-unjoined-s", "2", redis=own_redis)
    cup = await Cup(connect, server).open(2)
    outsider, ada = await cup.dial(), cup.players[0]
    await cup.next_round()
    own_redis.kill()
    await ada.until(lambda: ada.messages[-1]["type"] == "paused")
    assert await cup.organiser.refused("end_round", round=1) == "unavailable"
    own_redis.start()
    await ada.until(lambda: ada.messages[-1]["type"] == "tournament")
    assert await outsider.closed() == 1008
    await cup.play_round()


async def test_a_crowds_comings_and_goings_cost_a_player_few_pictures(cup):
    await cup.open(100, rules=ENDLESS)
    await cup.next_round()
    ada = cup.players[0]
    await ada.do("round_tables", round=1)
    before, began_at = len(ada.of_type("tournament")), time.monotonic()
    for number in range(2, 42):
        await cup.organiser.do("rename_player", player=number, name=f"Renamed {number}")
    await cup.organiser.do("rename_player", player=1, name="Ada")
    await until_view(ada, lambda seen: seen["players"][0]["name"] == "Ada")
    # One at once, one every four seconds, and the one about her.
    assert len(ada.of_type("tournament")) - before <= 2 + (time.monotonic() - began_at) / 4 + 1
