"""The `wartable-admin` command: flags in, lines out."""

import asyncio
import json
import logging
import re
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import AbstractAsyncContextManager
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import click
import msgspec

from wartable_protocol.fields import tidy_code, tidy_pasted
from wartable_server.admin import AdminError, closing, handing_back
from wartable_server.admin.doctor import check_redis, check_url
from wartable_server.admin.erasing import rewrite_files
from wartable_server.admin.listing import Entry, entry_of, list_entries, read
from wartable_server.admin.target import Target
from wartable_server.document import Closed
from wartable_server.launch import LaunchError, flag_types
from wartable_server.launch.logs import escaped, printable
from wartable_server.launch.redis_folder import data_folder
from wartable_server.store import StoreError
from wartable_server.store.redis_store import RedisStore
from wartable_server.store.script import room_key

_CODE_IN_LINK = re.compile(r"[?&](?:room|watch|tournament)=([^&#\s]*)")


class _Group(click.Group):
    """Takes --redis-url and --data-dir before the command's name too."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:  # It may quote a Redis URL that lacked its flag.
            raise click.UsageError(printable(error.format_message()), error.ctx) from None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = 0
        while end < len(args) and args[end].startswith(("--redis-url", "--data-dir")):
            end += 1 if "=" in args[end] else 2
        return super().parse_args(ctx, [*args[end : end + 1], *args[:end], *args[end + 1 :]])


@click.group(
    cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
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
        type=flag_types.REDIS_URL,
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


def _tidy_code(ctx: click.Context, param: click.Parameter, typed: str) -> str:
    """Takes a link too."""
    link = _CODE_IN_LINK.search(tidy_pasted(typed))
    if code := tidy_code(unquote(link[1]) if link else typed):
        return code
    raise click.BadParameter("expected a code of six consonants, or a link with one.")


_code = click.argument("code", callback=_tidy_code)
_yes = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


@_command
@click.option("--name", default="", metavar="TEXT", help="Only those with this in someone's name.")
@click.option("--json", "as_json", is_flag=True, help="A list of {code, kind, phase, names}.")
async def rooms(target: Target, name: str, as_json: bool) -> None:
    """List the stored rooms and tournaments."""
    entries = []
    if not target.was_never_used:
        async with target.opened() as store:
            entries = await list_entries(store, name)
    if as_json:
        # With all but ASCII escaped, so that this too is safe to show in a terminal.
        click.echo(json.dumps(msgspec.to_builtins(entries)))
    elif entries:
        click.echo("\n".join(map(_line_of, entries)))
    if not entries:
        click.echo(printable(f"No {'such ' if name else ''}room is stored in {target}."), err=True)


@_command
@_code
@_yes
async def close(target: Target, code: str, yes: bool) -> None:
    """End a room or a tournament, and tell those who are in it."""
    async with _opened_for(target, code) as store:
        if not await _close(store, code, "Close", ask=not yes):
            raise AdminError(_not_found(target, code))


@_command
@_code
@_yes
async def erase(target: Target, code: str, yes: bool) -> None:
    """Close it, and remove its names from Redis and from Redis's files."""
    async with _opened_for(target, code) as store:
        closed = await _close(store, code, "Erase", ask=not yes)
        # Even if it is not there: one that has expired is still in the files.
        keys = [room_key(each) for each in closed or [code]]
        problems = await rewrite_files(store, None if target.url else target.folder, keys)
    if not problems:
        click.echo(f"Redis's files keep no copy of {code}. Any earlier backup still does.")
    if not closed:
        problems.insert(0, _not_found(target, code))
    if problems:
        raise AdminError(" ".join(problems))


@_command
@_code
@click.option("--seat", type=int, metavar="N", help="This seat, and not the owner's.")
@click.option(
    "--public-url",
    type=flag_types.PUBLIC_URL,
    envvar="WARTABLE_PUBLIC_URL",
    show_envvar=True,
    default="http://localhost:8765/",
    show_default=True,
    help="The page's address as that person reaches it.",
)
async def hand_back(target: Target, code: str, seat: int | None, public_url: str) -> None:
    """Print a link that opens the owner's or organiser's place, or another seat."""
    async with _opened_for(target, code) as store:
        rescue = await handing_back.hand_back(store, code, seat)
    if rescue is None:
        raise AdminError(_not_found(target, code))
    click.echo(escaped(rescue.remark), err=True)
    click.echo(public_url + rescue.link_end)


def _opened_for(target: Target, code: str) -> AbstractAsyncContextManager[RedisStore]:
    if target.was_never_used:
        raise AdminError(_not_found(target, code))
    return target.opened()


async def _close(store: RedisStore, code: str, verb: str, *, ask: bool) -> list[str]:
    """Returns the codes that are now closed, or none if nothing has this code."""
    [stored] = await read(store, [code])
    if stored is None:
        return []
    if isinstance(stored, Closed):
        click.echo(f"{code} was closed already.")
        return await closing.close(store, code, stored)
    if ask and sys.stdin.isatty() and sys.stdout.isatty():
        click.echo(_line_of(entry_of(code, stored)))
        if not _confirmed(f"{verb} it? This cannot be undone."):
            raise click.Abort
    closed = await closing.close(store, code, stored)
    click.echo(f"{code} is closed{', with all of its tables' if closed[1:] else ''}.")
    if tournament := closing.tournament_of(stored):
        click.echo(
            f"It was a table of the tournament {tournament}, which still holds its players' "
            f"names. To be rid of those too, {verb.lower()} {tournament}."
        )
    return closed


def _confirmed(question: str) -> bool:
    # asyncio keeps Ctrl-C for itself, and cannot act on it while a prompt holds up the loop.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return click.confirm(question)
    finally:
        signal.signal(signal.SIGINT, handler)


def _line_of(entry: Entry) -> str:
    line = f"{entry.code}  {entry.kind:10}  {entry.phase:7}  {', '.join(entry.names)}"
    return escaped(line.rstrip())


def _not_found(target: Target, code: str) -> str:
    return f"No room or tournament {code} is stored in {target}."


@_command
@click.argument("url", required=False)
async def doctor(target: Target, url: str | None) -> None:
    """Check the Redis, and the way in that players take to URL."""
    if url and url.strip().lower().startswith(("redis", "valkey", "unix")) and "://" in url:
        raise click.UsageError("URL is the page's address. Name a Redis with --redis-url.")
    findings = await check_redis(target)
    if url is not None:
        findings += await check_url(url)
    for finding in findings:
        mark = "FAIL" if not finding.ok else "note" if finding.is_note else "ok"
        click.echo(f"{mark:4}  {printable(finding.text, target.url or '')}")
    if not all(finding.ok for finding in findings):
        raise click.exceptions.Exit(1)
