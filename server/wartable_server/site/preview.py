"""Fills in index.html: its version, and what a chat app, which runs no script, shows for a link."""

import html
import re
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from wartable_server.site.document import Document

_PLACEHOLDER = re.compile(rb"\{\{(page|page_url|preview_title|preview_text)\}\}")


class Preview(NamedTuple):
    title: str
    text: str


_HOME = Preview("Play War online", "The card game for two to eight players. No sign-up, no app.")
_INVITE = Preview("Join my game of War", "Open the link, pick a name and take a seat.")
_WATCH = Preview("Watch our game of War", "Open the link to see every card as it turns.")


def preview_for(query_names: Container[str]) -> Preview:
    """The room is not looked up, so a preview gives no way round the limit on wrong codes."""
    if "room" in query_names:
        return _INVITE
    return _WATCH if "watch" in query_names else _HOME


@lru_cache(maxsize=32)
def filled_in(template: Document, page_url: str, preview: Preview) -> Document:
    values = {
        b"page": template.digest,
        b"page_url": page_url,
        b"preview_title": preview.title,
        b"preview_text": preview.text,
    }
    body = _PLACEHOLDER.sub(lambda found: html.escape(values[found[1]]).encode(), template.body)
    return Document.of(template.content_type, body)
