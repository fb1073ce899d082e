import json

import msgpack
import pytest

from wartable_client.sdk.codec import CODECS
from wartable_protocol import events, requests
from wartable_protocol.encoding import JSON, MSGPACK, BadMessageError
from wartable_protocol.messages import Error, Update

KEY = "k" * 16


@pytest.fixture(params=[MSGPACK, JSON], ids=["msgpack", "json"])
def encoding(request):
    return request.param


def codec_of(encoding):
    return CODECS["json" if encoding.is_text else "msgpack"]


def packed(encoding, value):
    return json.dumps(value).encode() if encoding.is_text else msgpack.packb(value)


def test_a_request_becomes_a_type_and_unknown_fields_are_ignored(encoding):
    payload = packed(encoding, {"type": "flip", "step": 3, "id": 7, "colour": ["red"]})
    assert encoding.decode_request(payload) == requests.Flip(step=3, id=7)


@pytest.mark.parametrize(
    "value",
    [
        {"type": "flip"},
        {"type": "flip", "step": True},
        {"type": "flip", "step": 1.0},
        {"type": "flip", "step": "1"},
        {"type": "flip", "step": float("nan")},
        {"type": "flip", "step": 2**63},
        {"type": "auto", "on": 1},
        {"type": "start", "salt": "s" * 65},
        {"type": "create", "name": "Ada", "key": "short"},
        {"type": "create", "name": "Ada", "key": KEY, "rules": []},
        {"type": "emote", "emote": "rude"},
        {"type": "shuffle"},
        {},
        ["flip", 1],
        None,
    ],
    ids=repr,
)
def test_a_request_of_the_wrong_form_is_refused(encoding, value):
    with pytest.raises(BadMessageError):
        encoding.decode_request(packed(encoding, value))


def test_a_refused_request_keeps_its_id(encoding):
    with pytest.raises(BadMessageError) as refusal:
        encoding.decode_request(packed(encoding, {"type": "flip", "step": "x", "id": 5}))
    assert refusal.value.id == 5
    assert "step" in refusal.value.message


@pytest.mark.parametrize(
    ("encoding", "payload"),
    [
        (JSON, b'{"type": "ping", "x": ' + b"[" * 4000),
        (JSON, b'{"type": "create", "key": "kkkkkkkkkkkkkkkk", "name": "\\ud800"}'),
        (JSON, b'{"type": "\xff"}'),
        (MSGPACK, b"\x82\xa4type\xa4ping\xa1x" + b"\x91" * 4000),
        (MSGPACK, b"\x83\xa4type\xa9configure\xa5rules\x81\xa1x\xdd\xff\xff\xff\xff"),
        (MSGPACK, b"\x81\xa4type\xa1\xff"),
        (MSGPACK, b""),
    ],
    ids=["deep", "surrogate", "not-utf8", "deep", "huge-array", "not-utf8", "empty"],
)
def test_a_hostile_payload_gets_an_error_that_can_itself_be_sent(encoding, payload):
    with pytest.raises(BadMessageError) as refusal:
        encoding.decode_request(payload)
    error = Error(refusal.value.code, refusal.value.message)
    assert codec_of(encoding).decode(encoding.encode(error)) == error


def test_a_client_skips_messages_and_events_that_it_does_not_know(encoding):
    update = {"type": "update", "seq": 4, "events": [{"type": "confetti"}, {"type": "carried"}]}
    assert codec_of(encoding).decode(packed(encoding, update)) == Update(4, [events.Carried()])
    assert codec_of(encoding).decode(packed(encoding, {"type": "weather"})) is None


def test_both_encodings_carry_the_same_values():
    update = Update(2, [events.Taken(1, ["2C", "AS"]), events.War([0, 3])])
    assert msgpack.unpackb(MSGPACK.encode(update)) == json.loads(JSON.encode(update))
