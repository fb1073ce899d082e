"""Answers `history` and `record`, by replaying games in slices between other work."""

import asyncio
from collections.abc import Callable

from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import GameHistory, GameRecord
from wartable_protocol.requests import History, Record
from wartable_server.hub.clock import Clock
from wartable_server.hub.link import Member
from wartable_server.hub.turns import Turns
from wartable_server.room.replay import Replay, finished_game, latest_match
from wartable_server.room.state import Deal, Room

SLICE_STEPS = 64
_SLICE_S = 0.001  # About what that takes.
# A player's flips wait behind their chart, so they do without one that would take long.
_PLAYERS_PATIENCE_MS = 1000
_KEPT_REPLAYS = 128
KEPT_BATTLES = 100_000  # In all of them, at about a hundred bytes each.


class Replays:
    def __init__(self, clock: Clock, turns: Turns) -> None:
        self._clock = clock
        self._turns = turns
        # Kept by the server, not the room, so that leaving and coming back costs no new replay.
        self._kept: dict[Deal, Replay] = {}  # The least recently asked for come first.
        self._tasks: set[asyncio.Task[None]] = set()

    def answer(self, member: Member, request: History | Record, latest: Callable[[], Room]) -> None:
        task = asyncio.create_task(self._answer(member, request, latest(), latest))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _replay_of(self, deal: Deal) -> Replay:
        replay = self._kept.pop(deal, None) or Replay(deal)
        battles = sum(each.battles for each in self._kept.values())
        while battles > KEPT_BATTLES or len(self._kept) >= _KEPT_REPLAYS:
            battles -= self._kept.pop(next(iter(self._kept))).battles
        self._kept[deal] = replay
        return replay

    async def _answer(
        self, member: Member, request: History | Record, room: Room, latest: Callable[[], Room]
    ) -> None:
        try:
            message: GameHistory | GameRecord | None = None
            replay: Replay | None = None
            while not message:
                if replay:
                    share, now = member.quota.replayed_steps, self._clock.now()
                    is_in_the_way = member.key and isinstance(request, History)
                    if is_in_the_way and (wait_ms := share.wait_ms(now)) > _PLAYERS_PATIENCE_MS:
                        raise RefusalError(Reason.TOO_FAST, retry_after_ms=wait_ms)
                    await asyncio.sleep(share.book(now, SLICE_STEPS))
                await self._turns.wait(member.flow, _SLICE_S)
                if isinstance(request, History):
                    # The game goes on meanwhile, and the answer must be in order with its updates.
                    match = latest_match(latest())
                    if not replay or replay.deal != match.deal:
                        replay = self._replay_of(match.deal)
                    message = replay.history(match, SLICE_STEPS)
                else:
                    past = finished_game(room, request.game)
                    replay = replay or self._replay_of(past.deal)
                    message = replay.record(past, SLICE_STEPS)
            member.say(message)
            member.finish()
        except Exception as error:
            member.fail(error)
