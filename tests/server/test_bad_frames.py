"""100,000 generated bad frames: each gets its error, and no room changes."""

import json
import random

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from tests.support.rooms import KEY, assert_plays_on

FRAMES = 50_000  # in each encoding
BATCH = 500
# Well-formed requests, each with only fields that it needs.
PLAYER_REQUESTS = [
    {"type": "flip", "step": 1},
    {"type": "auto", "on": True},
    {"type": "cover", "seat": 1},
    {"type": "remove", "seat": 1},
    {"type": "add_walter"},
    {"type": "finish"},
    {"type": "emote", "emote": "wave"},
    {"type": "answer_claim", "seat": 1, "ticket": "0" * 16, "allow": True},
]
REQUESTS = [
    *PLAYER_REQUESTS,
    {"type": "leave"},
    {"type": "create", "name": "Someone", "key": KEY},
    {"type": "join", "room": "BCDFGH", "name": "Someone", "key": KEY},
    {"type": "resume", "room": "BCDFGH", "key": KEY},
    {"type": "watch", "room": "BCDFGH"},
    {"type": "claim", "seat": 1, "name": "Someone", "key": KEY},
]
OPTIONS = {"rules": ["mode", "face_down", "jokers", "typo"], "settings": ["pace_ms", "locked"]}
SCALARS = [None, True, 0, -1, 2**63 - 1, 2**64 - 1, 1.5, 1e308, float("nan"), "", "é\0", "x" * 300]
ONLY_IN = {
    "json": ["\ud800", 10**40, float("inf")],
    "msgpack": [b"\xff", msgpack.ExtType(5, b"ext"), msgpack.Timestamp(2**62), {1: 2}],
}


class BadFrames:
    """Each method makes a frame that is sure to be wrong, whoever sends it."""

    def __init__(self, encoding):
        self.random = random.Random(encoding)
        self.is_json = encoding == "json"
        self.encode = json.dumps if self.is_json else msgpack.packb
        self.scalars = SCALARS + ONLY_IN[encoding]

    def any(self):
        makers = [self.cut_short, self.trailed, self.not_a_map, self.unknown_type, self.lacking]
        makers += [self.wrongly_typed, self.wrongly_typed, self.bad_option, self.deeply_nested]
        return self.random.choice(makers)(dict(self.random.choice(REQUESTS)))

    def value(self, depth=0):
        shape = self.random.randrange(6 if depth < 3 else 4)
        if shape < 4:
            return self.random.choice(self.scalars)
        items = [self.value(depth + 1) for _ in range(self.random.randrange(3))]
        return items if shape == 4 else dict(zip(("step", "key"), items, strict=False))

    def value_other_than(self, *types):
        while type(value := self.value()) in types:
            pass
        return value

    def noise(self, length):
        raw = self.random.randbytes(length)
        return raw.decode("latin-1") if self.is_json else raw

    def cut_short(self, request):
        frame = self.encode(request)
        return frame[: self.random.randrange(len(frame))]

    def trailed(self, request):
        return self.encode(request) + self.encode(self.value())

    def not_a_map(self, request):
        return self.encode(self.random.choice([self.value_other_than(dict), [*request.values()]]))

    def unknown_type(self, request):
        return self.encode(request | {"type": self.value()})

    def lacking(self, request):
        del request[self.random.choice(list(request))]
        return self.encode(request)

    def wrongly_typed(self, request):
        field = self.random.choice([*request, "id"])
        fitting = (int, type(None)) if field == "id" else (type(request[field]),)
        return self.encode(request | {field: self.value_other_than(*fitting)})

    def bad_option(self, _):
        group = self.random.choice(list(OPTIONS))
        option = {self.random.choice(OPTIONS[group]): self.value_other_than(int, bool)}
        return self.encode({"type": "configure", group: option})

    def deeply_nested(self, _):
        field = self.random.choice(["rules", "settings", "id", "unknown"])
        head = self.encode({"type": "configure", field: {"mode": 0}})
        depth = self.random.choice([3, 30, 300, 3000])
        return head[:-3] + "[" * depth if self.is_json else head[:-1] + b"\x91" * depth

    def garbled(self):
        """May be well-formed by chance, so it is sure to be wrong only from a spectator."""
        frame = self.encode(self.random.choice(PLAYER_REQUESTS))
        at = self.random.randrange(len(frame))
        return frame[:at] + self.noise(self.random.randint(1, 8)) + frame[at + 1 :]


def framed(payload):
    frame = (
        Frame(Opcode.TEXT, payload.encode())
        if isinstance(payload, str)
        else Frame(Opcode.BINARY, payload)
    )
    return frame.serialize(mask=True)


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_bad_frames_cause_no_traceback_and_change_no_room(rooms, redis, encoding):
    host = await (await rooms.connect(encoding)).create()
    guest = await rooms.guest(host)
    await rooms.deal(host, guest)
    spectator = await (await rooms.connect(encoding)).watch(host.code)
    stored = f"wartable:room:{{{host.code}}}"
    before = (host.seq, redis.client.hmget(stored, "table", "play"))

    frames = BadFrames(encoding)
    senders = [(host, frames.any)] * 3 + [(spectator, frames.garbled)]
    for batch in range(FRAMES // BATCH):
        wire, make = senders[batch % len(senders)]
        wire.messages.clear()
        wire.frames.clear()
        wire.socket.transport.writelines(framed(make()) for _ in range(BATCH))
        await wire.do("ping")
        codes = [error["code"] for error in wire.of_type("error")]
        assert len(codes) == BATCH
        assert wire is spectator or set(codes) == {"bad_message", "bad_rules"}

    assert (guest.seq, redis.client.hmget(stored, "table", "play")) == before
    assert "Traceback" not in rooms.server.log
    await assert_plays_on(host, guest)
