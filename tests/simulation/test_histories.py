"""The checker, shown a true history with one thing wrong in it."""

from copy import deepcopy

import pytest
from msgspec import msgpack

from tests.server.room.bench import Bench
from tests.support.histories import Histories
from wartable_protocol.encoding import MSGPACK
from wartable_protocol.requests import AddWalter
from wartable_server.room import view


def plain(message):
    return msgpack.decode(MSGPACK.encode(message))


@pytest.fixture(scope="module")
def true_history():
    """Ada makes a room, Ben and Walter sit down, and they play three battles."""
    bench = Bench("Ada", battle_limit=3)
    welcome = plain(view.welcome(bench.room, 0))
    bench.join("Ben")
    bench.send("Ada", AddWalter())
    bench.start("Ada")
    bench.play_out()
    return [welcome, *map(plain, bench.updates)]


class Story:
    def __init__(self, messages):
        self.messages = deepcopy(messages)
        self.code = messages[0]["room"]["code"]
        self.histories = Histories()
        self.ada = self.histories.line("Ada")

    def tell(self):
        self.ada.heard(self.messages[0])
        self.ada.sent({"type": "add_walter"})
        self.ada.sent({"type": "start", "salt": "salt-0"})
        for message in self.messages[1:]:
            self.ada.heard(message)
        return self

    def first(self, kind):
        return next(m for m in self.messages[1:] if any(e["type"] == kind for e in m["events"]))

    def kinds(self):
        return {finding.kind for finding in self.histories.check().findings}


@pytest.fixture
def story(true_history):
    return Story(true_history)


def test_a_true_history_passes_and_is_counted(story):
    report = story.tell().histories.check()
    assert (report.findings, report.rooms, report.games) == ([], 1, 1)
    assert report.moves >= 1 + 3 * 3


def test_a_gap(story):
    del story.messages[1]
    assert story.tell().histories.check().lost == 1


def test_a_repeat(story):
    story.tell().ada.heard(story.messages[-1])
    assert story.histories.check().doubled == 1


def test_two_contents_for_one_seq(story):
    other = deepcopy(story.messages[0])
    other["room"]["host"] = None
    story.histories.line("Ben").heard(other)
    assert story.tell().histories.check().changed == 1


@pytest.mark.parametrize(("asks_first", "kinds"), [(True, set()), (False, {"lost"})])
def test_an_old_welcome_is_wrong_only_if_it_was_asked_for_later(story, asks_first, kinds):
    ben, request = story.histories.line("Ben"), {"type": "watch", "room": story.code}
    if asks_first:
        ben.sent(request)
    story.tell()
    if not asks_first:
        ben.sent(request)
    ben.heard(story.messages[0])
    assert story.kinds() == kinds


@pytest.mark.parametrize(("removed", "kinds"), [(1, set()), (2, {"lost"})])
def test_a_player_may_vanish_only_on_request(story, removed, kinds):
    del story.messages[-1]["room"]["seats"][1]
    story.tell().ada.sent({"type": "remove", "seat": removed})
    assert story.kinds() == kinds


def test_a_flip_that_is_forgotten(story):
    flip = story.first("flipped")
    game = story.first("dealt")["game"]
    del story.messages[story.messages.index(flip) + 1 :]
    story.messages.append({"type": "update", "seq": flip["seq"] + 1, "events": [], "game": game})
    assert story.tell().kinds() == {"lost"}


def test_a_flip_that_is_announced_twice(story):
    story.first("revealed")["events"].insert(0, story.first("flipped")["events"][0])
    assert story.tell().kinds() == {"doubled"}


@pytest.mark.parametrize("who", [{}, {"person": 9}], ids=["the same again", "a new one"])
def test_a_walter_too_many(story, who):
    seats = story.messages[2]["room"]["seats"]
    seats.append(seats[-1] | {"seat": 3, "name": "Walter 2"} | who)
    assert story.tell().kinds() == {"doubled"}


@pytest.mark.parametrize("kind", ["revealed", "taken"])
def test_a_card_that_the_seed_did_not_deal(story, kind):
    next(e for e in story.first(kind)["events"] if e["type"] == kind)["cards"].reverse()
    assert story.tell().kinds() == {"changed"}


@pytest.mark.parametrize(("answers", "kinds"), [(0, {"broken"}), (1, set()), (2, {"doubled"})])
def test_a_request_has_exactly_one_answer(story, answers, kinds):
    story.ada.sent({"type": "ping", "id": 7})
    for _ in range(answers):
        story.ada.heard({"type": "ok", "id": 7})
    assert story.kinds() == kinds


def test_an_ok_for_a_flip_that_does_not_show(story):
    del story.messages[story.messages.index(story.first("flipped")) :]
    story.tell().ada.sent({"type": "flip", "step": 1, "id": 7})
    story.ada.heard({"type": "ok", "id": 7})
    assert story.kinds() == {"lost"}


def test_unavailable_must_be_followed_by_a_welcome(story):
    story.tell().ada.heard({"type": "error", "code": "unavailable"})
    assert story.kinds() == {"broken"}
