"""A raw client that records all it hears. It shares no code with the product."""

import asyncio
import itertools
import json
import secrets

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE_S = 30


class Wire:
    def __init__(self, socket, encoding):
        self.socket = socket
        self.encoding = encoding
        self.key = secrets.token_hex(16)
        self.frames = []
        self.messages = []
        self.seat = self.seq = self.room = self.game = None
        self.gaps = []  # updates whose seq did not follow the last
        self.is_closed = False
        self._ids = itertools.count(1)
        self._answers = {}
        self._heard = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, ws_url, encoding="msgpack", **options):
        options = {"subprotocols": [f"wartable.v1.{encoding}"], "ping_interval": None} | options
        return cls(await connect(ws_url, proxy=None, **options), encoding)

    @property
    def code(self):
        return self.room["code"]

    def of_type(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def events(self, kind=None):
        events = [event for update in self.of_type("update") for event in update["events"]]
        return [event for event in events if kind in (None, event["type"])]

    async def send(self, kind, **fields):
        encode = json.dumps if self.encoding == "json" else msgpack.packb
        await self.socket.send(encode({"type": kind, **fields}))

    async def ask(self, kind, **fields):
        """Sends a request with an id, and returns its `ok` or `error`."""
        request_id = next(self._ids)
        await self.send(kind, id=request_id, **fields)
        return await self.until(lambda: self._answers.pop(request_id, None))

    async def do(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "ok", answer

    async def refused(self, kind, **fields):
        """Returns the code of the error that this request must get."""
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    async def create(self, name="Host", **fields):
        await self.do("create", name=name, key=self.key, **fields)
        return self

    async def join(self, code, name="Guest"):
        await self.do("join", room=code, name=name, key=self.key)
        return self

    async def resume(self, code, key):
        self.key = key
        await self.do("resume", room=code, key=key)
        return self

    async def watch(self, code):
        await self.do("watch", room=code)
        return self

    async def flip(self):
        await self.do("flip", step=self.game["step"])

    async def until(self, condition, timeout_s=PATIENCE_S):
        """Waits until the condition gives something true, and returns that."""
        async with asyncio.timeout(timeout_s):
            while not (value := condition()):
                if self.is_closed:
                    raise ConnectionError(f"Closed with {self.socket.close_code} while waiting")
                self._heard.clear()
                await self._heard.wait()
        return value

    async def closed(self):
        """Waits for the server to close the socket, and returns the close code."""
        await self.until(lambda: self.is_closed)
        return self.socket.close_code

    async def drop(self):
        """Cuts the line with no goodbye."""
        self.socket.transport.abort()
        await self._reader

    async def _read(self):
        try:
            while True:
                frame = await self.socket.recv()
                self.frames.append(frame)
                self._note(json.loads(frame) if isinstance(frame, str) else msgpack.unpackb(frame))
                self._heard.set()
        except ConnectionClosed:
            pass
        finally:
            self.is_closed = True
            self._heard.set()

    def _note(self, message):
        self.messages.append(message)
        match message["type"]:
            case "welcome":
                self.seat, self.seq = message["seat"], message["seq"]
                self.room, self.game = message["room"], message["game"]
            case "update":
                if message["seq"] - 1 != self.seq:
                    self.gaps.append(message)
                self.seq = message["seq"]
                self.room = message.get("room", self.room)
                self.game = message.get("game", self.game)
            case "ok" | "error" if "id" in message:
                self._answers[message["id"]] = message


async def play_step(*players):
    """Has these players flip, and waits until each has seen the reveal."""
    step = max(player.game["step"] for player in players)
    for player in players:
        await player.do("flip", step=step)
    for player in players:
        await player.until(lambda player=player: player.game["step"] > step)
