"""From an HTTP request to its response. Nothing here waits, so no page can hold up a game."""

from collections.abc import Callable
from email.utils import formatdate
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from wartable_server.config import Config
from wartable_server.site import api
from wartable_server.site.document import Document, Reply
from wartable_server.site.files import WebFiles, installed_web_folder
from wartable_server.site.preview import filled_in, preview_for
from wartable_server.site.security import is_plain_host, security_headers

_INDEX = "/index.html"


class Site:
    def __init__(
        self, config: Config, is_healthy: Callable[[], bool], *, web_folder: Path | None = None
    ) -> None:
        self._config = config
        self._is_healthy = is_healthy
        self._files = WebFiles(web_folder or installed_web_folder())
        self._info = api.info(config)
        self._public_host = urlsplit(config.public_url or "").netloc

    def respond(self, request: Request, *, scheme: str, host: str) -> Response:
        """`scheme` and `host` are what the client says that it used, and may be anything."""
        status, own_headers, body = self._reply(request, self._page_url(scheme, host))
        headers = Headers(own_headers | security_headers(host, self._public_host))
        headers["Date"] = formatdate(usegmt=True)
        headers["Connection"] = "close"
        if status != HTTPStatus.NOT_MODIFIED:
            headers["Content-Length"] = str(len(body))
        return Response(status, status.phrase, headers, b"" if request.method == "HEAD" else body)

    def _reply(self, request: Request, page_url: str) -> Reply:
        if request.method not in ("GET", "HEAD"):
            text = "Only GET and HEAD are allowed."
            return Reply.sentence(HTTPStatus.METHOD_NOT_ALLOWED, text, Allow="GET, HEAD")
        path, _, query = request.path.partition("?")
        if path == "/healthz":
            if self._is_healthy():
                return Reply.sentence(HTTPStatus.OK, "ok")
            return Reply.sentence(HTTPStatus.SERVICE_UNAVAILABLE, "Redis is not available.")
        try:
            document = self._find(unquote(path), dict(parse_qsl(query)), page_url)
        except api.BadQueryError as error:
            return Reply.sentence(HTTPStatus.BAD_REQUEST, str(error))
        if document is None:
            return Reply.sentence(HTTPStatus.NOT_FOUND, "There is no such page.")
        return document.reply_to(request.headers)

    def _find(self, path: str, query: dict[str, str], page_url: str) -> Document | None:
        if path == "/api/info":
            return self._info
        if path == "/api/length":
            return api.length(query)
        if path in ("/", _INDEX):
            template = self._files.get(_INDEX)
            return template and filled_in(template, page_url, preview_for(query))
        return self._files.get(path)

    def _page_url(self, scheme: str, host: str) -> str:
        if self._config.public_url:
            return self._config.public_url
        if scheme in ("http", "https") and is_plain_host(host):
            return f"{scheme}://{host}/"
        return self._config.network_url or "http://localhost/"
