"""The server with one of its safeguards taken out: sabotage.py NAME FLAGS...

A chaos run that finds nothing means something only if it does find these.
"""

import sys
from hashlib import sha1
from operator import setitem

from msgspec.structs import replace

from wartable_protocol.requests import NextRound
from wartable_server.hub.room_channel import RoomChannel
from wartable_server.room import score
from wartable_server.room.state import Room
from wartable_server.store import script
from wartable_server.tournament import apply, lessons, progress, rounds


def remove_compare_and_set():
    """A write to a room that exists now goes through, whatever commit its server had seen."""
    _, source = script.IN_FULL
    broken = source.replace(b"if id == known and", b"if (id == known or new and id ~= '') and")
    assert broken != source, "The script has changed, and this sabotage must follow it."
    script.IN_FULL, script.BY_HASH = ("EVAL", broken), ("EVALSHA", sha1(broken).hexdigest())


def tell_before_commit():
    """Updates go out as soon as they are drafted, and not again once they are stored."""
    begin = RoomChannel.begin

    def begin_and_tell(room):
        sync = begin(room)
        for change in room.turn.changes if sync else ():
            if change.update:
                room.audience.tell(change.update)
                change.update = None
        return sync

    RoomChannel.begin = begin_and_tell


def draw_again_on_repeat(patch=setitem):
    """`next_round` for the round that is running draws it afresh, at new tables."""

    def draw_again(tournament, request, context):
        if request.round == len(tournament.rounds):
            tournament = replace(tournament, rounds=tournament.rounds[:-1])
        return rounds.next_round(tournament, request, context)

    patch(apply.HANDLERS, NextRound, draw_again)


def count_again_after_reading(patch=setattr):
    """A server that reads a room counts its finished game once more."""
    document_of = script.document_of

    def forgetfully(*parts):
        room = document_of(*parts)
        if isinstance(room, Room) and room.phase == "over":
            stayed = [seat.number for seat in room.table.seats]
            return score.count(room, room.match, stayed, None)
        return room

    patch(script, "document_of", forgetfully)


def count_tables_again(patch=setitem):
    """A lesson's table is counted by every server that finds it sealed, and not by the first."""

    def count_again(tournament, request, context):
        for table in tournament.classroom.tables:
            if table.code == request.code and table.is_counted:
                return progress.with_sheets(tournament, table, request.sheets)
        return lessons.count_table(tournament, request, context)

    patch(apply.HANDLERS, lessons.CountTable, count_again)


SABOTAGES = {
    "count-again": count_again_after_reading,
    "count-tables-again": count_tables_again,
    "draw-again": draw_again_on_repeat,
    "no-compare-and-set": remove_compare_and_set,
    "tell-before-commit": tell_before_commit,
}

if __name__ == "__main__":
    from wartable_server.cli import main

    SABOTAGES[sys.argv[1]]()
    main(sys.argv[2:])
