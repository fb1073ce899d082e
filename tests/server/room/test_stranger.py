"""Someone with only the code tries everything at a family's table, and destroys nothing."""

import random
from contextlib import suppress
from copy import copy

import pytest
from msgspec import ValidationError, convert, to_builtins

from tests.server import stranger
from tests.server.room.bench import DAY_S, Bench, id_of, plain_key, refused
from wartable_protocol import requests
from wartable_protocol.errors import RefusalError
from wartable_server.room.apply import HANDLERS
from wartable_server.room.state import awaited


@pytest.fixture(scope="module")
def old_table():
    """With 49 games, a Walter who has won, a seat given up, and a key of each kind."""
    bench = Bench("Ada", "Ben", "Cy", "Dee", battle_limit=1)
    bench.send("Ada", requests.AddWalter())
    for number in range(49):
        bench.win("Ada", number % 5)
    bench.send("Dee", requests.Leave())
    bench.hand_back("Ada", 0, "Ada's tablet")
    bench.let_in("Ben", 0, "Ada's phone")
    bench.let_in("Ada", 1, "Ben's tablet")
    bench.send("Cy", requests.LeaveCards(on=True))
    bench.only_connected("Ada")
    return bench


@pytest.fixture
def home(old_table):
    """A copy, of which nothing may be lost by the end of the test."""
    bench = copy(old_table)
    bench.updates = []
    yield bench
    assert_whole(old_table, bench)


def assert_whole(before, bench):
    seen = (before.seen, before.results, bench.seen, bench.results)
    stranger.assert_nothing_is_lost(*to_builtins(seen))
    bench.resume("Ada")
    assert (bench.seen.owner, bench.seen.host) == (0, 0)


def try_everything(bench, dice, lines):
    """`lines` has whose key each connection has entered with. Returns what was not refused."""
    done = set()
    for kind in stranger.requests_of(dice):
        if stranger.KINDS[kind] not in HANDLERS:  # It never reaches a room that exists.
            continue
        line = dice.randrange(len(lines))
        fields = stranger.any_fields(kind, dice, *to_builtins((bench.seen, bench.game)))
        is_entering = kind in ("join", "resume")
        sender = fields["key"].removeprefix(plain_key("")) if is_entering else lines[line]
        with suppress(RefusalError, ValidationError):
            bench.send(sender, convert(fields, stranger.KINDS[kind]), max_watchers=9)
            lines[line] = None if kind == "watch" else sender
            done.add(kind)
        if dice.random() < 0.1:
            bench.date += dice.choice((1, 40, 200)) * DAY_S
            bench.only_connected(*filter(None, lines), askers=[f"Stranger {n}" for n in range(4)])
        if bench.room.running and dice.random() < 0.3:
            play_alone(bench, next(filter(None, lines), None))
    return done


def play_alone(bench, name):
    with suppress(RefusalError):
        while bench.room.running:
            bench.flip(name)
            for seat in awaited(bench.room.table, bench.room.match) if bench.room.running else ():
                bench.send(name, requests.Cover(seat))
            if not bench.waits:
                return
            bench.send(None, bench.waits[0])


@pytest.mark.parametrize("is_guest", [False, True])
def test_every_request_in_random_orders(old_table, is_guest):
    done, games = set(), 0
    for seed in range(30):
        bench, dice = copy(old_table), random.Random(seed)
        bench.updates, lines = [], [None] * 3
        for line in range(1 + seed % 2 if is_guest else 0):
            lines[line] = f"Stranger {line}"
            bench.join(lines[line])
        bench.only_connected(*filter(None, lines))
        for _ in range(6):
            done |= try_everything(bench, dice, lines)
        games += bench.game.number - old_table.game.number
        assert_whole(old_table, bench)
    assert done >= {"watch", "queue", "claim"}
    if is_guest:
        assert done >= {"start", "remove", "configure", "reset_score", "leave", "join", "hand_back"}
        assert games > 30
    else:
        assert not done & {"join", "resume"}


@pytest.fixture
def alone(home):
    """Sam was let in as a guest, and everyone else has gone to bed."""
    home.join("Sam")
    home.only_connected("Sam")
    return home


def test_he_claims_a_seat_from_a_second_tab_and_answers_himself(alone):
    for seat in (0, 1):
        alone.claim("Second tab", seat)
        with refused("not_regular"):
            alone.answer_claim("Sam", seat, "Second tab", allow=True)


def test_he_undoes_the_letting_in_of_the_owner_with_a_ban(alone):
    for ban in (True, False):
        with refused("not_host"):
            alone.send("Sam", requests.UndoClaim(0, ban))


def test_he_plays_on_for_a_year_to_push_out_their_games_and_to_inherit(alone):
    for _ in range(55):
        alone.days_pass(7)
        alone.start("Sam")
        play_alone(alone, "Sam")
    assert (len(alone.results), alone.results[0].game) == (50, 104)


def test_he_comes_and_goes_to_push_out_those_who_are_gone(alone):
    for _ in range(40):
        alone.send("Sam", requests.Leave())
        alone.join("Sam", undo_leave=True)
        alone.send("Sam", requests.AddWalter())
        alone.send("Sam", requests.Remove(5))


def test_he_passes_a_spare_key_to_a_friend_to_get_him_past_the_door(alone):
    alone.hand_back("Sam", 3, "Friend")
    alone.send("Sam", requests.DropKey(3, id_of("Friend")))
    with refused("unattended"):
        alone.join("Friend")


def test_he_locks_the_table_and_leaves_a_game_running(alone):
    alone.configure("Sam", locked=True)
    alone.start("Sam")
    alone.only_connected()


def test_he_talks_a_child_into_letting_him_into_the_owners_seat(home):
    home.let_in("Ben", 0, "Sam")
    home.only_connected("Sam")
    for asked in (
        requests.Erase(),
        requests.DropKey(0, id_of("Ada")),
        requests.DropKey(0, id_of("Ada's phone")),
        requests.KeepKey(0, id_of("Sam")),
        requests.HandBack(seat=0, key=plain_key("Friend")),
        requests.Remove(1),
        requests.MakeOwner(1),
    ):
        with refused("not_host"):
            home.send("Sam", asked)
    home.send("Sam", requests.Leave())
