"""A `Wire` over long polls. Like that one, it shares no code with the product."""

import asyncio
import itertools
import json
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

import h11
from websockets.exceptions import ConnectionClosed

from tests.support.wire import Wire

LOST = 1006  # The close code of a line that ended with no goodbye.
_TRIES = 3
_BATCH_BYTES = 60_000


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    def json(self):
        return json.loads(self.body)


class RefusedError(ConnectionError):
    def __init__(self, reply):
        super().__init__(f"{reply.status}: {reply.body.decode().strip()}")
        self.status = reply.status


class Poster:
    """Posts to the pages at these addresses in turn, and keeps its connections alive."""

    def __init__(self, urls, headers=None, query=""):
        self.urls = [urls] if isinstance(urls, str) else list(urls)
        self._turns = itertools.count()
        self._headers = {"Content-Type": "application/json", **(headers or {})}
        self._query = query
        self._idle = {}

    async def post(self, verb, body, method="POST"):
        """One try. Raises OSError if no answer comes."""
        url = urlsplit(self.urls[next(self._turns) % len(self.urls)])
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Host": url.netloc, "Content-Length": str(len(data)), **self._headers}
        target = f"{url.path.rstrip('/')}/poll/{verb}{self._query}"
        request = h11.Request(method=method, target=target, headers=list(headers.items()))
        reader, writer = await self._connection(url)
        try:
            http = h11.Connection(h11.CLIENT)
            writer.write(http.send(request) + http.send(h11.Data(data=data)))
            reply = await _read_reply(http, reader)
        except BaseException:
            writer.transport.abort()
            raise
        if http.their_state is h11.DONE:
            self._idle.setdefault(url.netloc, []).append((reader, writer))
        else:
            writer.close()
        return reply

    def hang_up(self):
        for _, writer in itertools.chain(*self._idle.values()):
            writer.transport.abort()
        self._idle.clear()

    async def _connection(self, url):
        while idle := self._idle.get(url.netloc):
            reader, writer = idle.pop()
            if not (reader.at_eof() or writer.is_closing()):
                return reader, writer
            writer.close()
        return await asyncio.open_connection(url.hostname, url.port)


async def _read_reply(http, reader):
    body = b""
    while True:
        try:
            event = http.next_event()
        except h11.RemoteProtocolError as error:
            raise ConnectionError(str(error)) from None
        if event is h11.NEED_DATA:
            http.receive_data(await reader.read(1 << 16))
        elif isinstance(event, h11.Response):
            status, headers = event.status_code, {k.decode(): v.decode() for k, v in event.headers}
        elif isinstance(event, h11.Data):
            body += event.data
        elif isinstance(event, h11.EndOfMessage):
            return Reply(status, headers, body)


class PollingSocket:
    """As much of a WebSocket of `websockets` as a `Wire` uses, with JSON text for frames."""

    def __init__(self, poster, session):
        self.poster = poster
        self.session = session
        self.close_code = self.close_reason = None
        self._unsent = []
        self._has_unsent = asyncio.Event()
        self._frames = asyncio.Queue()
        self._tasks = [asyncio.create_task(loop()) for loop in (self._sending, self._receiving)]

    @classmethod
    async def open(cls, urls, room=None, headers=None):
        """Raises RefusedError, or another OSError."""
        poster = Poster(urls, headers, f"?room={room}" if room else "")
        try:
            return cls(poster, (await _insist(poster, "open", {})).json()["session"])
        except BaseException:
            poster.hang_up()
            raise

    async def send(self, text):
        if self.close_code:
            raise ConnectionClosed(None, None)
        self._unsent.append(text)
        self._has_unsent.set()

    async def recv(self):
        if (frame := await self._frames.get()) is None:
            self._frames.put_nowait(None)
            raise ConnectionClosed(None, None)
        return frame

    async def close(self):
        with suppress(OSError):
            await _insist(self.poster, "close", {"session": self.session})
        self._end(1000)
        await self.abort()

    async def abort(self):
        self._end(LOST)
        await asyncio.wait(self._tasks)
        self.poster.hang_up()

    def _end(self, code, reason=""):
        if not self.close_code:
            self.close_code, self.close_reason = code, reason
            self._frames.put_nowait(None)
            for task in self._tasks:
                task.cancel()
            self.poster.hang_up()

    async def _sending(self):
        sent = 0
        try:
            while await self._has_unsent.wait():
                sizes = itertools.accumulate(len(text) + 1 for text in self._unsent)
                batch = self._unsent[: max(1, sum(size <= _BATCH_BYTES for size in sizes))]
                head = f'"session":"{self.session}","from":{sent}'
                body = f'{{{head},"messages":[{",".join(batch)}]}}'
                await _insist(self.poster, "send", body.encode())
                sent += len(batch)
                del self._unsent[: len(batch)]
                if not self._unsent:
                    self._has_unsent.clear()
        except OSError as error:
            self._end(LOST, str(error))

    async def _receiving(self):
        heard = 0
        try:
            while not self.close_code:
                poll = {"session": self.session, "from": heard}
                answer = (await _insist(self.poster, "receive", poll)).json()
                for message in answer["messages"]:
                    self._frames.put_nowait(json.dumps(message))
                heard += len(answer["messages"])
                if "closed" in answer:
                    self._end(**answer["closed"])
        except OSError as error:
            self._end(LOST, str(error))


async def _insist(poster, verb, body):
    for _ in range(_TRIES):
        try:
            reply = await poster.post(verb, body)
        except OSError as error:
            failure = error
            continue
        if reply.status < 300:
            return reply
        failure = RefusedError(reply)
        if reply.status not in (502, 503, 504):
            break
    raise failure


class PollingWire(Wire):
    @classmethod
    async def open(cls, urls, room=None, headers=None):
        """`urls` is a page's http address, or a list of them, which the requests go to in turn."""
        return cls(await PollingSocket.open(urls, room, headers), "json")

    async def close(self):
        """Says goodbye, which ends its presence at once."""
        await self.socket.close()
        await self._reader

    async def drop(self):
        """Stops polling with no goodbye, which the server notices after ten seconds."""
        await self.socket.abort()
        await self._reader
