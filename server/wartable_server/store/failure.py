"""The ways in which a call to Redis fails, each put in words that name the cure."""

import asyncio
import re
from collections.abc import Awaitable
from typing import TypeVar

from redis import exceptions

from wartable_server.store.contract import RefusedError, StoreError

TIMEOUT_S = 3
# A user who has every key or every channel, as one of Redis 6 has from the start, cannot be given
# a pattern until those are reset. Redis 6 counts CLUSTER SLOTS as dangerous.
RIGHTS = "resetkeys ~wartable:* resetchannels &wartable:* +@all -@dangerous +info +cluster|slots"
CHANNEL_RIGHTS = "resetchannels &wartable:* +@pubsub"

T = TypeVar("T")


class FullError(RefusedError):
    pass


# By their words, because inside a script every error has the same code.
_CURES = [
    (r"maxmemory", FullError, "it is full: raise its maxmemory"),
    (
        r"unknown command .eval",
        RefusedError,
        "scripting is switched off in it: allow EVAL and EVALSHA",
    ),
    (
        r"no permissions to run the .eval",
        RefusedError,
        f"its user may not run scripts: give the user +@scripting, or all of {RIGHTS}",
    ),
    (
        r"no permissions|user executing the script|ACL failure",
        RefusedError,
        f"its user lacks a right ({{said}}): give the user {RIGHTS}",
    ),
    (
        r"read only replica",
        RefusedError,
        "it is a replica: point --redis-url at the primary, or at its Sentinels",
    ),
    (
        r"authentication required|invalid username-password|invalid password",
        RefusedError,
        "{said}: give its password as in redis://[USER]:PASSWORD@HOST",
    ),
    (
        r"unknown command .sentinel",
        RefusedError,
        "it is not a Sentinel: name its Sentinels, or leave +sentinel out of the address",
    ),
    (r"MISCONF", RefusedError, "it cannot write to its disk: free some space there"),
]
_TLS_CURES = [
    (
        r"certificate is not valid for '[^']*'",
        "its {said}: add ssl_server_name=NAME to the URL's query, and every node's certificate "
        "must then bear that name",
    ),
    (
        r"self.signed certificate|unable to get local issuer certificate",
        "its certificate is from an unknown authority ({said}): "
        "add ssl_ca_certs=/path/ca.pem to the URL's query",
    ),
]
_PASSING = (exceptions.ClusterError, exceptions.AskError, exceptions.TryAgainError)


async def answered(call: Awaitable[T], timeout_s: float = TIMEOUT_S) -> T:
    """Gives a call to Redis a deadline, and one way to fail."""
    try:
        async with asyncio.timeout(timeout_s):
            return await call
    except TimeoutError:
        raise StoreError(f"no answer in {timeout_s:g} s") from None
    except (exceptions.RedisError, exceptions.RedisClusterException, OSError) as error:
        raise explained(error) from None


def explained(error: Exception) -> StoreError:
    said = str(error).rpartition("of pipeline caused error: ")[2]
    said = said.partition(", with args")[0].partition(" script: ")[0].rstrip(".")
    for pattern, cure in _TLS_CURES:
        if found := re.search(pattern, said):
            return RefusedError(cure.format(said=found[0]))
    if isinstance(error, _PASSING) or not isinstance(
        error, exceptions.ResponseError | exceptions.AuthenticationError
    ):
        return StoreError(said or type(error).__name__)
    for pattern, kind, cure in _CURES:
        if re.search(pattern, str(error), re.IGNORECASE):
            return kind(cure.format(said=said))
    return RefusedError(said)
