"""Waits, however long it takes, for a server that is new enough to open the room."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import wartable_client as sdk
from wartable_client.sdk.backoff import delays_s
from wartable_client.sdk.errors import is_too_new
from wartable_client.terminal import words

Answer = TypeVar("Answer")


async def enter_patiently(
    enter: Callable[[], Awaitable[Answer]], say: Callable[[str], None]
) -> Answer:
    """Each try is a new call, which may reach another server."""
    delays, is_upgrading = delays_s(), False
    while True:
        try:
            return await enter()
        except sdk.WartableError as error:
            if not (is_too_new(error) or (is_upgrading and _is_passing(error))):
                raise
        if not is_upgrading:
            is_upgrading = True
            say(words.UPGRADING)
        await asyncio.sleep(next(delays))


async def ask_patiently(table: sdk.Table, ask: Callable[[], Awaitable[Answer]]) -> Answer:
    """For a request that is safe to repeat, and that nobody is there to make again."""
    while True:
        try:
            return await ask()
        except sdk.UnavailableError:
            if not table.upgrading:
                raise
        await table.until(lambda: not table.upgrading)


def _is_passing(error: sdk.WartableError) -> bool:
    """The old server stops before the new one starts, and then everyone calls at once."""
    if isinstance(error, sdk.RefusedError):
        return error.code in (sdk.ErrorCode.RATE_LIMITED, sdk.ErrorCode.UNAVAILABLE)
    return isinstance(error, sdk.UnreachableError | sdk.UnavailableError)
