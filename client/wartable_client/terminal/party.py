"""The terminal's part in a party: it gives the salt, and the server counts down and deals."""

import asyncio
import random

import wartable_client as sdk
from wartable_client.terminal.upgrades import ask_patiently

# The host goes first, and the others are spread out, so that a room is usually sent one salt.
_GUEST_WAIT_S = (1.0, 2.0)


async def give_salt(table: sdk.Table, ended: int) -> None:
    """For the deal after the game with this number, if that is the server's to make."""

    async def give() -> None:
        if _wants_salt(table, ended):
            await table.next_salt()

    if not table.is_host:
        await asyncio.sleep(random.uniform(*_GUEST_WAIT_S))
    await table.until(lambda: table.online and not table.paused)
    await ask_patiently(table, give)


def _wants_salt(table: sdk.Table, ended: int) -> bool:
    room, game = table.room, table.game
    if table.seat is None or game is None or game.number != ended or game.result is None:
        return False
    goes_on = game.result.reason != "stopped" and room.champion is None
    return goes_on and bool(room.settings["next_game_s"]) and room.next_salt is None
