"""The keys that a host has put out for good."""

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.room.state import Table

KEPT_BANS = 256


def ban(table: Table, *keys: bytes) -> Table:
    return table.with_extras(banned=(*table.extras.banned, *keys)[-KEPT_BANS:])


def require_not_banned(table: Table, key: bytes) -> None:
    if key in table.extras.banned:
        raise RefusalError(Reason.BANNED)
