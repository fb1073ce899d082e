"""A second copy of a browser's seats, in a cookie that only this route ever receives.

Safari erases what a script has stored after a week without a visit, but not a cookie that a server
set. The server wraps and unwraps the page's text, and neither reads nor keeps it.
"""

import base64
import re
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from wartable_server.site.files import NEVER_STORED
from wartable_server.site.middleware import body_of

# A cookie without a Path goes back only to the folder of the address that set it. That holds under
# any sub-path, even one that the server was not told of. So this route has a folder to itself.
PATH = "/api/seats/backup"
# In base64, and with every other header of the response, it must fit nginx's buffer of 4 KiB.
MAX_BYTES = 2048
_COOKIE = "wartable_seats"
# Not `request.cookies`, which on Python 3.11 takes seconds to unquote a long run of backslashes.
_COOKIE_VALUE = re.compile(rf"(?:^|; ?){_COOKIE}=([\w-]*)", re.ASCII)
_LIFETIME_S = 400 * 24 * 3600  # the most that browsers allow
_HEADERS = {"Cache-Control": NEVER_STORED, "Cross-Origin-Resource-Policy": "same-origin"}


async def seat_backup(request: Request) -> Response:
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise HTTPException(HTTPStatus.FORBIDDEN, "Only this server's own page may do that.")
    return await _store(request) if request.method == "PUT" else _read(request)


def _read(request: Request) -> Response:
    found = _COOKIE_VALUE.search("; ".join(request.headers.getlist("Cookie")))
    try:
        text = base64.urlsafe_b64decode((found[1] if found else "") + "==")
    except ValueError:
        text = b""
    status = HTTPStatus.OK if text else HTTPStatus.NO_CONTENT
    return Response(text, status, _HEADERS, "text/plain")


async def _store(request: Request) -> Response:
    text = await body_of(request, MAX_BYTES)
    if text is None:
        raise HTTPException(413, f"The copy may be at most {MAX_BYTES} bytes.")
    # The page's own word counts too, since a proxy that we were not told about may have added TLS.
    schemes = (request.state.client.scheme, request.headers.get("Origin", "").partition(":")[0])
    # Another site's frame may have no storage, and gets only a cookie that is kept for that site
    # alone. A browser that sends this header keeps it apart from the cookie of an ordinary tab.
    is_framed = "Sec-Fetch-Storage-Access" in request.headers
    response = Response(status_code=HTTPStatus.NO_CONTENT, headers=_HEADERS)
    response.set_cookie(
        _COOKIE,
        base64.urlsafe_b64encode(text).decode().rstrip("="),
        max_age=_LIFETIME_S if text else 0,
        path=None,
        secure=is_framed or "https" in schemes,
        httponly=True,
        samesite="none" if is_framed else "strict",
    )
    if is_framed:
        response.headers["Set-Cookie"] += "; Partitioned"  # `set_cookie` needs Python 3.14 for it.
    return response
