"""What goes wrong. Each fault blocks its thread, and leaves its victim as it found it."""

import asyncio
import random
import time
from collections import Counter

AT_ONCE = 4
GAP_S = 0.5  # The mean, between the start of one fault and the next.
COMMIT = b"flipped"  # These bytes are in most commits to a room that servers share.


def kill_server(server, dice):
    server.kill()
    server.revive()


def stop_server(server, dice):
    assert server.terminate() == 0, f"A server did not stop cleanly:\n{server.log}"
    server.revive()


def freeze_server(server, dice):
    """The longest is enough for the others to give it up for dead."""
    _freeze(server, dice.choice([0.3, 0.3, 1, 2, 4, 8]))


def kill_worker(server, dice):
    if workers := server.workers():
        dice.choice(workers).kill()


def freeze_worker(server, dice):
    if workers := server.workers():
        _freeze(dice.choice(workers), dice.choice([0.3, 1, 2, 4, 8]))


def cut_lines_to_redis(server, dice):
    server.proxy.cut()


def silence_lines_to_redis(server, dice):
    server.proxy.black_hole(opened_with=dice.choice([b"SUBSCRIBE", b"EVALSHA"]))


def lose_a_commits_reply(server, dice):
    trap = server.proxy.swallow_reply_to(COMMIT)
    if trap.answered.wait(1) and dice.random() < 0.7:
        trap.line.cut()


def deliver_a_commit_late(server, dice):
    """Often so late that its server has given up on it, and moved on."""
    trap = server.proxy.hold_request(COMMIT)
    time.sleep(dice.uniform(1, 5))
    trap.released.set()


def kill_redis(redis, dice):
    redis.restart()


def stop_redis(redis, dice):
    redis.terminate()
    redis.start()


def freeze_redis(redis, dice):
    _freeze(redis, dice.choice([0.3, 1, 1, 4]))


def fill_redis(redis, dice):
    redis.client.config_set("maxmemory", 1)
    time.sleep(dice.uniform(0.2, 1.5))
    redis.client.config_set("maxmemory", 0)


def flush_scripts(redis, dice):
    redis.client.script_flush()


def cut_players_lines(parties, dice):
    for party in parties:
        for person in party.people:
            if dice.random() < 0.2:
                person.cut_line()


def _freeze(process, seconds):
    process.freeze()
    time.sleep(seconds)
    process.thaw()


# How likely each is. A fault of Redis stops every game, so those are rarer.
OF_SERVERS = {
    kill_server: 6,
    stop_server: 3,
    freeze_server: 5,
    cut_lines_to_redis: 3,
    silence_lines_to_redis: 2,
    lose_a_commits_reply: 3,
    deliver_a_commit_late: 2,
}
OF_WORKERS = {kill_worker: 6, freeze_worker: 4}
OF_REDIS = {kill_redis: 3, stop_redis: 1, freeze_redis: 2, fill_redis: 1, flush_scripts: 1}
OF_PLAYERS = {cut_players_lines: 3}


async def inject(count, fleet, parties, dice):
    """Faults overlap, but a victim suffers one at a time. Returns how many there were of each."""
    odds = OF_SERVERS | OF_REDIS | OF_PLAYERS | (OF_WORKERS if fleet.workers > 1 else {})
    turns = {victim: asyncio.Lock() for victim in (fleet.redis, *fleet.servers)}
    room_for_more = asyncio.Semaphore(AT_ONCE)
    injected = Counter()

    async def suffer(fault, victim, dice):
        if fault in OF_PLAYERS:
            fault(parties, dice)
        else:
            async with turns[victim]:
                await asyncio.to_thread(fault, victim, dice)
        injected[fault.__name__.replace("_", " ")] += 1
        room_for_more.release()

    async with asyncio.TaskGroup() as group:
        for fault in dice.choices(list(odds), list(odds.values()), k=count):
            await room_for_more.acquire()
            await asyncio.sleep(dice.uniform(0, 2 * GAP_S))
            victim = fleet.redis if fault in OF_REDIS else dice.choice(fleet.servers)
            group.create_task(suffer(fault, victim, random.Random(dice.random())))
    return injected
