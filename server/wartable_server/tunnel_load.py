"""Warns before `--share`'s tunnel is full. Cloudflare then refuses people, and we never see them.

Each worker keeps its count in a file beside the link's, and the first worker adds them up.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from wartable_server.advice import Advice
from wartable_server.config import Config
from wartable_server.meter import Meter

log = logging.getLogger(__name__)

MOST_REQUESTS = 200
CROWDED_AT = 150  # The rest go quickly: a page that is loading takes several.
_EVERY_S = 1.0
_CROWDED = "crowded"


def is_crowded(config: Config) -> bool | None:
    """None without a tunnel."""
    return config.share_link_file.with_name(_CROWDED).exists() if config.share_link_file else None


@asynccontextmanager
async def watching_tunnel(config: Config, meter: Meter) -> AsyncIterator[None]:
    watching = asyncio.create_task(_watch(config, meter))
    try:
        yield
    finally:
        watching.cancel()


async def _watch(config: Config, meter: Meter) -> None:
    if not config.share_link_file:
        return
    folder, crowded, cannot_count = config.share_link_file.parent, Advice(log), Advice(log)
    while True:
        try:
            _publish(folder / f"{config.worker.index}.requests", _requests_of(meter))
            if config.worker.index == 0:
                _add_up(folder, crowded)
        except OSError as error:
            cannot_count.give("No warning will come before the tunnel is full: %s.", error)
        await asyncio.sleep(_EVERY_S)


def _requests_of(meter: Meter) -> float:
    """Each connection holds one. A child who polls has two connections, and sends on one."""
    return meter.connections + meter.polling_sessions / 2


def _publish(file: Path, requests: float) -> None:
    with suppress(FileNotFoundError):
        if float(file.read_text()) == requests:
            return
    draft = file.with_suffix(".new")
    draft.write_text(str(requests))
    draft.replace(file)


def _add_up(folder: Path, crowded: Advice) -> None:
    requests = sum(float(file.read_text()) for file in folder.glob("*.requests"))
    if requests < CROWDED_AT:
        (folder / _CROWDED).unlink(missing_ok=True)
        return
    (folder / _CROWDED).touch()
    crowded.give(
        "The public link is nearly full: players hold up to %d of the %d requests that its tunnel "
        "allows, and a child in a class or a tournament takes two or three. Beyond that, people "
        "are turned away. For more, use your own network with --host 0.0.0.0 and no --share.",
        *(requests, MOST_REQUESTS),
    )
