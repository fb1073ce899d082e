"""Waiting for what a client will see, and asking what it has seen."""

import asyncio

from tests.support.processes import wait_until
from tests.support.rooms import seats


async def eventually(condition):
    """Polls something outside the clients, which meanwhile go on reading."""
    return await asyncio.to_thread(wait_until, condition)


async def welcomed_again(*wires):
    for wire in wires:
        await wire.until(lambda wire=wire: len(wire.of_type("welcome")) > 1)


async def sees_seat(wire, seat, **flags):
    await wire.until(lambda: flags.items() <= seats(wire)[seat].items())


async def sees_spectators(wire, count):
    await wire.until(lambda: [m["count"] for m in wire.of_type("spectators")][-1:] == [count])


def ever_saw(wire, seat, **flags):
    views = [view for message in wire.messages for view in message.get("room", {}).get("seats", ())]
    return any(({"seat": seat} | flags).items() <= view.items() for view in views)


def steps_revealed(wire):
    return [event["step"] for event in wire.events("revealed")]


def names(wire):
    return [seat["name"] for seat in wire.room["seats"]]
