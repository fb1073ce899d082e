"""The parsers of a client's text that are our own: the work that they do, and odd input."""

import base64
import random
import sys
from contextlib import suppress
from ipaddress import ip_address, ip_network

import pytest
from starlette.datastructures import Headers, QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request

from wartable_protocol.fields import CODE_LETTERS, tidy_code, tidy_name
from wartable_server.config import Config
from wartable_server.net.client import client_of, origin_is_allowed
from wartable_server.net.http_connection import Upgrade
from wartable_server.net.polling import wire
from wartable_server.site import api, header_lists, seat_backup
from wartable_server.site.files import Resource, WebFiles, installed_web_folder
from wartable_server.site.middleware import is_plain_host
from wartable_server.site.preview import reader_of

PROXY = ip_address("127.0.0.1")
CONFIG = Config("redis://unused", trusted_proxies=(ip_network(PROXY),))
FILES = WebFiles(installed_web_folder())
SCRIPT = Resource.of("text/javascript", b"a" * 1000)


def header(name, text):
    return Headers(raw=[(name.encode(), text.encode("latin-1", "replace"))])


def language(text):
    return reader_of({"lang": text}, text, FILES.get("/words.json")).language


def cookie(text):
    return seat_backup._read(Request({"type": "http", "headers": header("cookie", text).raw})).body


def address(text):
    return client_of(PROXY, header("x-forwarded-for", text), CONFIG).address


PARSERS = {
    "Accept-Language": language,
    "Accept-Encoding": lambda text: SCRIPT.response(header("accept-encoding", text), ""),
    "If-None-Match": lambda text: SCRIPT.response(header("if-none-match", text), ""),
    "Cookie": cookie,
    "X-Forwarded-For": address,
    "Origin": lambda text: origin_is_allowed(f"http://{text}", "table.test", CONFIG),
    "Host": lambda text: (is_plain_host(text), origin_is_allowed("http://a", text, CONFIG)),
    "path": lambda text: FILES.get(f"/a{text}"),
}


def calls_made(parse, text):
    """Of functions in Python and in C."""
    events = []
    sys.setprofile(lambda frame, event, arg: events.append(event))
    try:
        parse(text)
    finally:
        sys.setprofile(None)
    return events.count("call") + events.count("c_call")


@pytest.mark.parametrize("name", PARSERS)
def test_a_header_twice_as_long_takes_no_more_calls(name):
    for unit in (" ", ",", "a,", "a=b;", "\\", "/a", "127.0.0.1,"):
        short, long = (unit * (size // len(unit)) for size in (15_000, 30_000))
        for form in ("{}", "a{}!", 'a="{}"'):
            PARSERS[name](form.format(short))  # Fills the caches.
            calls = [calls_made(PARSERS[name], form.format(text)) for text in (short, long)]
            assert calls[1] <= calls[0], (unit, form)


@pytest.mark.parametrize("spaces", [16_000, 32_000])
def test_a_long_language_never_reaches_the_pattern(monkeypatch, spaces):
    """No count of calls shows what a pattern does, so this counts what it is given."""
    pattern, given = header_lists._WISH, []

    class Watched:
        def fullmatch(self, text):
            given.append(text)
            return pattern.fullmatch(text)

    monkeypatch.setattr(header_lists, "_WISH", Watched())
    assert language(f"a{' ' * spaces}!, uk") == "uk"
    assert given == ["uk"]


BITS = [
    *' \t,;="\\/.:%[]{}*-_@#?&+\0\x7f\xa0é²℀\u202e🃏',
    *("q=", "q=0", "q=1.", "0.5", "en", "pt", "gzip", "W/", "..", "::", "::ffff:", "1.2.3.4", "80"),
    *("99999", "wartable_seats=", "YQ", "%ff", "%00", "room=", "BCD", "\uff42", '"mode"', "null"),
]


def odd_texts(seed):
    dice = random.Random(seed)
    return ["".join(dice.choices(BITS, k=dice.randrange(12))) for _ in range(1500)]


@pytest.mark.parametrize("name", PARSERS)
def test_no_header_raises(name):
    for text in odd_texts(name):
        PARSERS[name](text)


def test_odd_neighbours_change_nothing():
    for text in odd_texts("neighbours"):
        assert language(f"uk,{text}") == "uk"
        assert address(f"{text},10.1.2.3") == ip_address("10.1.2.3")
        copy = base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")
        other = text.replace("wartable_seats", "")
        assert cookie(f"a={other}; wartable_seats={copy}; b={text}") == text.encode()
        assert not origin_is_allowed(f"http://{text}.other.test", "table.test", CONFIG)


def test_odd_queries_bodies_names_and_codes_are_taken_or_plainly_refused():
    for text in odd_texts("fields"):
        with suppress(HTTPException):
            api.length(QueryParams(f"players=2&rules={text}"))
        with suppress(ValueError):
            wire.decode("send", f'{{"session":"","from":0,"messages":[{text}]}}'.encode())
        with suppress(ValueError):
            assert 1 <= len(tidy_name(text)) <= 24
        code = tidy_code(Upgrade("GET", f"/ws?room={text}", Headers(), b"").room_hint)
        assert code is None or (len(code) == 6 and set(code) <= set(CODE_LETTERS))
