"""The `wartable` command."""

from importlib import import_module

import click

__all__ = ["main"]

# Each is a function of that name in a module of that name.
_SUBCOMMANDS = ("play", "watch", "simulate", "verify")


class _LazyGroup(click.Group):
    """Imports a subcommand when it is asked for, so that none pays for another's libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUBCOMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(
    "wartable",
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="To host games for others, run wartable-server.",
)
@click.version_option(package_name="wartable", message="%(package)s %(version)s")
def main() -> None:
    """Play, watch, study and check the card game War."""
