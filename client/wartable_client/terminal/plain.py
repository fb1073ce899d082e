"""One game as plain lines, for a pipe, a log or a screen reader. It reads no input."""

import asyncio
from collections.abc import Callable

import wartable_client as sdk
from wartable_client.sdk.seen_games import is_same_deal, went_back
from wartable_client.terminal import words
from wartable_client.terminal.narrator import Narrator
from wartable_client.terminal.records import check_record, save_record
from wartable_client.terminal.session import Session


async def run_plain(session: Session, say: Callable[[str], None]) -> None:
    table = session.table
    role = (
        "Watching" if table.seat is None else f"Playing as {words.name_at(table.seat, table.room)}"
    )
    say(f"{role} in room {table.room.code}.")
    say(f"Invite: {session.invite.play_link}")
    for line in session.news:
        say(line)
    try:
        async with asyncio.TaskGroup() as group:
            playing = group.create_task(_take_part(session))
            number = await _tell_until_the_end(session, say)
            playing.cancel()
    except* Exception as failures:
        raise failures.exceptions[0] from None
    if session.options.record_path:
        say(await save_record(table, number, session.options.record_path))
    say(await check_record(table, number, session.seat_file))


async def _take_part(session: Session) -> None:
    table = session.table
    try:
        await session.begin()
        if table.seat is not None and not session.options.auto:
            await table.until(lambda: table.can_flip)
            await table.play_out()
    except sdk.ClosedError:
        pass  # The teller says why.


async def _tell_until_the_end(session: Session, say: Callable[[str], None]) -> int:
    """Returns the number of the game that ended."""
    narrator = Narrator(session.table.room)
    dealt_in = None  # The game in which we were seen to have a hand, whatever our name is by now.
    async for notice in session.table:
        if isinstance(notice, sdk.Left):
            raise sdk.ClosedError(session.part(notice))
        game = narrator.game
        if game and not game.result and _is_undone(game, notice):
            raise sdk.RewoundError(f"{words.WENT_BACK} Game {game.number} is not in it.")
        # The next game was dealt during an outage, so this one's end was never told.
        later = notice.game if isinstance(notice, sdk.Welcome) else None
        if game and later and later.number > game.number and not game.result:
            say(f"Game {game.number} ended while this terminal was cut off.")
            return game.number
        for line in narrator.lines(notice):
            say(line)
        session.note_visit()
        if (game := narrator.game) is None:
            continue
        if not game.result and any(each.seat == session.table.seat for each in game.players):
            dealt_in = game.number
        if game.result and (game.number == dealt_in or _is_ours(game, session)):
            return game.number
    raise sdk.ClosedError("The table closed before the game ended.")


def _is_undone(game: sdk.GameView, notice: sdk.Notice) -> bool:
    if not isinstance(notice, sdk.Welcome) or (notice.game and is_same_deal(game, notice.game)):
        return False
    return went_back(game, notice.game)


def _is_ours(game: sdk.GameView, session: Session) -> bool:
    """Someone who sat down after a game has come for the next one."""
    seat = session.table.seat
    name = None if seat is None else words.name_at(seat, session.table.room)
    return seat is None or any((each.seat, each.name) == (seat, name) for each in game.players)
