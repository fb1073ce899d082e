"""Who is connected to a room or a tournament, and through which server.

A server vouches for its own entry with its heartbeat. When that stops, the others strike it out.
"""

from collections.abc import Collection, Iterable, Sequence

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.document import Value


class Presence(Value, frozen=True):
    server: str
    people: tuple[int, ...] = ()  # By the ids that the document has for their keys.
    watchers: int = 0


class RollCall(Value, frozen=True):
    """A server says who is connected through it now."""

    keys: Collection[bytes] = ()
    watchers: int = 0
    askers: Collection[bytes] = ()  # The keys that its watchers have claimed seats with.


class ServerGone(Value, frozen=True):
    """Its heartbeat has stopped, so nobody is connected through it."""

    server: str


Everyone = tuple[Presence, ...]


def declare(everyone: Everyone, server: str, people: Iterable[int], watchers: int) -> Everyone:
    """Returns the very same tuple if that is no news."""
    entry = Presence(server, tuple(sorted(set(people))), watchers)
    if entry == on_server(everyone, server):
        return everyone
    others = tuple(each for each in everyone if each.server != server)
    return (*others, entry) if entry.people or watchers else others


def with_person(everyone: Everyone, server: str, person: int) -> Everyone:
    entry = on_server(everyone, server)
    return declare(everyone, server, (*entry.people, person), entry.watchers)


def with_watcher(everyone: Everyone, server: str, most: int) -> Everyone:
    if watchers_in(everyone) >= most:
        raise RefusalError(Reason.TOO_MANY_SPECTATORS)
    entry = on_server(everyone, server)
    return declare(everyone, server, entry.people, entry.watchers + 1)


def on_server(everyone: Everyone, server: str) -> Presence:
    return next((each for each in everyone if each.server == server), Presence(server))


def is_visit(before: Everyone, after: Everyone, server: str) -> bool:
    """Whether this server has, or has just had, one of the document's own people."""
    return bool(on_server(after, server).people or on_server(before, server).people)


def people_in(everyone: Everyone) -> set[int]:
    return {person for entry in everyone for person in entry.people}


def watchers_in(everyone: Everyone) -> int:
    return sum(entry.watchers for entry in everyone)


def servers_in(everyone: Everyone) -> Sequence[str]:
    return [entry.server for entry in everyone]
