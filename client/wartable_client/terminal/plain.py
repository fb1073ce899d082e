"""One game as plain lines, for a pipe, a log or a screen reader. It reads no input."""

import asyncio
from collections.abc import Callable

import wartable_client as sdk
from wartable_client.terminal import words
from wartable_client.terminal.narrator import Narrator, farewell
from wartable_client.terminal.records import check_record, save_record
from wartable_client.terminal.visit import Visit


async def run_plain(visit: Visit, say: Callable[[str], None]) -> None:
    table = visit.table
    role = "Watching" if table.seat is None else f"Playing as {visit.name}"
    say(f"{role} in room {table.room.code}.")
    say(f"Invite: {visit.invite.play_link}")
    try:
        async with asyncio.TaskGroup() as group:
            playing = group.create_task(_take_part(visit))
            number = await _tell_until_the_end(visit, say)
            playing.cancel()
    except* Exception as failures:
        raise failures.exceptions[0] from None
    if visit.wish.record_path:
        say(await save_record(table, number, visit.wish.record_path))
    say(await check_record(table, number))


async def _take_part(visit: Visit) -> None:
    table = visit.table
    try:
        await visit.begin()
        if table.seat is not None and not visit.wish.auto:
            await table.until(lambda: table.room.phase == "playing")
            await table.play_out()
    except sdk.ClosedError:
        pass  # The teller says why.


async def _tell_until_the_end(visit: Visit, say: Callable[[str], None]) -> int:
    """Returns the number of the game that ended."""
    narrator = Narrator(visit.table.room)
    async for notice in visit.table:
        if isinstance(notice, sdk.Left):
            visit.forget_seat()
            raise sdk.ClosedError(farewell(notice))
        for line in narrator.lines(notice):
            say(line)
        if narrator.game and narrator.game.result and _is_ours(narrator.game, visit):
            return narrator.game.number
    raise sdk.ClosedError("The table closed before the game ended.")


def _is_ours(game: sdk.GameView, visit: Visit) -> bool:
    """Someone who sat down after a game has come for the next one."""
    seat = visit.table.seat
    name = None if seat is None else words.name_at(seat, visit.table.room)
    return seat is None or any((each.seat, each.name) == (seat, name) for each in game.players)
