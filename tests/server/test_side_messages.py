"""What travels without a `seq`: spectator counts, emotes, history and records."""

import time

from tests.support.deals import opens_with_war
from tests.support.rooms import catch_up, lasts
from tests.support.wire import play_step
from wartable_engine import verify_record


def spectators(wire):
    """The count as a client keeps it."""
    said = [m for m in wire.messages if m["type"] in ("welcome", "spectators")]
    return said[-1].get("count", 0)


async def answer_to(wire, kind, **fields):
    await wire.do(kind, **fields)
    return wire.of_type(kind)[-1]


async def test_spectators_are_counted_as_they_come_and_go(rooms):
    (host,) = await rooms.lobby(1)
    assert not host.of_type("spectators")
    began = time.monotonic()
    crowd = [await rooms.spectator(host) for _ in range(10)]
    for wire in (host, *crowd):
        await wire.until(lambda wire=wire: spectators(wire) == 10)
    assert len(host.of_type("spectators")) <= 2 + 2 * (time.monotonic() - began)
    assert not host.of_type("update")

    await host.resume(host.code, host.key)
    await host.until(lambda: spectators(host) == 10)
    await crowd.pop().join(host.code)
    await crowd.pop().do("leave")
    for spectator in crowd:
        await spectator.drop()
    await host.until(lambda: spectators(host) == 0)


async def test_an_emote_reaches_everyone_and_changes_nothing(rooms):
    players = await rooms.lobby(6)
    spectator = await rooms.spectator(players[0])
    emotes = ["wave", "laugh", "wow", "cry", "clap", "heart"]
    for player, emote in zip(players, emotes, strict=True):
        await player.do("emote", emote=emote)
    for wire in (*players, spectator):
        await wire.until(lambda wire=wire: len(wire.of_type("emote")) == 6)
        assert wire.of_type("emote") == [
            {"type": "emote", "seat": seat, "emote": emote} for seat, emote in enumerate(emotes)
        ]
    assert not spectator.of_type("update")


async def test_more_than_two_emotes_a_second_are_dropped_without_an_error(rooms):
    (host,) = await rooms.lobby(1)
    began = time.monotonic()
    for _ in range(30):
        await host.do("emote", emote="clap")
    assert 2 <= len(host.of_type("emote")) <= 2 + 2 * (time.monotonic() - began)


async def test_history_is_what_a_player_saw_from_the_start(rooms):
    def suits(game):
        return opens_with_war(0, 2)(game) and lasts(30)(game)

    host, leaver = await rooms.lobby(walters=1)
    await leaver.do("leave")
    await catch_up(host, await rooms.spectator(host))
    await rooms.deal(host, suits=suits)
    assert await answer_to(host, "history") == {
        "type": "history",
        "game": 1,
        "step": 1,
        "seats": [0, 2],
        "counts": [[26, 26]],
        "biggest_war": None,
    }
    counts, wars = [[26, 26]], []
    while host.game["step"] < 25:
        fought = len(host.game["table"]) // 2
        await play_step(host)
        if host.game["battle"] == len(counts):
            counts.append([player["deck"] + player["won"] for player in host.game["players"]])
            taken = host.events("taken")[-1]
            pot = {"seat": taken["seat"], "cards": len(taken["cards"]), "wars": fought}
            wars.append({"battle": host.game["battle"], **pot})
        history = await answer_to(host, "history")
        assert (history["step"], history["counts"]) == (host.game["step"], counts)
    assert await answer_to(await rooms.spectator(host), "history") == history
    most = max(war["cards"] for war in wars)
    assert history["biggest_war"] in [war | {"taken": True} for war in wars if war["cards"] == most]


async def test_history_belongs_to_the_game_as_it_was_dealt(rooms):
    host, guest = await rooms.game()
    await play_step(host, guest)
    await host.do("finish")
    finished = await answer_to(host, "history")
    await host.do("configure", rules={"jokers": True})
    await host.do("add_walter")
    assert await answer_to(await rooms.spectator(host), "history") == finished
    await host.do("start")
    rematch = await answer_to(host, "history")
    assert (rematch["game"], rematch["step"], rematch["counts"]) == (2, 2, [[18, 18, 18]])


async def test_a_record_replays_what_was_seen(rooms):
    host, guest = await rooms.game(rules={"face_down": 2})
    for _ in range(3):
        await play_step(host, guest)
    await host.do("finish")
    await host.do("configure", rules={"face_down": 1})
    record = (await answer_to(await rooms.spectator(host), "record"))["record"]
    replay = verify_record(record)
    assert not replay.differences
    assert (replay.rules.face_down, replay.players) == (2, ((0, "Host"), (1, "Guest 1")))
    assert (replay.commitment, replay.salt) == (host.game["commitment"], host.game["salt"])
    assert record["result"] | {"secret": record["secret"]} == host.game["result"]
    seen = [event["cards"] for event in host.events("revealed")]
    assert [[play._asdict() for play in reveal] for reveal in replay.reveals] == seen


async def test_the_record_before_the_current_game_is_kept(rooms):
    host, _ = await rooms.game()
    await host.do("finish")
    first = await answer_to(host, "record")
    await host.do("start")
    assert await answer_to(host, "record") == await answer_to(host, "record", game=1) == first
    assert await host.refused("record", game=2) == "no_record"
    await host.do("finish")
    assert (await answer_to(host, "record"))["game"] == 2
    assert await answer_to(host, "record", game=1) == first
    await host.do("start")
    assert await host.refused("record", game=1) == "no_record"


async def test_an_emote_left_with_the_cards_waits_for_the_other_players(rooms):
    gran, kid = await rooms.lobby()
    await gran.do("leave_cards", on=True, emote="heart")
    comers = [
        await rooms.second_line(kid),
        await rooms.second_line(gran),
        await rooms.spectator(kid),
    ]
    waiting = {"type": "emote", "seat": 0, "emote": "heart"}
    assert [wire.of_type("emote") for wire in comers] == [[waiting], [], []]
