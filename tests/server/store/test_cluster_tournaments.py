"""Tournaments on a Cluster, where a tournament and its tables are on different nodes."""

import asyncio
import random

from tests.chaos.tournaments import Series
from tests.support.tournaments import Cup, view
from wartable_server.store.script import room_key


async def test_tournaments_end_right_while_servers_are_killed(cluster, start_server):
    servers = [start_server("--limits", "off", redis=cluster) for _ in range(2)]
    series = [Series(random.Random(seed), stuck_after_s=30) for seed in range(3)]
    async with asyncio.TaskGroup() as group:
        for each in series:
            group.create_task(each.run(servers))
        for victim in servers:
            # Just as a round has been asked for, so that the server may be dealing it.
            series[0].round_asked_for.clear()
            await series[0].round_asked_for.wait()
            victim.kill()
            await asyncio.to_thread(victim.start)
        for each in series:
            each.calm_down()
    for each in series:
        assert (each.findings, each.stuck) == ([], [])
        assert each.totals["tournaments"] >= 1


async def test_a_round_waits_for_a_frozen_node_and_is_then_dealt_once(
    own_cluster, start_server, connect
):
    cup = await Cup(connect, start_server("--limits", "off", redis=own_cluster)).open(60)
    frozen = next(n for n in own_cluster.nodes if n is not own_cluster.node_of(room_key(cup.code)))
    frozen.freeze()
    assert await cup.organiser.refused("next_round", round=1) == "unavailable"
    assert (view(cup.organiser)["phase"], view(cup.organiser)["tables"]) == ("lobby", [])

    frozen.thaw()
    await cup.organiser.until(lambda: view(cup.organiser)["round"] == 1)
    await cup.organiser.do("next_round", round=1)
    stored = {key.decode() for node in own_cluster.nodes for key in node.client.keys(room_key("*"))}
    tables = [table["room"] for table in view(cup.organiser)["tables"]]
    assert stored == {room_key(code) for code in [cup.code, *tables]}
    await cup.organiser.do("end_round", round=1)
    assert [table["unplayed"] for table in view(cup.organiser)["tables"]] == [True] * 30
