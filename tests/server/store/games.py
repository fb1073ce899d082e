"""A game between players on two servers, played through trouble."""

import asyncio


async def deal(connect, servers):
    host = await (await connect(servers[0])).create()
    guest = await (await connect(servers[1])).join(host.code)
    await host.do("start")
    await guest.until(lambda: guest.game)
    return host, guest


async def play_step_when_possible(players):
    step = max(player.game["step"] for player in players)
    for player in players:
        answer = await player.ask("flip", step=step)
        while answer["type"] == "error":
            await asyncio.sleep(answer["retry_after_ms"] / 1000)
            answer = await player.ask("flip", step=step)
    for player in players:
        await player.until(lambda player=player: player.game["step"] == step + 1)
