"""Commands that share a commit."""

from functools import partial

from tests.server.room.bench import Bench, key_of, kinds
from wartable_server.room import playing, seating
from wartable_server.room.draft import CodeTakenError, Job, draft


def job(command, name, **options):
    return Job(partial(command, key=key_of(name), **options))


def refusals(changes):
    return [refusal and refusal.code for change in changes for _, refusal in change.jobs]


def test_flips_that_arrive_together_leave_as_one_update(table):
    seq = table.room.seq
    (change,) = table.commit(*map(table.flip_job, ["Cy", "Ada", "Ben"]))
    assert kinds(change.update) == ["flipped"] * 3 + ["revealed", "taken"]
    assert [event.seat for event in change.update.events[:3]] == [2, 0, 1]
    assert change.update.seq == table.room.seq == seq + 1


def test_an_update_reveals_at_most_one_step(table):
    seq = table.room.seq
    jobs = [table.flip_job(name, step) for step in (1, 2) for name in ("Ada", "Ben", "Cy")]
    updates = [change.update for change in table.commit(*jobs)]
    assert [(u.seq, u.game.step) for u in updates] == [(seq + 1, 2), (seq + 2, 3)]


def test_a_refused_flip_spoils_none_of_the_others(table):
    changes = table.commit(table.flip_job("Ada"), table.flip_job("Ben", 9), table.flip_job("Cy"))
    assert refusals(changes) == [None, "bad_step", None]
    assert changes[-1].update.game.waiting == [1]


def test_any_other_command_has_an_update_of_its_own(table):
    changes = table.commit(table.flip_job("Ben"), job(playing.finish, "Ada"), table.flip_job("Cy"))
    assert [c.update and kinds(c.update) for c in changes] == [["flipped"], ["ended"], None]
    assert refusals(changes) == [None, None, "not_playing"]


def test_each_command_sees_what_those_before_it_did(lobby):
    changes = lobby.commit(*[job(seating.add_walter, "Ada")] * 6)
    assert refusals(changes) == [None] * 5 + ["room_full"]
    assert [len(change.room.table.seats) for change in changes] == [4, 5, 6, 7, 8, 8]


def test_commands_that_change_nothing_leave_nothing_to_store(table):
    before = table.room
    table.commit(
        table.flip_job("Ada", step=0),
        job(playing.set_auto, "Ada", on=False),
        job(seating.configure, "Ada", rules={}, settings={"locked": False}),
        job(seating.add_walter, "Ben"),
    )
    assert table.room is before


def test_a_new_room_needs_a_free_code_and_a_command_needs_a_room(lobby):
    new_room = Bench("Dee").room
    changes = draft(None, [job(seating.leave, "Dee"), Job(new_room)])
    assert (refusals(changes), changes[-1].room) == (["no_such_room", None], new_room)
    (change,) = draft(lobby.room, [Job(new_room)])
    assert isinstance(change.jobs[0][1], CodeTakenError)
    assert change.room is lobby.room
