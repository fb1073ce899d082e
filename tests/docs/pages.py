"""Reads the project's Markdown."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "bench" / "README.md", *MANUAL]


class Block(NamedTuple):
    place: str
    language: str
    code: str


@cache
def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def code_blocks():
    for page in PAGES:
        for token in tokens_of(page):
            if token.type == "fence":
                yield Block(f"{page.name}:{token.map[0] + 1}", token.info.strip(), token.content)


def table_under(name, heading, index=0):
    """The rows of a table under a heading of docs/`name`, each a list of cells."""
    text = (ROOT / "docs" / name).read_text(encoding="utf-8")
    section = re.split(rf"^#+ {re.escape(heading)}\n", text, flags=re.MULTILINE)[1]
    table = re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)[index]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[2:]]


def quoted(*cells):
    """What stands in backticks."""
    return re.findall(r"`([^`]+)`", " ".join(cells))
