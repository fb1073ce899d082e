"""From an HTTP request to its response. Nothing here waits on Redis or takes long."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path
from typing import Protocol

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from wartable_protocol.steering import REDIAL_HEADER
from wartable_server.advice import Advice
from wartable_server.config import Config
from wartable_server.net.client import Client
from wartable_server.net.proxy_advice import ProxyAdvice
from wartable_server.site import api, seat_backup
from wartable_server.site.files import (
    IMMUTABLE,
    NEVER_STORED,
    REVALIDATED,
    Resource,
    WebFiles,
    installed_web_folder,
)
from wartable_server.site.framing import framers_among, marked_with
from wartable_server.site.middleware import (
    is_plain_host,
    with_body_discarded,
    with_client_and_headers,
)
from wartable_server.site.preview import filled_in, not_found_page, reader_of
from wartable_server.tunnel_load import is_crowded

log = logging.getLogger(__name__)

_INDEX = "/index.html"
_NOT_FOUND = "/not-found.html"
_WORKER = "/sw.js"
_WORDS = "/words.json"
# A file in here has a hash of its content in its name.
_HASHED_FOLDER = "/assets/"
_FOR_PROGRAMS = ("/api/", "/poll/", _HASHED_FOLDER)


class ServerState(Protocol):
    @property
    def is_healthy(self) -> bool: ...

    @property
    def is_stopping(self) -> bool: ...


def create_site(
    config: Config,
    state: ServerState,
    proxy_advice: ProxyAdvice,
    web_folder: Path | None = None,
) -> ASGIApp:
    site = _Site(config, state, proxy_advice, WebFiles(web_folder or installed_web_folder()))
    app = Starlette(
        routes=[
            Route("/", site.page),
            Route(_INDEX, site.page),
            Route(_NOT_FOUND, site.not_found),
            Route(_WORKER, site.worker),
            Route("/healthz", site.health),
            Route("/livez", site.life),
            Route("/ws", site.websocket_without_upgrade),
            Route("/api/info", site.info),
            Route("/api/length", site.length),
            Route("/api/diagnosis", site.diagnosis),
            Route(seat_backup.PATH, seat_backup.seat_backup, methods=["GET", "PUT"]),
            Route("/{path:path}", site.file),
        ],
        middleware=[Middleware(with_body_discarded)],
        exception_handlers={HTTPException: _refusal},
    )
    app.router.redirect_slashes = False  # A redirect would not know of a proxy's sub-path.
    return with_client_and_headers(app, config, site.framers)


class _Site:
    def __init__(
        self,
        config: Config,
        state: ServerState,
        proxy_advice: ProxyAdvice,
        files: WebFiles,
    ) -> None:
        self._config = config
        self._state = state
        self._proxy_advice = proxy_advice
        self._files = files
        self._unreadable = Advice(log)
        self.framers = framers_among(config.allowed_origins)

    async def page(self, request: Request) -> Response:
        words, page_url = self._read(_WORDS), self._page_url(request.state.client)
        reader = reader_of(request.query_params, request.headers.get("Accept-Language", ""), words)
        page = filled_in(self._read(_INDEX), words, page_url, reader)
        response = page.response(request.headers, REVALIDATED)
        response.headers.add_vary_header("Accept-Language")
        return response

    async def file(self, request: Request) -> Response:
        path = request.scope["path"]
        caching = IMMUTABLE if path.startswith(_HASHED_FOLDER) else REVALIDATED
        try:
            return self._read(path).response(request.headers, caching)
        except HTTPException as error:
            is_person = "text/html" in request.headers.get("Accept", "")
            is_mistyped = error.status_code == HTTPStatus.NOT_FOUND and is_person
            if is_mistyped and not path.startswith(_FOR_PROGRAMS):
                return await self.not_found(request)
            raise

    async def not_found(self, request: Request) -> Response:
        # Relative, so that it holds under a proxy's sub-path, even one that we were not told of.
        home = "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"
        wishes = request.headers.get("Accept-Language", "")
        body = not_found_page(self._read(_NOT_FOUND), self._read(_WORDS), wishes, home)
        return HTMLResponse(body, HTTPStatus.NOT_FOUND, {"Cache-Control": NEVER_STORED})

    async def worker(self, request: Request) -> Response:
        return marked_with(self.framers, self._read(_WORKER)).response(request.headers, REVALIDATED)

    async def health(self, request: Request) -> Response:
        if self._state.is_healthy:
            return await self.life(request)
        return _sentence(HTTPStatus.SERVICE_UNAVAILABLE, "Redis is not available.")

    async def life(self, request: Request) -> Response:
        """Without Redis a server still serves the page, and tells players that games are paused."""
        if self._state.is_stopping:
            return _sentence(HTTPStatus.SERVICE_UNAVAILABLE, "This server is stopping.")
        return _sentence(HTTPStatus.OK, "ok")

    async def websocket_without_upgrade(self, request: Request) -> Response:
        if "Sec-WebSocket-Key" in request.headers:
            self._proxy_advice.note_dropped_upgrade(request.state.peer)
        sentence = "This is a WebSocket, and the request did not ask to upgrade to one."
        return _sentence(HTTPStatus.UPGRADE_REQUIRED, sentence, {"Upgrade": "websocket"})

    async def info(self, request: Request) -> Response:
        page, public_url = self._read(_INDEX).digest, self._config.current_public_url()
        info = api.info(page, public_url, self._config.network_url, is_crowded(self._config))
        response = info.response(request.headers, NEVER_STORED)
        if request.state.client.is_load_balanced:  # A page cannot read its WebSocket's headers.
            response.headers[REDIAL_HEADER] = "1"
        return response

    async def length(self, request: Request) -> Response:
        query = {name: value for name, value in request.query_params.items() if value}
        return api.length(query).response(request.headers, NEVER_STORED)

    async def diagnosis(self, request: Request) -> Response:
        return api.diagnosis(request, self._config).response(request.headers, NEVER_STORED)

    def _read(self, path: str) -> Resource:
        try:
            resource = self._files.get(path)
        except OSError as error:
            self._unreadable.give("A file of the page cannot be read: %s", error)
            sentence = "That cannot be read just now."
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, sentence) from None
        if resource is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, "There is no such page.")
        return resource

    def _page_url(self, client: Client) -> str:
        if public_url := self._config.current_public_url():
            return public_url
        if client.scheme in ("http", "https") and is_plain_host(client.host):
            return f"{client.scheme}://{client.host}/"
        return self._config.network_url or "http://localhost/"


async def _refusal(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.headers and "Allow" in error.headers:
        allowed = ", ".join(sorted(error.headers["Allow"].split(", ")))
        return _sentence(
            error.status_code, f"Only these are allowed: {allowed}.", {"Allow": allowed}
        )
    return _sentence(error.status_code, error.detail)


def _sentence(status: int, text: str, headers: Mapping[str, str] = {}) -> Response:
    """A line of text about this moment or this request, so never to be cached."""
    body = f"{text}\n".encode(errors="replace")
    return PlainTextResponse(body, status, {**headers, "Cache-Control": NEVER_STORED})
