"""Keeps an address's reserve of classes and tournaments from being used up by empty ones.

Nothing tells a teacher's new class from a flooder's until it has children. So of those that the
reserve paid for, the oldest that were left empty are erased, and paid back.
"""

from functools import partial

from wartable_protocol.errors import ErrorCode, RefusalError
from wartable_server.hub.channel import Channels, Services
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.replica import Job
from wartable_server.hub.tournament_channel import TournamentChannel
from wartable_server.tournament.rounds import Reclaim
from wartable_server.tournament.state import Tournament

_FOR_EACH_NEW_ONE = 2
_MAY_BE_FREE_LATER = (ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE)


def reclaim_some(
    quota: AddressQuota, tournaments: Channels[TournamentChannel], services: Services
) -> None:
    def note(code: str, result: Tournament | RefusalError) -> None:
        if not isinstance(result, RefusalError):
            quota.reserve.spend(services.clock.now(), -1)
        elif result.code in _MAY_BE_FREE_LATER:
            quota.from_reserve.append(code)

    for _ in range(_FOR_EACH_NEW_ONE):
        if len(quota.from_reserve) > quota.new_rooms.size:
            channel, request = tournaments.open(quota.from_reserve.popleft()), Reclaim()
            context, answer = channel.context(None, request), partial(note, channel.code)
            channel.submit(Job(request, context, answer, services.committers.house))
