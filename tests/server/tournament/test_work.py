"""No request does much work, even in the biggest tournament. Work is counted in lines run."""

import asyncio
import itertools
import sys
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.server.tournament.hall import TEACHER, Hall, key_of
from wartable_protocol import requests
from wartable_server.config import Limits
from wartable_server.document import Context
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.replica import Job, Replica
from wartable_server.hub.tournament_audience import ENTRANTS_A_TURN, TournamentAudience
from wartable_server.hub.tournament_channel import TOURNAMENT
from wartable_server.hub.turns import Turns
from wartable_server.tournament.state import MAX_PLAYERS, Progress, Result, Sum
from wartable_server.tournament.tables import TABLES_AT_ONCE

LONG = "\ufdfa" * 24  # Each of these folds into eighteen characters.
EVERYONE = list(range(1, MAX_PLAYERS + 1))


def lines_run(hall, request):
    before, lines = hall.tournament, 0

    def trace(frame, event, argument):
        nonlocal lines
        lines += event == "line"
        return trace

    tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        hall.send(TEACHER, request)
    finally:
        sys.settrace(tracer)
    assert hall.tournament is not before
    return lines


def crowd(rounds=0, table_size=2):
    hall = Hall(0, rounds=20, table_size=table_size)
    for _ in EVERYONE:
        hall.join(LONG, "owl")
    for _ in range(rounds):
        hall.draw()
        drawn = hall.tournament.rounds[-1]
        tables = [
            replace(t, result=Result(t.players[:1], (1,) * len(t.players))) for t in drawn.tables
        ]
        drawn = replace(drawn, is_open=True, tables=tuple(tables))
        hall.tournament = hall.tournament.with_round(drawn)
    return hall


def test_renames_among_long_names_that_are_all_alike():
    hall = crowd()
    for turn in range(300):
        name = "Mia" if turn % 2 == 0 else LONG
        assert lines_run(hall, requests.RenamePlayer(MAX_PLAYERS, name)) < 4000
    assert len({player.name for player in hall.view.players}) == MAX_PLAYERS


def test_given_names_on_and_off():
    hall = crowd()
    names = [player.name for player in hall.view.players]
    for is_given in (True, False):
        request = requests.ConfigureTournament(settings={"given_names": is_given})
        assert lines_run(hall, request) < 50_000
    assert [player.name for player in hall.view.players] == names


def test_removing_everyone_after_many_rounds_and_then_mending_their_tables():
    hall = crowd(rounds=10)
    assert lines_run(hall, requests.RemovePlayer(players=EVERYONE)) < 20_000
    assert len(hall.tournament.outdated) == 10 * TABLES_AT_ONCE
    hall.send(TEACHER, requests.Erase())
    assert len(hall.steps().for_tables) == TABLES_AT_ONCE


def test_a_draw_that_cannot_avoid_repeats():
    assert lines_run(crowd(rounds=19, table_size=8), requests.NextRound(20)) < 600_000


def test_a_class_with_years_behind_it():
    hall = Hall(0, "class")
    for _ in range(16):
        assert lines_run(hall, requests.AddPlayers([LONG] * 16)) < 20_000
    assert lines_run(hall, requests.SetLevel(EVERYONE, {"battle_limit": 9})) < 5000
    hall.send(TEACHER, requests.StartLesson(30, "2100-01-01"))
    days = tuple((f"{2000 + n // 12}-{n % 12 + 1:02}-01", "sum", 5, 3) for n in range(600))
    missed = tuple((("sum", (n, 1)), 2) for n in range(300))
    sums = tuple(Sum(1, "2100-01-01", p, p, "sum", 5, 4, 0, (((7, 1), 1),)) for p in EVERYONE)
    hall.tournament = replace(
        hall.tournament,
        progress=tuple(Progress(player, days, missed) for player in EVERYONE),
        classroom=replace(hall.tournament.classroom, sums=sums),
    )
    assert lines_run(hall, requests.EndLesson()) < 200_000
    filed = hall.tournament.progress[0]
    assert filed.days == (*days[1:], ("2100-01-01", "sum", 5, 4))
    assert filed.missed == ((("sum", (7, 1)), 3), *missed[:7], *missed[8:])


def test_a_turn_takes_one_of_the_organisers_requests_and_anyone_elses():
    replica = Replica("CUP", TOURNAMENT, "server", lambda: b"commit")
    replica.document = Hall(2).tournament
    jobs = [
        Job(requests.RemovePlayer(1), Context(key_of(who)), number)
        for number, who in enumerate([TEACHER, TEACHER, 1, 2], 1)
    ]
    for job in jobs:
        replica.submit(job)
    assert [job.answer for job in replica.begin((), ()).jobs] == [1, 3, 4]
    assert replica.queue == [jobs[1]]


class Member:
    def __init__(self, key, sent):
        self.key, self.link = key, SimpleNamespace(send=sent.append)
        self.quota = AddressQuota(Limits())


@pytest.mark.parametrize("are_watchers", [False, True])
async def test_pictures_for_all_crowds_go_out_a_few_to_a_turn(are_watchers):
    hall, sent = crowd(), []
    clock = SimpleNamespace(loop=asyncio.get_running_loop(), date=hall.date)
    turns = Turns(0.005, itertools.count(step=0.005).__next__)  # Any work takes a whole budget.
    audiences = [TournamentAudience(clock, turns) for _ in range(2)]
    for audience in audiences:
        audience.follow(hall.tournament)
        for player in EVERYONE:
            audience.add(Member(None if are_watchers else key_of(player), sent), has_word=False)
    sent.clear()
    hall.next_round()
    for audience in audiences:
        audience.follow(hall.tournament)
    each_turn, everyone = ENTRANTS_A_TURN // MAX_PLAYERS, 2 * MAX_PLAYERS
    for expected in range(each_turn, everyone + 1, each_turn):
        assert len(sent) == expected
        await asyncio.sleep(0)
    assert len(sent) == everyone
    assert len(set(map(id, sent))) == (2 if are_watchers else everyone)
    for audience in audiences:
        audience.cancel_timers()
