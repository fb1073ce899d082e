"""What the page asks of the server, so that it need hold no rules of its own."""

from collections.abc import Mapping
from functools import lru_cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import msgspec
from starlette.exceptions import HTTPException

from wartable_engine import MAX_SEATS, MIN_SEATS, RULE_OPTIONS, RuleError, Rules, typical_length
from wartable_protocol.people import ADJECTIVES, FACES
from wartable_protocol.presets import PRESETS
from wartable_protocol.requests import EMOTES
from wartable_protocol.settings import SETTING_OPTIONS
from wartable_server.site.document import Document


@lru_cache(maxsize=4)
def info(page: str, public_url: str | None, network_url: str | None) -> Document:
    return _json(
        {
            "version": version("wartable"),
            "page": page,
            "invite_url": public_url or network_url,
            "public": public_url is not None,
            "rules": RULE_OPTIONS,
            "settings": SETTING_OPTIONS,
            "presets": PRESETS,
            "emotes": EMOTES,
            "faces": FACES,
            "adjectives": ADJECTIVES,
        }
    )


def length(query: Mapping[str, str]) -> Document:
    players = query.get("players", "")
    if players not in [str(count) for count in range(MIN_SEATS, MAX_SEATS + 1)]:
        raise _bad_query(f"players must be a number from {MIN_SEATS} to {MAX_SEATS}.")
    try:
        rules = Rules().changed(msgspec.json.decode(query.get("rules", "{}"), type=dict[str, Any]))
    except RuleError as error:
        raise _bad_query(str(error)) from None
    except (msgspec.DecodeError, RecursionError):
        raise _bad_query("rules must be a JSON object.") from None
    return _json(typical_length(rules, int(players))._asdict())


def _bad_query(sentence: str) -> HTTPException:
    return HTTPException(HTTPStatus.BAD_REQUEST, sentence)


def _json(value: object) -> Document:
    return Document.of("application/json", msgspec.json.encode(value))
