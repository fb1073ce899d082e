"""Applies the commands that share a commit. They make one change, as the picture is sent whole."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable_protocol.errors import RefusalError
from wartable_server.change import Change
from wartable_server.tournament.apply import apply
from wartable_server.tournament.commands import Command
from wartable_server.tournament.state import Tournament


def draft(before: Tournament | None, commands: Sequence[Command]) -> list[Change[Tournament]]:
    after = before
    refusals: list[RefusalError | None] = []
    for command in commands:
        try:
            after = apply(after, command)
            refusals.append(None)
        except RefusalError as refusal:
            refusals.append(refusal.with_traceback(None))
    if before and after and after is not before:
        after = replace(after, seq=before.seq + 1)
    return [Change(after, None, refusals)]
