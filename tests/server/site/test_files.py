"""The site's treatment of files and hosts, on a web folder that each test may change."""

import asyncio
import errno
import gzip
import json
import os
import random
import shutil
import subprocess
import sys
from ipaddress import ip_network
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from starlette.datastructures import Headers

from wartable_server.config import Config
from wartable_server.net.proxy_advice import ProxyAdvice
from wartable_server.site import create_site
from wartable_server.site.files import installed_web_folder

SCRIPT = b"export const rank = (card) => card[0];\n" * 20
INDEX = "{{page_url}}|{{preview_title}}|{{preview_text}}|{{page_url}}card.png|{{other}}"


@pytest.fixture
def web(tmp_path):
    folder = tmp_path / "web"
    (folder / "art").mkdir(parents=True)
    (folder / "index.html").write_text(INDEX)
    shutil.copy(installed_web_folder() / "words.json", folder)
    (folder / "art" / "cards.js").write_bytes(SCRIPT)
    return folder


@pytest.fixture
def get(web):
    def respond(target, headers=(), *, scheme="http", host="table.test:8765", **config):
        config = Config("redis://unused", trusted_proxies=(ip_network("127.0.0.1"),), **config)
        headers = list(headers.items() if isinstance(headers, dict) else headers)
        headers += [("Host", host), ("X-Forwarded-Proto", scheme)]
        path, _, query = target.partition("?")
        scope = {
            "type": "http",
            "method": "GET",
            "client": ("127.0.0.1", 1),
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.lower().encode(), value.encode()) for name, value in headers],
        }
        sent = []

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            sent.append(message)

        site = create_site(
            config, SimpleNamespace(is_healthy=True, is_stopping=False), ProxyAdvice(config), web
        )
        asyncio.run(site(scope, receive, send))
        head, body = sent
        headers = Headers(raw=head["headers"])
        return SimpleNamespace(status_code=head["status"], headers=headers, body=body["body"])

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


def test_only_hashed_files_are_kept_without_asking(web, get):
    (web / "assets").mkdir()
    for name in ("assets/main-5X2J.js", "sw.js"):
        (web / name).write_bytes(SCRIPT)
    expected = {
        "/assets/main-5X2J.js": "public, max-age=31536000, immutable",
        "/assets/main-NEXT.js": "no-store",  # a newer server may have it
        "/sw.js": "no-cache",
        "/": "no-cache",
        "/healthz": "no-store",
        "/api/info": "no-store",
        "/api/length?players=2": "no-store",
    }
    assert {path: get(path).headers["Cache-Control"] for path in expected} == expected
    assert "worker-src 'self'" in get("/").headers["Content-Security-Policy"]


def test_an_open_page_can_tell_that_it_is_outdated(web, get):
    def versions():
        return get("/?room=BCDFGH").body.split()[0], json.loads(get("/api/info").body)["page"]

    (web / "index.html").write_text("{{page}} {{page_url}} main-AAAA.js")
    in_page, in_info = versions()
    assert in_page.decode() == in_info
    (web / "index.html").write_text("{{page}} {{page_url}} main-BBBBB.js")
    assert versions()[0].decode() == versions()[1] != in_info


@pytest.mark.parametrize("number", [errno.EMFILE, errno.ENFILE, errno.EIO, errno.EACCES])
def test_a_file_that_cannot_be_read_is_not_called_missing(get, monkeypatch, caplog, number):
    def fail(path):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "read_bytes", fail)
    assert get("/").status_code == 503
    assert os.strerror(number) in caplog.text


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


@pytest.mark.parametrize(
    ("target", "accepted", "language", "title"),
    [
        ("/?room=BCDFGH&lang=fr", "", "en", "Rejoins ma partie de Bataille"),
        ("/?tournament=BCDFGH&lang=es", "de", "de", "Únete a nuestro torneo de Guerra"),
        ("/", "nl, en;q=0.5, PT-pt;q=0.8", "pt-BR", "Jogue Batalha online"),
        ("/?lang=%22%3E", "zh-TW", "zh-Hans", "在线玩扑克比大小"),
        pytest.param("/", f"a{' ' * 30_000}!, pt", "pt-BR", "Jogue Batalha online", id="spaces"),
        ("/", "fr;q=0, de;q=x, *, ;;", "en", "Play War online"),
    ],
)
def test_a_preview_is_in_the_senders_language_and_the_page_in_the_readers(
    get, web, target, accepted, language, title
):
    (web / "index.html").write_text("{{language}}|{{preview_title}}")
    response = get(target, {"Accept-Language": accepted})
    assert response.body.decode() == f"{language}|{title}"
    assert "Accept-Language" in response.headers["Vary"]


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
    "host", ['a"><b>', "a; script-src *", "a b", "*", "a\r\nX: 1", "a/b", "a@b", "é", ""]
)
def test_a_host_that_is_no_host_is_never_repeated(get, host):
    response = get("/", host=host, home_address=lambda: "http://home.test/")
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


@pytest.mark.parametrize(
    ("allowed", "ancestors"),
    [
        ((), "'none'"),
        (("*",), "'none'"),
        (("https://b.test:8443", "*", "http://a.test"), "http://a.test https://b.test:8443"),
        (("http://[::1]", "http://a_b.test", "https://a.test; script-src *"), "'none'"),
    ],
)
def test_only_a_named_site_may_frame_the_page(get, allowed, ancestors):
    fresh = get("/", allowed_origins=allowed)
    unchanged = get("/", {"If-None-Match": fresh.headers["ETag"]}, allowed_origins=allowed)
    for headers in (fresh.headers, unchanged.headers):
        assert f"frame-ancestors {ancestors}" in headers["Content-Security-Policy"].split("; ")
        assert headers.get("X-Frame-Options") == ("DENY" if ancestors == "'none'" else None)
