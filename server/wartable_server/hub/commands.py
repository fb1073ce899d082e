"""From a request to the room's command for it, with the dice rolled beforehand."""

from functools import partial

from wartable_engine import RuleError, Rules
from wartable_protocol import requests
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.fields import hash_key
from wartable_protocol.settings import Settings
from wartable_server.config import Config
from wartable_server.hub.hub import Hub
from wartable_server.room import claims, playing, seating
from wartable_server.room.state import Command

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
)


def for_player(request: PlayerRequest, key: bytes, hub: Hub) -> Command:
    match request:
        case requests.Auto(on=on):
            return partial(playing.set_auto, key=key, on=on)
        case requests.Cover(seat=seat):
            return partial(
                playing.cover, key=key, number=seat, game=request.game, step=request.step
            )
        case requests.Leave():
            return partial(seating.leave, key=key)
        case requests.AddWalter():
            return partial(seating.add_walter, key=key)
        case requests.Remove(seat=seat):
            return partial(seating.remove, key=key, number=seat)
        case requests.Configure(rules=rules, settings=settings):
            return partial(seating.configure, key=key, rules=rules or {}, settings=settings or {})
        case requests.Start(salt=salt):
            return partial(playing.start, key=key, salt=salt or "", next_secret=hub.new_secret())
        case requests.Finish():
            return partial(playing.finish, key=key, game=request.game)
        case requests.AnswerClaim(seat=seat, ticket=ticket, allow=allow):
            return partial(claims.answer, key=key, number=seat, ticket=ticket, allow=allow)


def for_claim(request: requests.Claim) -> Command:
    return partial(claims.claim, number=request.seat, name=request.name, key=hash_key(request.key))


def house_rules(
    request: requests.Create | requests.Configure, config: Config
) -> tuple[Rules, Settings]:
    """The request's rules and settings over the defaults. Refuses any that are wrong."""
    try:
        rules = Rules().changed(request.rules or {})
        return rules, Settings().changed(request.settings or {}, any_pace=config.any_pace)
    except RuleError as error:
        raise RefusalError(Reason.BAD_RULES, str(error)) from None
