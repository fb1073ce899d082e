"""The HTTP routes of a running server."""

import json
from dataclasses import asdict
from importlib.metadata import version
from urllib.parse import urlencode

import pytest

from tests.support.http import exchange, fetch
from wartable_engine import Rules, typical_length
from wartable_protocol.settings import Settings
from wartable_server.site.files import installed_web_folder


def test_every_file_of_the_table_is_served_with_a_known_type(server):
    folder = installed_web_folder()
    files = [file for file in folder.rglob("*.*") if file.is_file() and file.suffix != ".html"]
    assert files
    for file in files:
        status, headers, body = fetch(server, "/" + file.relative_to(folder).as_posix())
        assert (status, body) == (200, file.read_bytes()), file
        assert headers["Content-Type"] != "application/octet-stream", file


def test_the_page_has_no_placeholder_left(server):
    status, headers, body = fetch(server, "/?room=BCDFGH")
    assert (status, headers.get_all("Content-Type")) == (200, ["text/html; charset=utf-8"])
    assert b"{{" not in body
    assert server.url.encode() in body
    assert fetch(server, "/?room=BCDFGH", headers={"If-None-Match": headers["ETag"]})[0] == 304


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [
        ("GET", "/", 200),
        ("GET", "/healthz", 200),
        ("GET", "/livez", 200),
        ("GET", "/api/info", 200),
        ("GET", "/api/length", 400),
        ("GET", "/nothing", 404),
        ("GET", "/../__init__.py", 404),
        ("GET", "/ws", 426),
        ("POST", "/", 405),
        ("POST", "/ws", 405),
        ("DELETE", "/healthz", 405),
    ],
)
def test_every_answer_has_the_security_headers(server, method, path, expected):
    status, headers, _ = fetch(server, path, method)
    assert status == expected
    assert headers["Allow"] == ("GET, HEAD" if status == 405 else None)
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["X-Frame-Options"] == "DENY"
    assert headers["Referrer-Policy"] == "same-origin"
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert f"ws://127.0.0.1:{server.port}" in policy.split()


@pytest.mark.parametrize("path", ["/", "/api/info", "/nothing"])
def test_head_gives_the_length_and_no_body(server, path):
    request = f"HEAD {path} HTTP/1.0\r\nHost: 127.0.0.1:{server.port}\r\n\r\n"
    head, _, body = exchange(server, request.encode()).partition(b"\r\n\r\n")
    assert body == b""
    assert f"content-length: {len(fetch(server, path)[2])}".encode() in head.split(b"\r\n")


@pytest.mark.parametrize("headers", [b"", b"Host: \xff\r\n"])
def test_the_health_check_needs_no_proper_host(server, headers):
    reply = exchange(server, b"GET /healthz HTTP/1.0\r\n" + headers + b"\r\n")
    assert reply.startswith(b"HTTP/1.1 200")


def test_info_describes_every_option_and_preset(server):
    _, headers, body = fetch(server, "/api/info")
    info = json.loads(body)
    assert (headers["Content-Type"], headers["Cache-Control"]) == ("application/json", "no-store")
    assert info["version"] == version("wartable")
    assert (info["invite_url"], info["public"]) == (None, False)
    assert info["emotes"] == ["wave", "laugh", "wow", "cry", "clap", "heart"]
    for kind, defaults in [("rules", Rules()), ("settings", Settings())]:
        assert {option["name"]: option["default"] for option in info[kind]} == asdict(defaults)
    assert set(info["rules"][0]) == {
        *("name", "kind", "default", "label", "description"),
        *("choices", "minimum", "maximum", "optional"),
    }
    assert set(info["presets"][0]) == {"name", "label", "description", "rules", "settings", "age"}


def test_invites_use_the_public_url(start_server):
    server = start_server("--public-url", "https://games.test/war/")
    info = json.loads(fetch(server, "/api/info")[2])
    assert (info["invite_url"], info["public"]) == ("https://games.test/war/", True)
    assert b"https://games.test/war/" in fetch(server, "/")[2]


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, {}),
        (8, {}),
        (3, {"mode": "quick"}),
        (4, {"mode": "quick", "pack": "numbers", "compare": "tens"}),
    ],
)
def test_length_is_the_engines_estimate(server, players, rules):
    query = urlencode({"players": players, "rules": json.dumps(rules) if rules else ""})
    length = typical_length(Rules(**rules), players)
    assert json.loads(fetch(server, f"/api/length?{query}")[2]) == {
        "battles": length.battles,
        "steps": length.steps,
        "first_out": length.first_out,
    }


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("players=1", "players"),
        ("players=9", "players"),
        ("players=two", "players"),
        ("players=2&rules=[]", "rules"),
        ("players=2&rules={", "rules"),
        ("players=2&rules=%ff", "rules"),
        ('players=2&rules={"\\ud800":1}', "rules"),
        ('players=2&rules={"jokres":true}', "jokres"),
        ('players=2&rules={"compare":"sum"}', "needs mode quick"),
        ('players=2&rules={"face_down":true}', "face_down"),
        pytest.param('players=2&rules={"mode":' + "[" * 7000, "rules", id="deep"),
    ],
)
def test_a_bad_length_query_is_told_what_is_wrong(server, query, named):
    status, headers, body = fetch(server, f"/api/length?{query}")
    assert (status, headers["Content-Type"]) == (400, "text/plain; charset=utf-8")
    assert named in body.decode()


@pytest.mark.parametrize(
    ("path", "home"),
    [("/wra", "./"), ("/a/b/", "../../"), ("/a%2Fb/%3Cc%3E", "../"), ("/not-found.html", "./")],
)
def test_a_mistyped_path_gets_the_readers_language_and_the_way_home(server, path, home):
    wishes = {"Accept": "text/html", "Accept-Language": "sv, ar-EG;q=0.8"}
    status, _, body = fetch(server, path, headers=wishes)
    assert status == 404
    assert '<html lang="ar" dir="rtl"' in body.decode()
    assert ">لم نجد هذه الصفحة</h1>" in body.decode()
    assert f'href="{home}"' in body.decode()
    assert b"{{" not in body


@pytest.mark.parametrize(
    ("path", "accept"), [("/api/no", "text/html"), ("/assets/no.js", "text/html"), ("/no", "*/*")]
)
def test_a_program_is_told_plainly_that_there_is_no_such_page(server, path, accept):
    status, _, body = fetch(server, path, headers={"Accept": accept})
    assert (status, body) == (404, b"There is no such page.\n")
