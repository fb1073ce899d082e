"""Fills in index.html and not-found.html: the version, and the words that are read with no script.

The words are the page's own, which its build copies from the catalogues into words.json.
"""

import html
import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec

from wartable_server.site.files import Resource
from wartable_server.site.header_lists import wishes_of

_PLACEHOLDER = re.compile(r"\{\{([\w.]+)\}\}")
_KINDS_OF_LINK = ("room", "watch", "tournament")


class Reader(NamedTuple):
    """Who asks for the page, and by what link."""

    kind_of_link: str
    language: str
    preview_language: str


def reader_of(query: Mapping[str, str], accept_language: str, words: Resource) -> Reader:
    """The room is not looked up, so a preview gives no way round the limit on wrong codes.

    A chat app's crawler has no language of its own, so an invite carries the sender's.
    """
    offered = _by_language(words)
    language = _best(wishes_of(accept_language), offered)
    kind = next((name for name in _KINDS_OF_LINK if name in query), "home")
    return Reader(kind, language, _best([query.get("lang", ""), language], offered))


@lru_cache(maxsize=256)
def filled_in(template: Resource, words: Resource, page_url: str, reader: Reader) -> Resource:
    catalogues = _by_language(words)
    preview = catalogues[reader.preview_language]
    values = catalogues[reader.language] | {
        "page": template.digest,
        "page_url": page_url,
        "language": reader.language,
        "preview_title": preview[f"site.{reader.kind_of_link}.title"],
        "preview_text": preview[f"site.{reader.kind_of_link}.text"],
    }
    return Resource.of(template.content_type, _fill(template, values).encode())


def not_found_page(template: Resource, words: Resource, accept_language: str, home: str) -> str:
    """It carries its words in every language, for a device on which another one was picked."""
    catalogues = _by_language(words)
    language = _best(wishes_of(accept_language), catalogues)
    ids = _PLACEHOLDER.findall(template.body.decode())
    used = {
        code: {name: catalogue[name] for name in ids if name in catalogue}
        for code, catalogue in catalogues.items()
    }
    every_language = msgspec.json.encode(used).decode()
    values = {"language": language, "home": home, "every_language": every_language}
    return _fill(template, used[language] | values)


def _fill(template: Resource, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(
        lambda found: html.escape(values.get(found[1], found[0])), template.body.decode()
    )


@lru_cache(maxsize=2)
def _by_language(words: Resource) -> dict[str, dict[str, str]]:
    return msgspec.json.decode(words.body, type=dict[str, dict[str, str]])


def _best(wishes: Iterable[str], offered: Collection[str]) -> str:
    """The first wish that is offered in any form: "pt-PT" gets "pt-BR" sooner than English."""
    codes = {code.partition("-")[0]: code for code in offered} | {c.lower(): c for c in offered}
    for wish in wishes:
        tag = wish.lower().replace("_", "-")
        if code := codes.get(tag) or codes.get(tag.partition("-")[0]):
            return code
    return "en"
