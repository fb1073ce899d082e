"""One run: start the games, inject the faults, let all be calm, and check what everyone saw."""

import asyncio
import random
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial

from websockets.exceptions import ConnectionClosed

from tests.chaos import faults
from tests.chaos.party import Party
from tests.chaos.person import open_line
from tests.chaos.tournaments import Series
from tests.support.class_people import Course
from tests.support.histories import Histories, Report

# With all mended, a room that shows nothing new for this long is stuck. A dead server is noticed,
# and a lost hint made up for, in under half of it.
STUCK_AFTER_S = 30


@dataclass(frozen=True)
class Outcome:
    faults: Counter
    report: Report
    stuck: list[str]
    tracebacks: int
    polled_moves: int  # The flips in rooms that got their `ok` by long polling.
    totals: Counter  # Of what was checked in tournaments and classes.
    tournament_findings: list[str]

    @property
    def is_clean(self):
        return not (
            self.report.findings or self.tournament_findings or self.stuck or self.tracebacks
        )


async def run(
    fleet,
    *,
    games,
    tournaments,
    classes,
    fault_count,
    seed,
    has_time=True,
    stuck_after_s=STUCK_AFTER_S,
):
    """Without `has_time`, no lesson is left to the clock, which takes a minute."""
    dice, histories = random.Random(seed), Histories()
    parties = [Party(dice) for _ in range(games)]
    series = [Series(random.Random(dice.random()), stuck_after_s) for _ in range(tournaments)]
    course = partial(Course, has_time=has_time)
    series += [Series(random.Random(dice.random()), stuck_after_s, course) for _ in range(classes)]
    async with asyncio.TaskGroup() as group:
        for each in series:
            group.create_task(each.run(fleet.servers))
        people = [person for party in parties for person in party.people]
        lives = [group.create_task(person.live(fleet.servers, histories)) for person in people]
        await _until(lambda: all(party.code for party in parties))
        injected = await faults.inject(fault_count, fleet, parties + series, dice)
        for each in series:
            each.calm_down()
        stuck = await _play_last_games(parties, histories, stuck_after_s)
        for life in lives:
            life.cancel()

    # What Redis holds in the end must not be behind what anyone saw, either.
    auditor = await open_line(fleet.servers[0], histories, "The auditor", timeout_s=30)
    for party in parties:
        if (await auditor.ask("watch", room=party.code))["type"] == "ok":
            await auditor.ask("results")
            await auditor.ask("leave")
        else:
            stuck.append(f"{party.code} cannot be opened")
    wires = [auditor, *(person.wire for person in people if person.wire)]
    for wire in wires:
        try:
            await wire.ask("ping")  # By its answer, all that was asked before has had one.
        except (ConnectionError, ConnectionClosed):
            wire.line.closed()
    report = histories.check()
    for wire in wires:
        await wire.drop()
    return Outcome(
        injected,
        report,
        stuck + [trouble for each in series for trouble in each.stuck],
        fleet.tracebacks(),
        polled_moves=sum(person.polled_moves for person in people),
        totals=sum((each.totals for each in series), Counter()),
        tournament_findings=[finding for each in series for finding in each.findings],
    )


async def _play_last_games(parties, histories, stuck_after_s):
    async def see_out(party):
        history = histories.rooms[party.code]
        party.call_last_game(history.pictures[history.latest_seq].moment[0])
        moment, since = None, time.monotonic()
        while not party.has_finished:
            picture = history.pictures[history.latest_seq]
            if picture.moment != moment:
                moment, since = picture.moment, time.monotonic()
            elif time.monotonic() - since > stuck_after_s:
                people = "; ".join(map(str, party.people))
                return f"{party.code} stands still. {people}. It is at {picture}"
            await asyncio.sleep(0.25)
        return None

    return list(filter(None, await asyncio.gather(*map(see_out, parties))))


async def _until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
