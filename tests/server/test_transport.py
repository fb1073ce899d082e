"""Frames, encodings, ids and order."""

import json

import pytest

from tests.support.rooms import catch_up
from tests.support.wire import play_step

MSGPACK, JSON = "wartable.v1.msgpack", "wartable.v1.json"


def kinds(messages):
    return [message["type"] for message in messages]


@pytest.mark.parametrize(
    ("offered", "chosen", "encoding", "frame_type"),
    [
        ([MSGPACK], MSGPACK, "msgpack", bytes),
        ([JSON], JSON, "json", str),
        (None, None, "msgpack", bytes),
        (["wartable.v2.json", JSON], JSON, "json", str),
    ],
)
async def test_the_subprotocol_chooses_the_encoding(rooms, offered, chosen, encoding, frame_type):
    wire = await (await rooms.connect(encoding, subprotocols=offered)).create()
    assert wire.socket.subprotocol == chosen
    assert {type(frame) for frame in wire.frames} == {frame_type}


async def test_compression_is_declined(rooms):
    wire = await rooms.connect(compression="deflate")
    assert "Sec-WebSocket-Extensions" not in wire.socket.response.headers


async def test_both_encodings_carry_the_same_values(rooms):
    players = await rooms.lobby(name="Zoë 王 🃏", rules={"time_limit": 600})
    binary = await rooms.spectator(players[0])
    text = await (await rooms.connect("json")).watch(binary.code)
    await rooms.deal(*players)
    await play_step(*players)
    await players[0].do("finish")
    await catch_up(players[0], binary, text)
    for wire in (binary, text):
        await wire.do("history")
        await wire.do("record")
    for kind in ("welcome", "update", "history", "record"):
        assert text.of_type(kind) == binary.of_type(kind) != []


async def test_a_request_without_an_id_gets_no_ok_but_does_get_its_error(rooms):
    wire = await rooms.connect()
    await wire.send("ping")
    await wire.send("leave")
    await wire.do("ping")
    assert kinds(wire.messages) == ["pong", "error", "pong", "ok"]
    assert set(wire.messages[1]) == {"type", "code", "message", "reason"}


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
@pytest.mark.parametrize("request_id", [0, -1, 2**53])
async def test_any_integer_is_an_id(rooms, encoding, request_id):
    wire = await rooms.connect(encoding)
    for kind in ("ping", "leave", "no such type"):
        await wire.send(kind, id=request_id)
    await wire.until(lambda: len(wire.messages) == 4)
    assert [(m["type"], m.get("id")) for m in wire.messages[1:]] == [
        ("ok", request_id),
        ("error", request_id),
        ("error", request_id),
    ]


async def test_pipelined_requests_are_answered_in_order_each_after_its_effect(rooms):
    wire = await rooms.connect()
    script = [
        ("create", {"name": "Host", "key": wire.key}, ["welcome", "ok"]),
        ("start", {}, ["error"]),
        ("add_walter", {}, ["update", "ok"]),
        ("flip", {"step": "one"}, ["error"]),
        ("ping", {}, ["pong", "ok"]),
        ("start", {}, ["update", "ok"]),
        ("flip", {"step": 1}, ["update", "ok"]),
        ("flip", {"step": 1}, ["ok"]),
        ("history", {}, ["history", "ok"]),
        ("flip", {"step": 2}, ["update", "ok"]),
        ("leave", {}, ["left", "ok"]),
        ("flip", {"step": 3}, ["error"]),
    ]
    for number, (kind, fields, _) in enumerate(script):
        await wire.send(kind, id=100 + number, **fields)
    await wire.do("ping")
    heard = wire.messages[:-2]
    assert kinds(heard) == [kind for _, _, answers in script for kind in answers]
    assert [m["id"] - 100 for m in heard if "id" in m] == list(range(len(script)))
    assert not wire.gaps


async def test_a_long_pipeline_loses_nothing(rooms):
    (host,) = await rooms.lobby(1)
    paces = range(1000, 1700)
    for pace_ms in paces:
        await host.send("configure", id=pace_ms, settings={"pace_ms": pace_ms})
    await host.do("ping")
    assert [ok["id"] for ok in host.of_type("ok")[1:-1]] == list(paces)
    assert host.room["settings"]["pace_ms"] == paces[-1]
    assert not host.gaps


async def test_what_was_sent_before_closing_is_carried_out(rooms):
    host, guest = await rooms.game()
    await guest.send("flip", step=1)
    await guest.send("leave")
    await guest.socket.close()
    await host.until(lambda: host.room["seats"][1]["walter"] or host.room["seats"][1]["covered"])
    assert host.events("flipped") == [{"type": "flipped", "seat": 1}]


@pytest.mark.parametrize("encoding", ["msgpack", "json"])
async def test_unknown_fields_are_ignored(rooms, encoding):
    wire = await rooms.connect(encoding)
    await wire.create(colour="red", seat=5, later={"a": [1, None, 2.5]})
    assert wire.seat == 0


@pytest.mark.parametrize(
    ("encoding", "frame"),
    [("msgpack", json.dumps({"type": "ping"})), ("json", json.dumps({"type": "ping"}).encode())],
)
async def test_the_wrong_kind_of_frame_is_a_bad_message(rooms, encoding, frame):
    wire = await rooms.connect(encoding)
    await wire.socket.send(frame)
    await wire.do("ping")
    assert wire.messages[0]["code"] == "bad_message"
