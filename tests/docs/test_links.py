import re
import subprocess
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.pages import MANUAL, PAGES, ROOT, tokens_of


def links_in(page):
    for token in tokens_of(page):
        if token.type == "html_block":
            yield from re.findall(r'(?:href|src)="([^"]+)"', token.content)
        for child in token.children or ():
            if child.type in ("link_open", "image"):
                yield child.attrs.get("href") or child.attrs["src"]


def anchors_in(page):
    """As GitHub makes them from headings."""
    return {
        re.sub(r"[^\w -]", "", title.content.lower()).replace(" ", "-")
        for opening, title in pairwise(tokens_of(page))
        if opening.type == "heading_open"
    }


def leads_somewhere(link, page):
    target = page.parent / unquote(link.path) if link.path else page
    has_anchors = link.fragment and target.suffix == ".md"
    return target.exists() and (not has_anchors or link.fragment in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_lead_somewhere(page):
    relative = [link for link in map(urlsplit, links_in(page)) if not link.scheme]
    assert [link.geturl() for link in relative if not leads_somewhere(link, page)] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / urlsplit(link).path for link in links_in(ROOT / "README.md")}
    assert [page.name for page in MANUAL if page not in listed] == []


def test_the_pages_that_the_code_names_exist():
    search = ["git", "grep", "--only-matching", "-E", r"docs/[a-z-]+\.md", "--", ":!*.md"]
    found = subprocess.check_output(search, cwd=ROOT, text=True).splitlines()
    assert [line for line in found if not (ROOT / line.rpartition(":")[2]).exists()] == []
