"""Which other sites may show the page in a frame: those that the operator named, one by one."""

import logging
import re
from collections.abc import Iterable
from functools import lru_cache

from wartable_server.site.files import Resource

log = logging.getLogger(__name__)

# All that a Content-Security-Policy can say. It has no way to write an IPv6 address or a "_".
_ORIGIN = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)*\.?(:[0-9]{1,5})?")


def framers_among(allowed_origins: Iterable[str]) -> tuple[str, ...]:
    """`*` is left out, since a stranger's frame could trick a player into any tap."""
    named = sorted(set(allowed_origins) - {"*"})
    for origin in named:
        if not _ORIGIN.fullmatch(origin):
            log.warning(
                "%s may connect, but browsers cannot be told that it may frame the page. "
                "That needs a name with no underscore, or an IPv4 address.",
                origin,
            )
    return tuple(filter(_ORIGIN.fullmatch, named))


@lru_cache(maxsize=2)
def marked_with(framers: tuple[str, ...], worker: Resource) -> Resource:
    """The service worker keeps the page with its headers, and fetches it again only when its own
    script changes. So that script changes with the list.
    """
    if not framers:
        return worker
    mark = f"\n// May be framed by {' '.join(framers)}\n"
    return Resource.of(worker.content_type, worker.body + mark.encode())
