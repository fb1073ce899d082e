"""No room, seat or address can take the server for itself. bench/ measures what each costs."""

import asyncio

from wartable_server.config import Limits
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.replays import SLICE_STEPS
from wartable_server.room.replay import Replay


def is_in_sequence(client):
    seq = None
    for message in client.messages:
        if message["type"] == "update" and message["seq"] != seq + 1:
            return False
        seq = message.get("seq", seq)
    return True


async def test_a_flood_of_quiet_changes_is_answered_but_merged_for_the_others(pair, spectator):
    host, guest = pair
    watcher = await spectator(host)
    for number in range(300):
        assert await host.ask("configure", settings={"pace_ms": 2000 + number}) == "ok"
        assert host.latest("room")["settings"]["pace_ms"] == 2000 + number
    await host.ask("flip", step=1)
    await guest.ask("flip", step=1)
    assert guest.of_type("update")[-1]["game"]["step"] == 2

    await watcher.until(lambda: watcher.latest("game")["step"] == 2)
    assert len(watcher.messages) < 200
    assert watcher.latest("room") == host.latest("room")
    assert watcher.of_type("update")[-1] == guest.of_type("update")[-1]
    assert all(map(is_in_sequence, (host, guest, watcher)))


async def test_a_crowd_hears_every_move_in_fewer_writes_and_the_players_never_wait(
    pair, spectator, hub
):
    host, guest = pair
    crowd = await asyncio.gather(*(spectator(host) for _ in range(40)))
    host.session.channel.audience._writes.spend(hub.clock.now(), 9000)
    for step in range(1, 4):
        for player in pair:
            await player.ask("flip", step=step)
        assert host.latest("game")["step"] == step + 1
    latecomer = await spectator(host)

    watcher = crowd[0]
    await watcher.until(lambda: watcher.latest("game")["step"] == 4)
    assert watcher.of_type("update") == guest.of_type("update")[-6:]
    assert sum(any(m["type"] == "update" for m in write) for write in watcher.writes) < 6
    assert latecomer.of_type("update") == []


async def test_a_crowd_is_told_a_slice_at_a_time_and_in_order_while_play_goes_on(pair, spectator):
    host, guest = pair
    crowd = await asyncio.gather(*(spectator(host) for _ in range(450)))
    await host.ask("flip", step=1)
    await guest.ask("flip", step=1)
    told = set()
    while (count := sum(watcher.latest("game")["step"] == 2 for watcher in crowd)) < len(crowd):
        told.add(count)
        await asyncio.sleep(0)
    assert told - {0}

    for step in range(2, 6):
        await asyncio.gather(*(player.ask("flip", step=step) for player in pair))
    for watcher in crowd:
        await watcher.until(lambda watcher=watcher: watcher.latest("game")["step"] == 6)
    assert all(map(is_in_sequence, crowd))


async def test_a_seat_has_one_share_of_emotes_on_all_of_its_connections(pair, client, hub):
    host, guest = pair
    lines = [client() for _ in range(25)]
    for line in lines:
        await line.ask("resume", room=host.latest("room")["code"], key=host.key)
    began = hub.clock.now()
    assert {await line.ask("emote", emote="wave") for line in lines} == {"ok"}
    share = 2 + 2 * (hub.clock.now() - began)
    await guest.ask("emote", emote="wow")
    *waves, wow = guest.of_type("emote")
    assert 2 <= len(waves) <= share
    assert wow["emote"] == "wow"


async def auto_play(host, **rules):
    code = await host.create(settings={"pace_ms": 50}, rules=rules)
    for kind, fields in (("add_walter", {}), ("auto", {"on": True}), ("start", {})):
        assert await host.ask(kind, **fields) == "ok"
    return code


async def test_an_address_has_its_share_of_timed_steps_and_all_its_rooms_move(client, hub):
    quota = AddressQuota(Limits(max_timed_steps_per_s=40))
    hosts = [client(quota) for _ in range(10)]
    began = hub.clock.now()
    await asyncio.gather(*map(auto_play, hosts))
    for host in hosts:
        await host.until(lambda host=host: host.latest("game")["step"] > 3)
    assert hub.meter.steps_total <= quota.timed_steps.size + 40 * (hub.clock.now() - began)


