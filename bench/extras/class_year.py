"""Stores a class of 30 after 180 lessons in the Redis at a URL, and prints the bytes that it takes.

The lessons go through the tournament's own handlers, with no sockets and no games: each pair's
answers in a lesson are drawn at random and counted as one table's. The real store writes it all.
"""

import asyncio
import random
import secrets
import sys
from datetime import date, timedelta

from redis import Redis

from wartable_protocol import requests
from wartable_protocol.fields import hash_key
from wartable_server.document import Command, Context
from wartable_server.presence import ServerGone
from wartable_server.room.state import Sheet
from wartable_server.store import open_store
from wartable_server.store.contract import NO_COMMIT, Sync, Verdict
from wartable_server.store.format import write_of
from wartable_server.tournament import lessons
from wartable_server.tournament.apply import draft
from wartable_server.tournament.state import Tournament

CHILDREN, LESSONS = 30, 180
CODE, TEACHER, SERVER = "CLSSYR", "the key of the teacher", "server"
LEVELS = ("card", "sum", "difference", "tens", "hundreds", "product", "fraction")


class Year:
    def __init__(self) -> None:
        self._dice = random.Random(0)
        self._miss_rates = [self._dice.uniform(0.05, 0.4) for _ in range(CHILDREN)]
        create = requests.CreateTournament(TEACHER, "class", rules={"pack": "numbers"})
        self.tournament = self._after(None, create, TEACHER)
        self._send(requests.AddPlayers([f"Child number {n}" for n in range(CHILDREN)]))

    def teach(self, number: int) -> None:
        day = date(2027, 1, 4) + timedelta(weeks=number // 5, days=number % 5)
        self._send(requests.StartLesson(15, day.isoformat(), secrets.token_hex(16)))
        lesson = lessons.classroom_of(self.tournament).lesson
        assert lesson is not None
        for first in range(1, CHILDREN, 2):
            # Everyone goes through every level in the year, so that they miss facts of all kinds.
            compare = LEVELS[(first + number * len(LEVELS) // LESSONS) % len(LEVELS)]
            pair = first, first + 1
            self._send(requests.SetLevel(list(pair), {"compare": compare}))
            for child in pair:
                key = secrets.token_hex(16)
                self._send(requests.TakePlace(CODE, lesson.word, child, key), key)
            self._send(lessons.Pair(pair))
            [table] = lessons.classroom_of(self.tournament).tables
            sheets = tuple(self._sheet(seat, child, compare) for seat, child in enumerate(pair))
            self._send(lessons.CountTable(table.code, sheets, ()))
            self._send(lessons.ForgetTable(table.code))
        self._send(requests.EndLesson())
        self._send(ServerGone(SERVER))

    def _sheet(self, seat: int, child: int, compare: str) -> Sheet:
        dice, answered = self._dice, self._dice.randint(40, 120)
        cards = 3 if compare == "hundreds" else 2
        missed = tuple(
            tuple(sorted(dice.choices(range(1, 11), k=cards), reverse=True))
            for _ in range(answered)
            if dice.random() < self._miss_rates[child - 1]
        )
        holding = self.tournament.player_with(child).holding
        return Sheet(seat, holding, answered, answered - len(missed), 0, missed)

    def _send(self, request: object, key: str = TEACHER) -> None:
        self.tournament = self._after(self.tournament, request, key)

    @staticmethod
    def _after(before: Tournament | None, request: object, key: str) -> Tournament:
        context = Context(hash_key(key), SERVER, code=CODE, dice=secrets.token_hex(32))
        [change] = draft(before, [Command(request, context)])
        if refusal := change.refusals[0]:
            raise refusal
        assert isinstance(change.document, Tournament)
        return change.document


async def main(url: str) -> None:
    year = Year()
    for number in range(LESSONS):
        year.teach(number)
    assert [len(child.days) for child in year.tournament.progress] == [LESSONS] * CHILDREN

    store = await open_store(url)
    write = write_of(None, year.tournament, secrets.token_bytes(8))
    replies = await store.sync([Sync(CODE, NO_COMMIT, write)])
    await store.close()
    assert list(replies) == [Verdict.CURRENT]
    with Redis.from_url(url) as redis:
        sizes = [redis.memory_usage(key, samples=0) for key in redis.scan_iter(f"*{CODE}*")]
    assert sizes
    print(sum(sizes))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
