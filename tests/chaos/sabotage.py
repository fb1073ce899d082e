"""The server with one of its safeguards taken out: sabotage.py NAME FLAGS...

A chaos run that finds nothing means something only if it does find these.
"""

import sys
from hashlib import sha1
from itertools import cycle

from msgspec.structs import replace

from wartable_server.hub.live_room import LiveRoom
from wartable_server.store import room_format, script
from wartable_server.tournament import rounds


def remove_compare_and_set():
    """A write to a room that exists now goes through, whatever commit its server had seen."""
    _, source = script.IN_FULL
    broken = source.replace(b"if id == known and", b"if (id == known or new and id ~= '') and")
    assert broken != source, "The script has changed, and this sabotage must follow it."
    script.IN_FULL, script.BY_HASH = ("EVAL", broken), ("EVALSHA", sha1(broken).hexdigest())


def tell_before_commit():
    """Updates go out as soon as they are drafted, and not again once they are stored."""
    begin = LiveRoom.begin

    def begin_and_tell(room):
        turn = begin(room)
        for change in turn.changes if turn else ():
            if change.update:
                room.audience.tell(change.update)
                change.update = None
        return turn

    LiveRoom.begin = begin_and_tell


def draw_again_on_repeat(patch=setattr):
    """`next_round` for the round that is running draws it afresh, at new tables."""
    begin = rounds.begin

    def begin_again(tournament, command):
        if command.round == len(tournament.rounds):
            tournament = replace(tournament, rounds=tournament.rounds[:-1])
        return begin(tournament, command)

    patch(rounds, "begin", begin_again)


def count_again_after_reading(patch=setattr):
    """A server that reads a room does not believe that its latest game has been counted."""
    # Only now and then, or two servers would answer each other's recounts for ever.
    extras_of, forgets = room_format._extras_of, cycle([True, False, False, False])

    def forgetfully(stored):
        extras, *rest = extras_of(stored)
        if extras.counted and next(forgets):
            extras = replace(extras, counted=extras.counted - 1)
        return extras, *rest

    patch(room_format, "_extras_of", forgetfully)


SABOTAGES = {
    "count-again": count_again_after_reading,
    "draw-again": draw_again_on_repeat,
    "no-compare-and-set": remove_compare_and_set,
    "tell-before-commit": tell_before_commit,
}

if __name__ == "__main__":
    from wartable_server.cli import main

    SABOTAGES[sys.argv[1]]()
    main(sys.argv[2:])