def test_guessing_a_lessons_word_slowly_is_still_too_many_wrong_words():
    quota = AddressQuota(Limits())
    assert sum(quota.allows_wrong_word("CLASS", second) for second in range(45 * 60)) < 220


async def test_a_persons_flip_goes_ahead_of_timed_steps(pair, client, hub, monkeypatch):
    host, _ = pair
    players = [client() for _ in range(40)]
    await asyncio.gather(*map(auto_play, players))
    batches, sync, is_open = [], hub.store.sync, asyncio.Event()

    async def held_sync(syncs):
        await is_open.wait()
        batches.append([each.code for each in syncs])
        return await sync(syncs)

    monkeypatch.setattr(hub.store, "sync", held_sync)
    rooms = [player.session.channel for player in players]
    while any(room.timers._running for room in rooms):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    flip = asyncio.create_task(host.ask("flip", step=1))
    await asyncio.sleep(0)
    is_open.set()
    await flip
    assert host.session.channel.code in batches[0] + batches[1]
    assert len(batches[1]) < 20


async def test_a_game_is_replayed_once_and_in_slices_however_often_it_is_asked_for(
    pair, spectator, monkeypatch
):
    host, guest = pair
    while host.latest("game")["step"] <= 2 * SLICE_STEPS:
        if host.latest("game")["result"]:
            await host.ask("start")
        for player in pair:
            await player.ask("flip", step=host.latest("game")["step"])
    await host.ask("finish")
    while not (game := host.latest("game"))["result"]:
        await asyncio.gather(*(player.ask("flip", step=game["step"]) for player in pair))
    for player in pair:
        player.session.close()

    advance, turns_of_the_loop, advanced_in = Replay._advance, [0], []

    def counted(replay):
        advanced_in.append(turns_of_the_loop[0])
        advance(replay)

    async def count_turns():
        while True:
            await asyncio.sleep(0)
            turns_of_the_loop[0] += 1

    monkeypatch.setattr(Replay, "_advance", counted)
    counting = asyncio.create_task(count_turns())
    for _ in range(5):
        watcher = await spectator(guest)
        assert [await watcher.ask(kind) for kind in ("history", "record", "leave")] == ["ok"] * 3
    counting.cancel()
    assert len(advanced_in) == watcher.latest("record")["steps"]
    assert max(map(advanced_in.count, advanced_in)) <= SLICE_STEPS


async def test_a_players_chart_does_not_wait_behind_a_neighbours_replays(pair, hub, monkeypatch):
    monkeypatch.setattr("wartable_server.hub.replays.SLICE_STEPS", 1)
    for step in (1, 2):
        for player in pair:
            await player.ask("flip", step=step)
    pair[0].session.quota.replayed_steps.spend(hub.clock.now(), 10**6)
    assert [await player.ask("history") for player in pair] == ["rate_limited", "ok"]


async def test_a_replay_waits_for_its_turn(pair, hub, monkeypatch):
    host, _ = pair
    wait, waited = hub.turns.wait, []
    monkeypatch.setattr(
        hub.turns, "wait", lambda flow, cost: waited.append(flow) or wait(flow, cost)
    )
    assert await host.ask("history") == "ok"
    assert waited == [host.session.flow]


async def test_a_crowd_that_falls_far_behind_is_welcomed_instead(client, spectator, hub):
    host = client()
    await host.create()
    await host.ask("add_walter")
    crowd = await asyncio.gather(*(spectator(host) for _ in range(40)))
    audience = host.session.channel.audience
    audience._writes.spend(hub.clock.now(), 10**6)
    # Unlike claims, these have events in them.
    for _ in range(100):
        assert [await host.ask(kind) for kind in ("start", "finish")] == ["ok", "ok"]
    assert sum(bool(update["events"]) for update in host.of_type("update")) == 200

    watcher = crowd[0]
    await watcher.ask("ping")
    assert len(watcher.of_type("update")) < 50
    assert watcher.latest("game") == host.latest("game")
    assert is_in_sequence(watcher)
