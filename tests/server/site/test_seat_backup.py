"""The cookie that keeps a second copy of a browser's seats."""

from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from tests.support.http import fetch
from wartable_server.site.seat_backup import MAX_BYTES, PATH

SEATS = '[{"room": "BCDFGH", "name": "Zoë; 🃏\r\nSet-Cookie: a=b"}]'.encode()


def put(server, body, **headers):
    return fetch(server, PATH, "PUT", headers, body)


def attributes(headers):
    [cookie] = headers.get_all("Set-Cookie")
    return set(cookie.split("; ")[1:])


def test_the_copy_comes_back_travels_with_nothing_else_and_can_be_erased(server):
    jar = CookieJar()
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))

    def call(method="GET", body=None):
        with browser.open(Request(server.url + PATH[1:], body, method=method)) as response:
            assert response.headers["Cache-Control"] == "no-store"
            return response.status, response.read()

    assert call() == (204, b"")
    for text in (SEATS, SEATS + b" ", SEATS + b"  "):
        assert call("PUT", text) == (204, b"")
        assert call() == (200, text)
    for path in ("", "ws", "healthz", "api/info", "assets/main.js"):
        request = Request(server.url + path)
        jar.add_cookie_header(request)
        assert not request.has_header("Cookie"), path
    call("PUT", b"")
    assert (call(), len(jar)) == ((204, b""), 0)


def test_the_cookie_is_long_lived_hidden_from_scripts_and_secure_on_https(server):
    plain = {"HttpOnly", "SameSite=strict", f"Max-Age={400 * 86_400}"}
    assert attributes(put(server, SEATS, Origin="http://192.168.1.20:8765")[1]) == plain
    assert attributes(put(server, SEATS, Origin="https://games.test")[1]) == plain | {"Secure"}


def test_another_sites_frame_gets_a_cookie_for_that_site_alone(server):
    _, headers, _ = put(server, SEATS, **{"Sec-Fetch-Storage-Access": "none"})
    assert attributes(headers) >= {"HttpOnly", "SameSite=none", "Secure", "Partitioned"}


def test_the_longest_copy_fits_a_cookie_and_a_longer_one_changes_nothing(server):
    status, headers, _ = put(server, b"\xff" * MAX_BYTES, Origin="https://games.test")
    assert status == 204
    assert len(headers["Set-Cookie"]) < 4096
    for size in (MAX_BYTES + 1, 1_000_000):
        status, headers, _ = put(server, b"x" * size)
        assert (status, headers["Set-Cookie"]) == (413, None)


@pytest.mark.parametrize("method", ["GET", "PUT"])
@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_can_neither_read_nor_write(server, method, site):
    assert fetch(server, PATH, method, {"Sec-Fetch-Site": site})[0] == 403


def test_the_copy_is_found_among_other_cookies(server):
    cookies = 'not_wartable_seats=Yg; other="' + "\\" * 30_000 + '"; wartable_seats=YQ; last=1'
    assert fetch(server, PATH, headers={"Cookie": cookies})[::2] == (200, b"a")


@pytest.mark.parametrize("value", ["a", "é", '"', "", '"\\141YQ"'])
def test_a_spoiled_cookie_is_no_copy(server, value):
    assert fetch(server, PATH, headers={"Cookie": f"wartable_seats={value}"})[0] == 204
