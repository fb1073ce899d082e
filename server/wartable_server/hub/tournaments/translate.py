"""From a request to the tournament's command for it, with the dice rolled beforehand."""

from typing import TYPE_CHECKING

from wartable_engine import RuleError, Rules
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.settings import Settings
from wartable_server.config import Config
from wartable_server.tournament import commands
from wartable_server.tournament.commands import Command
from wartable_server.tournament.draw import MAX_TABLES
from wartable_server.tournament.state import Plan

if TYPE_CHECKING:
    from wartable_server.hub.hub import Hub

OrganiserRequest = (
    requests.NextRound
    | requests.EndRound
    | requests.RemovePlayer
    | requests.RenamePlayer
    | requests.HandBack
    | requests.ConfigureTournament
)

_DEFAULTS = Plan("rounds", 3, 2, Rules(mode="quick"), Settings(cover_after_s=20))


def for_organiser(request: OrganiserRequest, key: bytes, hub: "Hub") -> Command:
    match request:
        case requests.NextRound():
            codes: dict[str, None] = {}
            while len(codes) < MAX_TABLES:
                codes[hub.new_code()] = None
            salt = request.salt or ""
            return commands.NextRound(key, request.round, salt, tuple(codes), hub.new_secret())
        case requests.EndRound():
            return commands.EndRound(key, request.round)
        case requests.RemovePlayer():
            return commands.RemovePlayer(key, request.player)
        case requests.RenamePlayer():
            return commands.RenamePlayer(key, request.player, request.name)
        case requests.HandBack():
            to = hash_key(request.key) if request.key else request.newcomer
            assert to is not None
            return commands.HandBack(key, request.player, to)
        case requests.ConfigureTournament():
            shape = request.format, request.rounds, request.table_size
            return commands.Configure(key, *shape, request.rules or {}, request.settings or {})


def plan_of(
    request: requests.CreateTournament | requests.ConfigureTournament, config: Config
) -> Plan:
    """The request's choices over the defaults. Refuses any that are wrong."""
    try:
        return Plan(
            request.format or _DEFAULTS.format,
            request.rounds or _DEFAULTS.rounds,
            request.table_size or _DEFAULTS.table_size,
            _DEFAULTS.rules.changed(request.rules or {}),
            _DEFAULTS.settings.changed(request.settings or {}, any_pace=config.any_pace),
        )
    except RuleError as error:
        raise RefusalError(Reason.BAD_RULES, str(error)) from None
