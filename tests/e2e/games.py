"""Plays games through the SDK, and works out from the seed what they should have been."""

import asyncio

import wartable_client as sdk
from tests.support.deals import steps_of
from wartable_engine import Revealed, Rules, deal, seed_of


async def heard_until_the_end(table):
    """Its notices, up to the one that shows a finished game."""
    heard = []
    async for notice in table:
        heard.append(notice)
        if isinstance(notice, sdk.Welcome | sdk.Update) and notice.game and notice.game.result:
            return heard
    raise AssertionError("The table closed before the game ended")


async def play_to_the_end(people, spectator):
    """Returns what each of them heard, the spectator last."""
    tables = [*people, spectator]
    async with asyncio.TaskGroup() as group:
        hearings = [group.create_task(heard_until_the_end(table)) for table in tables]
        for table in people:
            group.create_task(table.play_out())
    return [hearing.result() for hearing in hearings]


def updates_in(heard):
    return [notice for notice in heard if isinstance(notice, sdk.Update)]


def reveals_in(heard):
    """(step, cards) for every reveal, with the cards as the engine writes them."""
    return [
        (event.step, tuple((each.seat, each.card, each.down) for each in event.cards))
        for update in updates_in(heard)
        for event in update.events
        if isinstance(event, sdk.Revealed)
    ]


def as_its_seed_says(table):
    """The engine's own finished game for a room's first deal, and its (step, cards)."""
    view = table.game
    seats = [player.seat for player in view.players]
    dealt = deal(Rules().changed(table.room.rules), seats, seed_of(view.result.secret, view.salt))
    steps = list(steps_of(dealt))
    reveals = [
        (game.steps, event.cards)
        for game, events in steps
        for event in events
        if isinstance(event, Revealed)
    ]
    return steps[-1][0], reveals


def assert_ended_as(table, game):
    result = table.game.result
    assert (tuple(result.winners), result.reason, tuple(map(tuple, result.places))) == game.result
    assert [each.deck + each.won for each in table.game.players] == [h.held for h in game.hands]
