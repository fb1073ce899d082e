"""Stands between a client and a real server, to lose or change one frame at a chosen moment."""

import asyncio
from contextlib import asynccontextmanager, suppress

import msgspec
from websockets import ConnectionClosed
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from wartable_protocol.encoding import MSGPACK

SUBPROTOCOLS = [MSGPACK.subprotocol]
decode, encode = msgspec.msgpack.decode, msgspec.msgpack.encode


class Meddler:
    def __init__(self, server):
        self._server = server
        self._clients = []
        self._faults = {}
        self._is_letting_in = asyncio.Event()
        self._is_letting_in.set()
        self.url = None
        self.paths = []
        self.requests = []
        self.rewrite = lambda message: [message]  # Gives what the client gets in its place.

    def sent(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    def lose_request(self, kind):
        """The next such request never arrives, and the line is cut."""
        self._faults[kind] = "request"

    def lose_answer(self, kind):
        """The next such request takes effect, but the line is cut before a word of that."""
        self._faults[kind] = "answer"

    def refuse(self, kind, code, **fields):
        """The next such request gets this error, and never arrives."""
        self._faults[kind] = {"type": "error", "code": code, "message": "Not now.", **fields}

    def replace(self, kind, **fields):
        """The next such request arrives with these fields changed."""
        self._faults[kind] = ("replace", fields)

    def cut(self):
        self._clients[-1].transport.abort()

    def hold_new_connections(self):
        """Nothing from them arrives until `release`."""
        self._is_letting_in.clear()

    def release(self):
        self._is_letting_in.set()

    def go_silent(self):
        self._clients[-1].transport.pause_reading()

    async def tell(self, message):
        await self._clients[-1].send(
            message if isinstance(message, str | bytes) else encode(message)
        )

    async def close(self, code):
        await self._clients[-1].close(code)

    @asynccontextmanager
    async def running(self, ssl=None):
        async with serve(
            self._relay, "127.0.0.1", 0, subprotocols=SUBPROTOCOLS, ssl=ssl
        ) as listener:
            port = listener.sockets[0].getsockname()[1]
            self.url = f"{'https' if ssl else 'http'}://127.0.0.1:{port}/"
            try:
                yield self
            finally:
                self.release()
                for client in self._clients:
                    client.transport.abort()

    async def _relay(self, client):
        self._clients.append(client)
        self.paths.append(client.request.path)
        unanswered = set()
        await self._is_letting_in.wait()
        async with connect(self._server.ws_url, subprotocols=SUBPROTOCOLS, proxy=None) as upstream:
            down = asyncio.create_task(self._pass_down(upstream, client, unanswered))
            with suppress(ConnectionClosed):
                await self._pass_up(client, upstream, unanswered)
        await down

    async def _pass_up(self, client, upstream, unanswered):
        async for frame in client:
            request = decode(frame)
            self.requests.append(request)
            match self._faults.pop(request["type"], None):
                case "request":
                    return client.transport.abort()
                case dict(error):
                    await client.send(encode({**error, "id": request["id"]}))
                    continue
                case "answer":
                    unanswered.add(request["id"])
                case "replace", fields:
                    frame = encode(request | fields)
            await upstream.send(frame)
        return None

    async def _pass_down(self, upstream, client, unanswered):
        with suppress(ConnectionClosed):
            async for frame in upstream:
                message = decode(frame)
                if message.get("id") in unanswered:
                    client.transport.abort()
                elif not unanswered:
                    for each in self.rewrite(message):
                        await client.send(encode(each))
