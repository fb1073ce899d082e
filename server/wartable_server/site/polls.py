"""The HTTP of long polling. It goes ahead of the other routes, as a player polls at every step."""

from functools import partial
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from wartable_server.config import Limits
from wartable_server.net.admission import Admission, Refused
from wartable_server.net.client import Client, parse_address
from wartable_server.net.http_connection import connection_of
from wartable_server.net.polling import wire
from wartable_server.net.polling.switchboard import Switchboard
from wartable_server.net.polling.wire import Answer
from wartable_server.site.middleware import body_of, with_body_discarded

_VERBS = {f"/poll/{verb}": verb for verb in wire.VERBS}
_JSON = b"application/json"
_ALWAYS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
_PREFLIGHT = [
    (b"access-control-allow-headers", b"Content-Type"),
    (b"access-control-max-age", b"7200"),
]


def with_polls(
    site: ASGIApp, switchboard: Switchboard, admission: Admission, limits: Limits
) -> ASGIApp:
    most_bytes = wire.BATCH_BYTES + limits.max_frame_bytes

    @with_body_discarded
    async def handle_poll(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["client"] is None:  # It has gone already.
            return
        request, headers = Request(scope, receive), [*_ALWAYS]
        client = admission.identify(parse_address(scope["client"][0]), request.headers)
        if isinstance(client, Refused):
            await _respond(send, wire.refusal(*client), headers)
            return
        if origin := request.headers.get("Origin"):
            headers.append((b"access-control-allow-origin", origin.encode("latin-1")))
        if request.method == "POST":
            held = connection_of(scope).held
            answered = await answer(request, client)
            held.will_answer(len(answered.body))
            await _respond(send, answered, headers)
        elif request.method == "OPTIONS":
            await _respond(send, wire.DONE, headers + _PREFLIGHT)
        else:
            refusal = wire.refusal(HTTPStatus.METHOD_NOT_ALLOWED, "A poll is a POST.")
            await _respond(send, refusal, [*headers, (b"allow", b"OPTIONS, POST")])

    async def answer(request: Request, client: Client) -> Answer:
        # No form can send this type, and another site's script must first ask whether it may.
        if not _is_json(request.headers):
            return wire.refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "A poll is application/json.")
        body = await body_of(request, most_bytes)
        if body is None:
            return wire.refusal(413, f"A poll may be at most {most_bytes} bytes.")
        pending = switchboard.answer(client, _VERBS[request.scope["path"]], body)
        if pending.done():
            return pending.result()
        on_lost = partial(wire.settle, pending, wire.TRY_AGAIN)
        connection = connection_of(request.scope)
        with connection.holding(on_lost):
            await pending
            await connection.caller.turn_to_answer()
        return pending.result()

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        await (handle_poll if scope["path"] in _VERBS else site)(scope, receive, send)

    return handle


def _is_json(headers: Headers) -> bool:
    return headers.get("Content-Type", "").partition(";")[0].strip().lower() == _JSON.decode()


async def _respond(send: Send, answer: Answer, headers: list[tuple[bytes, bytes]]) -> None:
    if answer.body:
        kind = _JSON if answer.status == HTTPStatus.OK else b"text/plain; charset=utf-8"
        headers += [(b"content-type", kind), (b"content-length", b"%d" % len(answer.body))]
    await send({"type": "http.response.start", "status": answer.status, "headers": headers})
    await send({"type": "http.response.body", "body": answer.body})
