"""Commands that share a commit."""

from tests.server.room.bench import SERVER, Bench, key_of, kinds, secret_for
from wartable_engine import Rules
from wartable_protocol.errors import Reason
from wartable_protocol.settings import Settings
from wartable_server.room import commands
from wartable_server.room.draft import draft


def by(name, command, **fields):
    return command(key=key_of(name), **fields)


def refusals(changes):
    return [refusal and refusal.code for change in changes for refusal in change.refusals]


def test_flips_that_arrive_together_leave_as_one_update(table):
    seq = table.room.seq
    (change,) = table.commit(*map(table.flip_command, ["Cy", "Ada", "Ben"]))
    assert kinds(change.update) == ["flipped"] * 3 + ["revealed", "taken"]
    assert [event.seat for event in change.update.events[:3]] == [2, 0, 1]
    assert change.update.seq == table.room.seq == seq + 1


def test_an_update_reveals_at_most_one_step(table):
    seq = table.room.seq
    jobs = [table.flip_command(name, step) for step in (1, 2) for name in ("Ada", "Ben", "Cy")]
    updates = [change.update for change in table.commit(*jobs)]
    assert [(u.seq, u.game.step) for u in updates] == [(seq + 1, 2), (seq + 2, 3)]


def test_a_refused_flip_spoils_none_of_the_others(table):
    changes = table.commit(
        table.flip_command("Ada"), table.flip_command("Ben", 9), table.flip_command("Cy")
    )
    assert refusals(changes) == [None, "bad_step", None]
    assert changes[-1].update.game.waiting == [1]


def test_any_other_command_has_an_update_of_its_own(table):
    changes = table.commit(
        table.flip_command("Ben"), by("Ada", commands.Finish), table.flip_command("Cy")
    )
    assert [c.update and kinds(c.update) for c in changes] == [["flipped"], ["ended"], None]
    assert refusals(changes) == [None, None, "not_playing"]


def test_each_command_sees_what_those_before_it_did(lobby):
    changes = lobby.commit(*[by("Ada", commands.AddWalter)] * 6)
    assert refusals(changes) == [None] * 5 + ["room_full"]
    assert [len(change.document.table.seats) for change in changes] == [4, 5, 6, 7, 8, 8]


def test_commands_that_change_nothing_leave_nothing_to_store(table):
    before = table.room
    table.commit(
        table.flip_command("Ada", step=0),
        by("Ada", commands.SetAuto, on=False),
        by("Ada", commands.Configure, rules={}, settings={"locked": False}),
        by("Ben", commands.AddWalter),
    )
    assert table.room is before


def test_a_new_room_needs_a_free_code_and_a_command_needs_a_room(lobby):
    new_room = Bench("Dee").room
    house = Rules(), Settings(), secret_for(1)
    opening = commands.Open("BCDFGH", "Dee", key_of("Dee"), SERVER, *house)
    changes = draft(None, [by("Dee", commands.Leave), opening])
    assert (refusals(changes), changes[-1].document) == (["no_such_room", None], new_room)
    (change,) = draft(lobby.room, [opening])
    assert change.refusals[0].reason is Reason.CODE_TAKEN
    assert change.document is lobby.room
