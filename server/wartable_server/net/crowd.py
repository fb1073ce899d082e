"""Which connection makes way for a newcomer, when an address or the server has all that it may.

A flooder shares an address with a school, so the only thing to tell them apart is what each
connection is doing. Those in no room go first. The rest are counted in groups, and the group that
is furthest beyond the size that a school would give it is the one to lose a member.
"""

import math
from collections import defaultdict, deque
from collections.abc import Hashable
from enum import Enum, auto
from typing import NamedTuple

from wartable_server.hub.room_channel import RoomChannel
from wartable_server.hub.session import Session
from wartable_server.hub.tournament_channel import TournamentChannel
from wartable_server.net.client_link import ClientLink
from wartable_server.tournament.state import Phase

_GRACE_S = 2.0
# Whoever redials as fast as they are closed would otherwise hold every place in its grace.
_GRACE_IN_A_RUSH_S = 0.25
_RUSH = 50
# This part of a limit is kept free of players, so that someone with a key can get to show it.
_DOORWAY = 1 / 50
# A count looks at every connection, so a big one is used for a while.
_COUNT_LASTS_S_FOR_EACH = 4e-5
_ALWAYS_COUNTED = 200
_A_FEW = 8
_A_CLASS = 80  # Forty children, with two connections each.


class _Doing(Enum):
    REPEATING = auto()  # The same key is in the same place by a later connection.
    WATCHING = auto()
    CHOOSING = auto()  # A child with the lesson's word, who has yet to tap a name.
    WAITING = auto()
    AMONG_A_FEW = auto()  # In a tournament or a class that has hardly anyone.
    IN_A_GAME = auto()
    IN_A_ROUND = auto()  # Or in a lesson.


_USUAL_SIZE = {
    _Doing.REPEATING: 0.5,
    _Doing.WATCHING: 2,
    _Doing.CHOOSING: 40,
    _Doing.WAITING: 40,
    _Doing.AMONG_A_FEW: 200,
    _Doing.IN_A_GAME: 500,
    _Doing.IN_A_ROUND: 200,
}
_PLAYING = (_Doing.IN_A_GAME, _Doing.IN_A_ROUND)


_Group = tuple[_Doing, Hashable]


class _Candidate(NamedTuple):
    excess: float  # Over 1 in a group that is beyond its usual size.
    link: ClientLink
    place: object


