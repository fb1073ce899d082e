"""Answers `history` and `record`, by replaying games in slices between other work."""

import asyncio
from functools import lru_cache
from typing import TYPE_CHECKING

from wartable_protocol.messages import GameHistory, GameRecord
from wartable_protocol.requests import History, Record
from wartable_server.hub.live_room import LiveRoom
from wartable_server.room.replay import Replay, finished_game, latest_match
from wartable_server.room.state import Room

if TYPE_CHECKING:
    from wartable_server.hub.session import Session

SLICE_STEPS = 64  # About a millisecond.
_KEPT_REPLAYS = 128


class Replays:
    def __init__(self) -> None:
        # Kept by the server, not the room, so that leaving and coming back costs no new replay.
        self._replay_of = lru_cache(_KEPT_REPLAYS)(Replay)
        self._tasks: set[asyncio.Task[None]] = set()

    def answer(
        self, session: "Session", request: History | Record, live: LiveRoom, room: Room
    ) -> None:
        task = asyncio.create_task(self._answer(session, request, live, room))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _answer(
        self, session: "Session", request: History | Record, live: LiveRoom, room: Room
    ) -> None:
        try:
            message: GameHistory | GameRecord | None = None
            replay: Replay | None = None
            while not message:
                if replay:
                    share, now = session.quota.replayed_steps, session.hub.clock.now()
                    await asyncio.sleep(share.book(now, SLICE_STEPS))
                if isinstance(request, History):
                    # The game goes on meanwhile, and the answer must be in order with its updates.
                    match = latest_match(live.document or room)
                    if not replay or replay.deal != match.deal:
                        replay = self._replay_of(match.deal)
                    message = replay.history(match, SLICE_STEPS)
                else:
                    past = finished_game(room, request.game)
                    replay = replay or self._replay_of(past.deal)
                    message = replay.record(past, SLICE_STEPS)
            session.say(message)
            session.finish()
        except Exception as error:
            session.fail(error)
