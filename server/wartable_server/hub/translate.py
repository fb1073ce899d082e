"""From a request to the room's command for it, with the dice rolled beforehand."""

from wartable_engine import RuleError, Rules
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.settings import Settings
from wartable_server.config import Config
from wartable_server.hub.hub import Hub
from wartable_server.room import commands
from wartable_server.room.commands import Command

PlayerRequest = (
    requests.Auto
    | requests.Cover
    | requests.Leave
    | requests.AddWalter
    | requests.Remove
    | requests.Configure
    | requests.Start
    | requests.Finish
    | requests.AnswerClaim
    | requests.UndoClaim
    | requests.Profile
    | requests.Unqueue
    | requests.ResetScore
)


def for_player(request: PlayerRequest, key: bytes, hub: Hub) -> Command:
    match request:
        case requests.Auto():
            return commands.SetAuto(key, request.on)
        case requests.Cover():
            return commands.Cover(key, request.seat, request.game, request.step)
        case requests.Leave():
            return commands.Leave(key)
        case requests.AddWalter():
            return commands.AddWalter(key)
        case requests.Remove():
            return commands.Remove(key, request.seat, request.ban)
        case requests.Configure():
            return commands.Configure(key, request.rules or {}, request.settings or {})
        case requests.Start():
            return commands.Start(key, request.salt or "", hub.new_secret(), request.without or ())
        case requests.Finish():
            return commands.Finish(key, request.game)
        case requests.AnswerClaim():
            return commands.AnswerClaim(key, request.seat, request.ticket, request.allow)
        case requests.UndoClaim():
            return commands.UndoClaim(key, request.seat, request.ban)
        case requests.Profile():
            return commands.SetProfile(key, request.name, request.face, request.seat)
        case requests.Unqueue():
            return commands.TurnAway(key, request.name or "", request.ban)
        case requests.ResetScore():
            return commands.ResetScore(key)


def for_spectator(request: requests.Claim | requests.Queue, hub: Hub) -> Command:
    key = hash_key(request.key)
    if isinstance(request, requests.Claim):
        return commands.Claim(request.seat, request.name, key, hub.server_id)
    return commands.Enqueue(request.name, key, request.face)


def house_rules(
    request: requests.Create | requests.OpenRoom | requests.Configure, config: Config
) -> tuple[Rules, Settings]:
    """The request's rules and settings over the defaults. Refuses any that are wrong."""
    try:
        rules = Rules().changed(request.rules or {})
        return rules, Settings().changed(request.settings or {}, any_pace=config.any_pace)
    except RuleError as error:
        raise RefusalError(Reason.BAD_RULES, str(error)) from None