class Crowd:
    """The connections that share one limit."""

    def __init__(self) -> None:
        self.links: dict[ClientLink, None] = {}  # Oldest first.
        self.forget_count()

    def forget_count(self) -> None:
        """It would keep closed connections in memory."""
        self._count_expires_at = -math.inf
        self._outside: deque[ClientLink] = deque()
        self._arrivals = 0  # Since the count.
        # In each, the last goes first.
        self._surplus: list[_Candidate] = []
        self._watchers: list[_Candidate] = []
        self._players: list[_Candidate] = []

    def make_room(self, limit: int, now: float) -> bool:
        """Closes one connection, if any should make way."""
        doorway = int(limit * _DOORWAY)
        # Whatever else has changed, one that is still outside goes first, and needs no new count.
        link = self._outsider(now - _GRACE_S)
        if not link and (now >= self._count_expires_at or len(self.links) <= _ALWAYS_COUNTED):
            self._count(doorway, now)
        # More newcomers are no reason to close anything else, once they are the greater crowd.
        newcomers = len(self._outside) + self._arrivals
        link = link or self._outsider(now - _GRACE_S)
        if not link and newcomers < max(doorway, len(self._surplus)):
            link = self._first_of(self._surplus)
        if not link and newcomers < doorway:
            link = self._first_of(self._watchers, self._players)
        if not link and not newcomers:
            link = self._first_of(self._watchers)
        if not link and newcomers >= _RUSH:
            link = self._outsider(now - _GRACE_IN_A_RUSH_S)
        if link:
            self._arrivals += 1
            link.make_way()
        return link is not None

    def _outsider(self, came_before: float) -> ClientLink | None:
        while self._outside and self._outside[0].arrived_at <= came_before:
            link = self._outside.popleft()
            if link in self.links and _place_of(link) is None:
                return link
        return None

    def _first_of(self, *lists: list[_Candidate]) -> ClientLink | None:
        while any(lists):
            _, link, place = max(filter(None, lists), key=lambda each: each[-1].excess).pop()
            if link in self.links and _place_of(link) == place:
                return link
        return None

    def _count(self, doorway: int, now: float) -> None:
        self.forget_count()
        self._count_expires_at = now + len(self.links) * _COUNT_LASTS_S_FOR_EACH
        groups: dict[_Group, list[ClientLink]] = defaultdict(list)
        places = set()
        for link in reversed(self.links):
            session, place = link.session, _place_of(link)
            if session is None or place is None:
                self._outside.appendleft(link)
            elif session.key and place in places:
                groups[_Doing.REPEATING, place].append(link)
            # A family never loses a seat to a stranger.
            elif session.key is None or session.quota.connections > doorway:
                groups[_group_of(session)].append(link)
            places.add(place)
        by_newness = _ranks_by_newness(groups)
        for (doing, _), links in groups.items():
            # The oldest goes first, so that a newcomer has time. Not so from a game under way.
            for rank, link in enumerate(reversed(links) if doing in _PLAYING else links, 1):
                size = by_newness.get(link, rank) if rank <= _A_CLASS else rank
                candidate = _Candidate(size / _USUAL_SIZE[doing], link, _place_of(link))
                if candidate.excess > 1 and doing not in _PLAYING:
                    self._surplus.append(candidate)
                elif doing in (_Doing.WATCHING, _Doing.CHOOSING):
                    self._watchers.append(candidate)
                else:
                    self._players.append(candidate)
        for candidates in (self._surplus, self._watchers, self._players):
            candidates.sort(key=lambda each: each.excess)


def _ranks_by_newness(groups: dict[_Group, list[ClientLink]]) -> dict[ClientLink, float]:
    """Size cannot tell a real lesson from a made-up one, so whoever came last ranks highest. A
    child who is in is then safe from all who follow, at each new table too.
    """
    rounds = [links for (doing, _), links in groups.items() if doing is _Doing.IN_A_ROUND]
    key_of = {link: link.session and link.session.key for links in rounds for link in links}
    newest_first = sorted(key_of, key=lambda link: -link.arrived_at)
    came_at = {key_of[link]: link.arrived_at for link in newest_first}
    in_order = sorted(key_of, key=lambda link: came_at[key_of[link]])
    largest = min(_A_CLASS, max(map(len, rounds), default=0))
    return {link: largest * place / len(in_order) for place, link in enumerate(in_order, 1)}


def _place_of(link: ClientLink) -> object:
    session = link.session
    return (session.channel, session.key) if session and session.channel else None


def _group_of(session: Session) -> _Group:
    """Small places are grouped by address, since anyone can make many with one person in each."""
    channel = session.channel
    if isinstance(channel, TournamentChannel):
        if session.key is None:
            has_word = channel.audience.has_word(session)
            return _Doing.CHOOSING if has_word else _Doing.WATCHING, channel.code
        if len(channel.audience.members) < _A_FEW:
            return _Doing.AMONG_A_FEW, session.quota
        if channel.document and session.key in channel.document.organiser:
            return _Doing.IN_A_ROUND, (channel.code, "organiser")
        is_on = channel.document and channel.document.phase is Phase.PLAYING
        return _Doing.IN_A_ROUND if is_on else _Doing.WAITING, channel.code
    assert isinstance(channel, RoomChannel)
    room = channel.document
    if session.key is None:
        return _Doing.WATCHING, session.quota
    if room and room.table.tournament:
        return _Doing.IN_A_ROUND, room.table.tournament.code
    return _Doing.IN_A_GAME if room and room.running else _Doing.WAITING, session.quota
