"""The compare-and-set by itself, on a document that is only a number."""

from itertools import count

import pytest
from msgspec import Struct

from wartable_protocol.errors import Reason
from wartable_server.document import Change, Closed, Context
from wartable_server.hub.replica import (
    MAX_LOST_RACES,
    Answer,
    Commit,
    Confirm,
    Job,
    Model,
    Pause,
    Replica,
    RetryLater,
    State,
    Vanish,
)
from wartable_server.hub.shares import Flow, Share
from wartable_server.store.contract import Snapshot, Verdict, Write


class Total(Struct):
    value: int


def add(number, answer=None, payer=None):
    return Job(number, Context(), answer, payer)


def draft(total, additions):
    changes = []
    for addition in additions:
        total = Total(total.value + addition.request)
        changes.append(Change(total, None, [None]))
    return changes


def write_of(before, after, commit_id, peers, updates, is_whole):
    return Write(commit_id, "total", b"", b"", b"%d" % after.value, 1, peers, b"")


@pytest.fixture
def replica(monkeypatch):
    """It has loaded a total of 10."""
    ids = (b"%d" % number for number in count())
    monkeypatch.setattr("wartable_server.hub.replica.write_of", write_of)
    model = Model(Total, draft, {}, {}, Reason.IS_TOURNAMENT, Reason.NOT_IN_ROOM)
    replica = Replica("CODE", model, "me", lambda: next(ids))
    replica.needs_check = True
    take_turn(replica, moved_on_to(10))
    return replica


def moved_on_to(value):
    return Snapshot(b"theirs", Total(value), ())


def take_turn(replica, reply):
    turn = replica.begin((), ())
    return turn.sync, replica.settle(turn, reply)


def answers(effects):
    commit, _ = effects
    return {job.answer: it.document for job, it in zip(commit.jobs, commit.changes, strict=True)}


def reasons(effects):
    return [effect.result.reason for effect in effects if isinstance(effect, Answer)]


def test_nothing_changes_until_the_store_has_it(replica):
    replica.submit(add(5, "Ada"))
    turn = replica.begin((), ())
    assert (turn.sync.commit_id, turn.sync.write.play) == (b"theirs", b"15")
    assert replica.document == Total(10)
    assert replica.settle(turn, Verdict.CURRENT) == [
        Commit([Change(Total(15), None, [None])], [add(5, "Ada")]),
        Confirm(is_told=True),
    ]


def test_the_loser_of_a_race_applies_its_command_again_and_asks_for_the_next_turn(replica):
    replica.submit(add(5, "Ada"))
    first, _ = take_turn(replica, moved_on_to(20))
    second, effects = take_turn(replica, Verdict.CURRENT)
    assert (first.reserve_for, second.reserve_for) == ("", "me")
    assert answers(effects)["Ada"] == Total(25)


def test_a_crowd_of_strangers_does_not_all_go_ahead_of_a_player(replica):
    address = Share()
    for _ in range(1000):
        replica.submit(add(0, "Eve", Flow(address)))
    player = Flow(address)
    player.is_seated = True
    replica.submit(add(5, "Ada", player))
    _, effects = take_turn(replica, Verdict.CURRENT)
    assert answers(effects)["Ada"] == Total(15)


def test_a_timer_never_asks_for_the_next_turn(replica):
    replica.submit(add(5))
    for reply in (moved_on_to(20), Verdict.RESERVED, Verdict.CURRENT):
        assert take_turn(replica, reply)[0].reserve_for == ""
    assert replica.document == Total(25)


def test_a_command_that_keeps_losing_is_refused(replica):
    replica.submit(add(5, "Ada"))
    for value in range(MAX_LOST_RACES - 1):
        assert reasons(take_turn(replica, moved_on_to(value))[1]) == []
    assert reasons(take_turn(replica, moved_on_to(0))[1]) == [Reason.ROOM_BUSY]
    assert replica.queue == []


def test_after_silence_nothing_is_applied_again_and_a_write_shuts_the_lost_one_out(replica):
    replica.submit(add(5, "Ada"))
    lost, effects = take_turn(replica, Verdict.UNKNOWN)
    assert [type(effect) for effect in effects] == [Pause, Answer, RetryLater]
    assert replica.submit(add(1, "Ben")).reason is Reason.STORE_UNAVAILABLE

    take_turn(replica, Verdict.RESERVED)
    assert replica.state is State.OUTCOME_UNKNOWN
    retry, effects = take_turn(replica, Verdict.CURRENT)
    assert (retry.write.play, effects) == (b"10", [Commit([], []), Confirm(is_told=False)])
    assert retry.write.commit_id != lost.write.commit_id


def test_a_code_that_holds_something_else_refuses_every_command(replica):
    replica.submit(add(5, "Ada"))
    _, effects = take_turn(replica, Snapshot(b"admin's", Closed(), None))
    assert (effects[0], reasons(effects)) == (Vanish(Closed()), [Reason.ROOM_CLOSED])


def test_housekeeping_is_not_queued_after_a_bug_and_a_lost_race(replica):
    replica.submit(add("not a number", "Ada"))
    replica.submit(add(5, "Ben"))
    effects = replica.settle(replica.begin([add(100)], ()), moved_on_to(20))
    assert reasons(effects) == [Reason.SERVER_ERROR]
    assert replica.queue == [add(5, "Ben")]
