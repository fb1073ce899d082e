"""The `wartable-server` command: flags in, a plan out."""

import os
from collections.abc import Callable
from dataclasses import fields
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Any

import click

from wartable_server.config import Config, Limits, Plan, Retention
from wartable_server.launch import LaunchError, flag_types, logs


def _flag(name: str, *spellings: str, **settings: Any) -> Callable[[Any], Any]:
    """An option that also reads an environment variable, named after it."""
    settings.setdefault("envvar", "WARTABLE_" + name.removeprefix("--").replace("-", "_").upper())
    settings.setdefault("show_default", True)
    return click.option(name, *spellings, show_envvar=True, **settings)


class _PortOption(click.Option):
    """Ignores the WARTABLE_PORT=tcp://… that Kubernetes sets beside a service called wartable."""

    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        names = [self.envvar] if isinstance(self.envvar, str) else self.envvar or []
        given = (os.environ.get(name) for name in names)
        return next((value for value in given if value and "://" not in value), None)


def _limit_flags(command: Any) -> Any:
    for limit in reversed(fields(Limits)):
        command = _flag(
            "--" + limit.name.replace("_", "-"),
            type=click.IntRange(min=1),
            metavar="N",
            default=limit.default,
            help=limit.metadata["help"],
        )(command)
    return command


class _TerseCommand(click.Command):
    """Answers a bad flag with one line, and never repeats a password in it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            rest = super().parse_args(ctx, args)
        except click.UsageError as error:
            raise click.UsageError(logs.printable(error.format_message())) from None
        if ctx.params["share"] and ctx.params["public_url"]:
            raise click.UsageError("--share finds its own address, so leave out --public-url.")
        return rest


@click.command(
    "wartable-server",
    cls=_TerseCommand,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@_flag(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen. 0.0.0.0 lets the home network in.",
)
@_flag(
    "--port",
    cls=_PortOption,
    envvar=["WARTABLE_PORT", "PORT"],
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8765,
    help="The port of the page and the game. 0 picks a free one.",
)
@_flag("--share", is_flag=True, help="Make the server public through a cloudflared quick tunnel.")
@_flag(
    "--public-url",
    type=flag_types.PUBLIC_URL,
    help="The page's address as players reach it, for invites.",
)
@_flag(
    "--no-home-network",
    is_flag=True,
    help="Keep this machine's own address out of invites, as in a container.",
)
@_flag(
    "--redis-url",
    type=flag_types.REDIS_URL,
    envvar=["WARTABLE_REDIS_URL", "REDIS_URL"],
    help="A Redis or Redis Cluster to keep games in. Without it the server runs a private Redis.",
)
@_flag(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    show_default="your user data folder",
    help="Where the private Redis keeps its files.",
)
@_flag(
    "--keep-days",
    type=click.IntRange(1, 36_500),
    metavar="N",
    help="The longest that a table or tournament is kept after its people's last visit.",
)
@_flag(
    "--workers",
    type=click.IntRange(1, 256),
    metavar="N",
    default=1,
    help="Processes that serve the port. Each can use one core.",
)
@_flag(
    "--trusted-proxy",
    "trusted_proxies",
    type=flag_types.NETWORKS,
    multiple=True,
    help="A proxy's address or network, whose X-Forwarded headers are believed. Repeatable.",
)
@_flag(
    "--allow-origin",
    "allowed_origins",
    type=flag_types.ORIGINS,
    multiple=True,
    help="Another site that may connect and frame the page. * lets all connect. Repeatable.",
)
@_flag(
    "--metrics-port",
    cls=_PortOption,
    type=click.IntRange(1, 65535),
    metavar="N",
    help="Serve Prometheus metrics on this port.",
)
@_flag("--metrics-host", default="127.0.0.1", metavar="ADDRESS", help="Where metrics are served.")
@_flag(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    help="The least that is worth a line.",
)
@_flag(
    "--log-format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    help="Lines for people, or one JSON object a line.",
)
@_flag(
    "--limits",
    type=click.Choice(["on", "off"], case_sensitive=False),
    default="on",
    help="off lifts the limits on rates and counts, for benchmarks. Limits on sizes stay.",
)
@_limit_flags
@click.version_option(package_name="wartable", message="wartable-server %(version)s")
def main(
    host: str,
    port: int,
    share: bool,
    public_url: str | None,
    no_home_network: bool,
    redis_url: str | None,
    data_dir: Path | None,
    keep_days: int | None,
    workers: int,
    trusted_proxies: tuple[list[IPv4Network | IPv6Network], ...],
    allowed_origins: tuple[list[str], ...],
    metrics_port: int | None,
    metrics_host: str,
    log_level: str,
    log_format: str,
    limits: str,
    **limit_values: int,
) -> None:
    """Serve the card game War: the web page, and the games behind it.

    \b
      wartable-server                  play on this machine
      wartable-server --host 0.0.0.0   play on the home network
      wartable-server --share          play with anyone, anywhere

    Games are stored at every move, so they carry on after a restart. Ctrl-C stops the server.
    """
    # Imported here, so that --help and a mistyped flag are answered at once.
    from wartable_server.launch.start import start

    chosen_limits = Limits(**limit_values)
    plan = Plan(
        config=Config(
            redis_url=redis_url or "",
            public_url=public_url,
            trusted_proxies=tuple(network for given in trusted_proxies for network in given),
            allowed_origins=tuple(origin for given in allowed_origins for origin in given),
            limits=chosen_limits.lifted() if limits == "off" else chosen_limits,
            any_pace=limits == "off",
            retention=Retention(is_private=not redis_url, most_days=keep_days),
        ),
        host=host,
        port=port,
        share=share,
        home_network=not no_home_network,
        data_dir=data_dir,
        workers=workers,
        metrics_host=metrics_host,
        metrics_port=metrics_port,
        log_level=log_level,
        json_logs=log_format == "json",
    )
    logs.configure(plan)
    try:
        start(plan)
    except LaunchError as error:
        logs.report_failure(plan, str(error))
        raise SystemExit(1) from None
