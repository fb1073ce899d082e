"""The site's treatment of files and hosts, on a web folder that each test may change."""

import gzip
import os
import random
import subprocess
import sys

import pytest
from websockets.datastructures import Headers
from websockets.http11 import Request

from wartable_server.config import Config
from wartable_server.site import Site

SCRIPT = b"export const rank = (card) => card[0];\n" * 20
INDEX = "{{page_url}}|{{preview_title}}|{{preview_text}}|{{page_url}}card.png|{{other}}"


@pytest.fixture
def web(tmp_path):
    folder = tmp_path / "web"
    (folder / "art").mkdir(parents=True)
    (folder / "index.html").write_text(INDEX)
    (folder / "art" / "cards.js").write_bytes(SCRIPT)
    return folder


@pytest.fixture
def get(web):
    def respond(path, headers=(), *, scheme="http", host="table.test:8765", **config):
        site = Site(Config("redis://unused", **config), lambda: True, web_folder=web)
        return site.respond(Request(path, Headers(headers)), scheme=scheme, host=host)

    return respond


def connect_src(response):
    policy = response.headers["Content-Security-Policy"].split("; ")
    (directive,) = [each for each in policy if each.startswith("connect-src")]
    return directive.split()[1:]


@pytest.mark.parametrize(
    ("name", "content_type"),
    [
        ("a.js", "text/javascript; charset=utf-8"),
        ("a.css", "text/css; charset=utf-8"),
        ("a.svg", "image/svg+xml"),
        ("a.png", "image/png"),
        ("a.woff2", "font/woff2"),
        ("a.webmanifest", "application/manifest+json"),
        ("a.unheard-of", "application/octet-stream"),
    ],
)
def test_a_file_is_served_as_it_is_with_its_type(web, get, name, content_type):
    (web / name).write_text("{{page_url}}")
    response = get(f"/{name}?v=2")
    assert (response.body, response.headers["Content-Type"]) == (b"{{page_url}}", content_type)


@pytest.mark.parametrize(
    "path",
    [
        "/../outside.txt",
        "/art/../../outside.txt",
        "/%2e%2e/outside.txt",
        "/%2e%2e%2foutside.txt",
        "/%252e%252e/outside.txt",
        "/..%5coutside.txt",
        "/{outside}",
        "{outside}",
        "../outside.txt",
        "/../web-private/notes.txt",
        "/link.txt",
        "/linked/notes.txt",
        "/loop",
        "/pipe",
        "/.hidden",
        "/art",
        "/art/",
        "/art/cards.js/more",
        "/art/cards.js%00.png",
        "/%ff",
        pytest.param("/" + "a" * 5000, id="long"),
        "*",
        "",
    ],
)
def test_only_plain_files_inside_the_folder_are_served(web, get, path):
    outside, sibling = web.parent / "outside.txt", web.parent / "web-private"
    sibling.mkdir()
    for file in (outside, sibling / "notes.txt", web / ".hidden"):
        file.write_text("private")
    (web / "link.txt").symlink_to(outside)
    (web / "linked").symlink_to(sibling)
    (web / "loop").symlink_to(web / "loop")
    os.mkfifo(web / "pipe")
    assert get(path.format(outside=outside)).status_code == 404


@pytest.mark.parametrize(
    ("accepted", "is_gzipped"),
    [
        ("gzip", True),
        ("br, GZIP ; q=0.5", True),
        ("gzip;q=0", False),
        ("gzip; q=0.000, br", False),
        ("br", False),
        ("", False),
    ],
)
def test_gzip_is_only_for_those_who_accept_it(get, accepted, is_gzipped):
    response = get("/art/cards.js", {"Accept-Encoding": accepted})
    assert ("Content-Encoding" in response.headers) == is_gzipped
    assert (gzip.decompress(response.body) if is_gzipped else response.body) == SCRIPT
    assert response.headers["Content-Length"] == str(len(response.body))
    assert response.headers["Vary"] == "Accept-Encoding"


def test_what_gzip_cannot_shrink_is_sent_plain(web, get):
    (web / "noise.png").write_bytes(random.Random(1).randbytes(1000))
    assert "Content-Encoding" not in get("/noise.png", {"Accept-Encoding": "gzip"}).headers


def test_a_browser_revalidates_and_sees_an_edit(web, get):
    first = get("/art/cards.js")
    assert first.headers["Cache-Control"] == "no-cache"
    known = [("If-None-Match", '"old"'), ("If-None-Match", f'"older", {first.headers["ETag"]}')]
    unchanged = get("/art/cards.js", known)
    assert (unchanged.status_code, unchanged.body) == (304, b"")
    assert unchanged.headers["ETag"] == first.headers["ETag"]

    script = web / "art" / "cards.js"
    script.write_bytes(SCRIPT.upper())
    os.utime(script, (1, 1))  # two writes may fall within one tick of the file system's clock
    assert get("/art/cards.js", known).body == SCRIPT.upper()
    script.unlink()
    assert get("/art/cards.js", known).status_code == 404


def test_each_kind_of_link_has_its_own_preview(get):
    paths = ("/", "/?room=BCDFGH", "/?watch=BCDFGH")
    responses = [get(path) for path in paths]
    urls, titles, texts, images, others = zip(
        *(response.body.decode().split("|") for response in responses), strict=True
    )
    assert set(urls) == {"http://table.test:8765/"}
    assert set(images) == {"http://table.test:8765/card.png"}
    assert set(others) == {"{{other}}"}
    assert [title.split()[0] for title in titles] == ["Play", "Join", "Watch"]
    assert len(set(texts)) == len({response.headers["ETag"] for response in responses}) == 3
    assert get("/index.html?room=%22%3E%3Cb%3E").body == responses[1].body


def test_the_public_url_names_the_page_and_is_escaped(get):
    response = get("/", public_url='https://games.test/a&"{{preview_text}}/')
    assert response.body.startswith(b"https://games.test/a&amp;&quot;{{preview_text}}/|")
    assert "wss://games.test" in connect_src(response)


def test_the_policy_spells_out_the_socket_for_safari(get):
    assert connect_src(get("/")) == ["'self'", "ws://table.test:8765", "wss://table.test:8765"]


def test_an_ipv6_address_names_the_page_but_stays_out_of_the_policy(get):
    response = get("/", host="[::1]:8765")
    assert response.body.startswith(b"http://[::1]:8765/|")
    assert connect_src(response) == ["'self'"]


@pytest.mark.parametrize(
    "host", ['a"><b>', "a; script-src *", "a b", "*", "a\r\nX: 1", "a\n", "a/b", "a@b", "é", ""]
)
def test_a_host_that_is_no_host_is_never_repeated(get, host):
    response = get("/", host=host, network_url="http://home.test/")
    assert response.body.startswith(b"http://home.test/|")
    assert connect_src(response) == ["'self'"]


def test_a_scheme_that_is_no_scheme_is_never_repeated(get):
    assert get("/", scheme="javascript").body.startswith(b"http://localhost/|")


def test_finding_the_web_folder_imports_no_client_code():
    program = """
import sys
from wartable_server.site.files import installed_web_folder
assert (installed_web_folder() / "index.html").is_file()
assert "wartable_client" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
