"""Tells someone who comes back what has happened at their table since they were last there."""

import wartable_client as sdk
from wartable_client.terminal import rights, words
from wartable_client.terminal.seat_file import Visit
from wartable_client.terminal.upgrades import ask_patiently

_GAMES_TOLD = 10


async def news_since(visit: Visit | None, table: sdk.Table) -> list[str]:
    lines = [
        words.new_device(seat.name)
        for seat, key in rights.other_devices(table)
        if key.trial or (visit and key.id not in visit.devices)
    ]
    if visit and _games_ended(table) > visit.games:
        results = await ask_patiently(table, table.results)
        missed = [each for each in results if each.game > visit.games][:_GAMES_TOLD]
        if missed:
            lines.append(" ".join(["While you were away:", *map(words.past_result, missed[::-1])]))
    return list(dict.fromkeys(lines))


def visit_to(table: sdk.Table) -> Visit:
    devices = sorted(key.id for seat in table.room.seats for key in seat.keys)
    return Visit(_games_ended(table), devices)


def _games_ended(table: sdk.Table) -> int:
    return table.game.number - (table.game.result is None) if table.game else 0
