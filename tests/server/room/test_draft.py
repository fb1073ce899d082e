"""Commands that share a commit."""

from tests.server.room.bench import key_of, kinds, plain_key
from wartable_protocol import requests
from wartable_protocol.errors import Reason
from wartable_server.room.apply import draft


def flip(bench, name, step=1):
    return bench.command(name, requests.Flip(step))


def refusals(changes):
    return [refusal and refusal.code for change in changes for refusal in change.refusals]


def test_flips_that_arrive_together_leave_as_one_update(table):
    seq = table.room.seq
    (change,) = table.commit(*(flip(table, name) for name in ("Cy", "Ada", "Ben")))
    assert kinds(change.update) == ["flipped"] * 3 + ["revealed", "taken"]
    assert [event.seat for event in change.update.events[:3]] == [2, 0, 1]
    assert change.update.seq == table.room.seq == seq + 1


def test_an_update_reveals_at_most_one_step(table):
    seq = table.room.seq
    jobs = [flip(table, name, step) for step in (1, 2) for name in ("Ada", "Ben", "Cy")]
    updates = [change.update for change in table.commit(*jobs)]
    assert [(u.seq, u.game.step) for u in updates] == [(seq + 1, 2), (seq + 2, 3)]


def test_a_refused_flip_spoils_none_of_the_others(table):
    changes = table.commit(flip(table, "Ada"), flip(table, "Ben", 9), flip(table, "Cy"))
    assert refusals(changes) == [None, "bad_step", None]
    assert changes[-1].update.game.waiting == [1]


def test_any_other_command_has_an_update_of_its_own(table):
    changes = table.commit(
        flip(table, "Ben"), table.command("Ada", requests.Finish()), flip(table, "Cy")
    )
    assert [c.update and kinds(c.update) for c in changes] == [["flipped"], ["ended"], None]
    assert refusals(changes) == [None, None, "not_playing"]


def test_each_command_sees_what_those_before_it_did(lobby):
    changes = lobby.commit(*[lobby.command("Ada", requests.AddWalter())] * 6)
    assert refusals(changes) == [None] * 5 + ["room_full"]
    assert [len(change.document.table.seats) for change in changes] == [4, 5, 6, 7, 8, 8]


def test_commands_that_change_nothing_leave_nothing_to_store(table):
    before = table.room
    table.commit(
        flip(table, "Ada", step=0),
        table.command("Ada", requests.Auto(on=False)),
        table.command("Ada", requests.Configure(rules={}, settings={"locked": False})),
        table.command("Ben", requests.AddWalter()),
    )
    assert table.room is before


def test_a_new_room_needs_a_free_code_and_a_command_needs_a_room(lobby):
    opening = lobby.command("Dee", requests.Create("Dee", plain_key("Dee")))
    changes = draft(None, [lobby.command("Dee", requests.Leave()), opening])
    assert refusals(changes) == ["no_such_room", None]
    assert [seat.keys for seat in changes[-1].document.table.seats] == [(key_of("Dee"),)]
    (change,) = draft(lobby.room, [opening])
    assert change.refusals[0].reason is Reason.CODE_TAKEN
    assert change.document is lobby.room
