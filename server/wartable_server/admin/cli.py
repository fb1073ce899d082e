"""The `wartable-admin` command: flags in, lines out."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import wraps
from pathlib import Path
from typing import Any

import click

from wartable_server.admin import AdminError, way_in
from wartable_server.admin.doctor import check_redis
from wartable_server.admin.target import Target
from wartable_server.launch import LaunchError, values
from wartable_server.launch.logs import printable
from wartable_server.launch.redis_folder import data_folder
from wartable_server.store import StoreError

__all__ = ["main"]


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="wartable", message="wartable-admin %(version)s")
def main() -> None:
    """Look after a wartable server. It may be running or not."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wartable_server").setLevel(logging.INFO)


def _command(work: Callable[..., Coroutine[Any, Any, None]]) -> click.Command:
    """Makes a command that is given its Target, and whose failures are one line each."""

    @main.command()
    @click.option(
        "--redis-url",
        type=values.RedisUrl(),
        envvar=["WARTABLE_REDIS_URL", "REDIS_URL"],
        show_envvar=True,
        help="The server's Redis, unless it runs a private one.",
    )
    @click.option(
        "--data-dir",
        type=click.Path(file_okay=False, path_type=Path),
        envvar="WARTABLE_DATA_DIR",
        show_envvar=True,
        show_default="your user data folder",
        help="Where the private Redis keeps its files.",
    )
    @wraps(work)
    def command(redis_url: str | None, data_dir: Path | None, **options: Any) -> None:
        try:
            asyncio.run(work(Target(redis_url, data_folder(data_dir)), **options))
        except (AdminError, LaunchError, StoreError) as error:
            raise click.ClickException(printable(str(error), redis_url or "")) from None

    return command


@_command
@click.argument("url", required=False)
async def doctor(target: Target, url: str | None) -> None:
    """Check the Redis and, given the page's URL, the way in that players take."""
    findings = await check_redis(target)
    if url is not None:
        findings += await way_in.check(url)
    for finding in findings:
        mark = "FAIL" if not finding.ok else "note" if finding.is_note else "ok"
        click.echo(f"{mark:4}  {printable(finding.text, target.url or '')}")
    if not all(finding.ok for finding in findings):
        raise click.exceptions.Exit(1)
