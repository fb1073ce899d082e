"""Whose turn an HTTP request waits for, told from its bytes before any time is spent on them."""

import math
import re
from collections.abc import Callable

from wartable_server.hub.holdings import Holdings
from wartable_server.hub.hub import Hub
from wartable_server.hub.shares import Flow
from wartable_server.net.client import Address, forwarded_address
from wartable_server.net.registry import Registry

# A route runs in a task, which the scheduler cannot time. So it is paid for in advance: the usual
# cost, and for each byte of the head as much as the slowest query or header takes.
ROUTE_S = 0.0003
ROUTE_S_A_BYTE = 0.000_000_4
BODY_S_A_BYTE = 0.000_000_04  # For a poll of the tiniest messages. It is due with the last byte.

# Beyond these, a connection waits with its address's backlog, apart from those who load the page.
_LONGEST_USUAL_HEAD = 4096
_LONGEST_USUAL_LINE = 1024
_MOST_PIECES_WITHOUT_A_REST = 24
_REST_S = 1
_BACKLOGGED = 1000  # As a flow's `run`.

_FORWARDED_FOR = re.compile(rb"\nx-forwarded-for:([^\r\n]*)", re.IGNORECASE)
_SESSION = re.compile(rb'"session": ?"([0-9a-f.]{45})"')
_ROOM_HINT = re.compile(rb"[^?\n]{0,64}\?room=([A-Z]{6})")
BODY_BYTES_TO_SEE = HEAD_BYTES_TO_SEE = 128


def code_named_in(head: bytes) -> str:
    found = _ROOM_HINT.match(head)
    return found[1].decode() if found else ""


class HttpTurns:
    """What all connections have in common."""

    def __init__(
        self, hub: Hub, registry: Registry, flow_of_session: Callable[[str], Flow | None]
    ) -> None:
        self.turns = hub.turns
        self.config = hub.config
        self.quota_of = registry.quota_of
        self.flow_of_session = flow_of_session


class Caller:
    """One connection's place in the scheduler."""

    __slots__ = (
        "_address",
        "_all",
        "_came_at",
        "_is_proxy",
        "_own",
        "_peer",
        "_pieces",
        "_served_at",
        "_session",
    )

    def __init__(
        self, everyone: HttpTurns, peer: Address, came_at: float, *, is_proxy: bool
    ) -> None:
        self._came_at = came_at
        self._all = everyone
        self._peer = self._address = peer
        self._is_proxy = is_proxy
        self._own = Flow(everyone.quota_of(peer).share)
        self._session = ""
        self._pieces = 0
        self._served_at = 0.0

    def note_request(self, head: bytes, start_of_body: bytes) -> None:
        address = self._peer
        if self._is_proxy:  # Its next request may be anybody's.
            hops = b",".join(_FORWARDED_FOR.findall(head)).decode("latin-1")
            address = forwarded_address(address, [hops], self._all.config)
            self._session, self._pieces = "", 0
        self._address = address
        # A connection's past is not held against it, or a flood of new ones would always go first.
        self._own = Flow(self._all.quota_of(address).share, code_named_in(head), self._came_at)
        self._came_at = math.inf  # Only its first request is a newcomer's.
        is_pipelined = start_of_body and head.startswith((b"GET ", b"HEAD "))
        is_long = len(head) > _LONGEST_USUAL_HEAD or head.find(b"\n") > _LONGEST_USUAL_LINE
        if is_pipelined or is_long:
            self.note_backlog()
        elif not head.startswith(b"POST /poll/"):
            self._session = ""
        elif found := _SESSION.search(start_of_body):
            # Otherwise the body is still to come, and is likely to name the same as the last.
            self._session = found[1].decode()

    def hand_on_to(self, session: Flow) -> None:
        """Its request has opened a WebSocket."""
        session.follow_on_from(self._own)

    def holdings(self) -> Holdings:
        """Those of the address whose request came last."""
        return self._all.quota_of(self._address).holdings

    def note_backlog(self) -> None:
        """It has sent more than one turn takes, as no browser does."""
        self._session, self._pieces = "", _MOST_PIECES_WITHOUT_A_REST
        self._served_at = self._all.turns.stopwatch()

    def run(self, work: Callable[[], float]) -> None:
        """In its turn. `work` returns the cost of what it has left for a route to do."""
        turns = self._all.turns
        if turns.stopwatch() - self._served_at > _REST_S:
            self._pieces = 0
        self._pieces += 1
        flow = self._flow()
        lane, has_waited = flow.lane(turns.stopwatch()), not turns.is_free

        def work_and_pay() -> None:
            cost_s = work()
            self._served_at = turns.stopwatch()
            turns.spend(cost_s)
            if has_waited:
                flow.charge(lane, self._served_at, cost_s)

        turns.run(flow, work_and_pay)

    async def turn_to_answer(self) -> None:
        """For a poll that was held, since one step in a room may end thousands of those."""
        await self._all.turns.wait(self._flow(), ROUTE_S / 2)

    def _flow(self) -> Flow:
        """A seated player's poll is their session's work, whichever socket it comes by."""
        if (flow := self._all.flow_of_session(self._session)) and flow.is_seated:
            return flow
        is_backlog = self._pieces > _MOST_PIECES_WITHOUT_A_REST or (flow and flow.is_loitering)
        self._own.run = _BACKLOGGED if is_backlog else 0
        return self._own
