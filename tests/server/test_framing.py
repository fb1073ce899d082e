"""However TCP cuts a client's frames up, the server must read the same messages."""

import asyncio
import random

import msgpack
from websockets.frames import Frame, Opcode


def ping(request_id, padding=0):
    payload = msgpack.packb({"type": "ping", "id": request_id, "pad": "x" * padding})
    return Frame(Opcode.BINARY, payload).serialize(mask=True)


async def send_alone(wire, bystander, data):
    """The bystander's round trip ends after the server has read these bytes by themselves."""
    wire.socket.transport.write(data)
    await bystander.do("ping")


async def test_frames_cut_anywhere_are_all_answered(server, connect):
    wire, bystander = await connect(server), await connect(server)
    dice = random.Random(1)
    frames = [ping(n, dice.choice([0, 100, 106, 107, 300])) for n in range(1000, 1100)]
    for frame in frames:
        cut = dice.choice([0, 1, 2, 6, dice.randrange(len(frame))])
        await send_alone(wire, bystander, frame[:cut])
        await send_alone(wire, bystander, frame[cut:])
    await wire.until(lambda: len(wire.of_type("ok")) == len(frames))
    assert [ok["id"] for ok in wire.of_type("ok")] == list(range(1000, 1100))


async def test_the_inside_of_a_frame_is_never_taken_for_a_frame(server, connect):
    wire, bystander = await connect(server), await connect(server)
    inner = ping(666)
    payload = msgpack.packb({"type": "ping", "id": 1000, "pad": inner})
    no_mask = bytes(4)
    outer = bytes([0x82, 0x80 | len(payload)]) + no_mask + payload
    await send_alone(wire, bystander, outer.removesuffix(inner))
    await send_alone(wire, bystander, inner)
    await wire.until(lambda: wire.of_type("ok"))
    assert wire.of_type("ok") == [{"type": "ok", "id": 1000}]


async def test_a_message_may_come_in_fragments_and_a_websocket_ping_is_answered(server, connect):
    wire = await connect(server)
    payload = msgpack.packb({"type": "ping", "id": 1000})
    await wire.socket.send([bytes([byte]) for byte in payload])
    await asyncio.wait_for(await wire.socket.ping(), 30)
    await wire.until(lambda: wire.of_type("ok"))
    assert wire.of_type("ok") == [{"type": "ok", "id": 1000}]
