"""Every refusal: the message's form first, then who sent it, then the phase."""

import pytest

from tests.support.rooms import KEY, Rooms, assert_plays_on, catch_up, seats
from wartable_server.store.format import FORMAT

PHASES = ("lobby", "playing", "over")
HOST_REQUESTS = {
    "add_walter": {},
    "remove": {"seat": 7},
    "configure": {"rules": {"jokers": True}},
    "start": {},
    "finish": {},
}
PLAYER_REQUESTS = {
    "flip": {"step": 99},
    "auto": {"on": True},
    "cover": {"seat": 7},
    "emote": {"emote": "wave"},
    "answer_claim": {"seat": 1, "ticket": "0" * 16, "allow": True},
}
VIEWER_REQUESTS = {
    "leave": {},
    "history": {},
    "record": {},
    "claim": {"seat": 1, "name": "Someone", "key": KEY},
}
MALFORMED = [
    ("deal_me_aces", {}),
    ("FLIP", {"step": 1}),
    ("welcome", {}),
    ("create", {"name": "Someone"}),
    ("create", {"key": KEY}),
    ("create", {"name": 7, "key": KEY}),
    ("create", {"name": "Someone", "key": "k" * 15}),
    ("create", {"name": "Someone", "key": "k" * 129}),
    ("create", {"name": "Someone", "key": KEY, "rules": ["jokers"]}),
    ("join", {"name": "Someone", "key": KEY}),
    ("join", {"room": "BCDFGH", "name": "", "key": KEY}),
    ("resume", {"room": "BCDFGH"}),
    ("watch", {"room": 123456}),
    ("flip", {}),
    *[("flip", {"step": step}) for step in ("1", 1.0, True, None, [1])],
    ("auto", {}),
    ("auto", {"on": 1}),
    ("cover", {"seat": "1"}),
    ("remove", {"seat": True}),
    ("configure", {"settings": "locked"}),
    ("start", {"salt": "s" * 65}),
    ("start", {"salt": 5}),
    ("emote", {"emote": "taunt"}),
    ("record", {"game": "1"}),
    ("claim", {"seat": 1, "name": "Someone", "key": "short"}),
    ("answer_claim", {"seat": 1, "ticket": "0" * 16}),
]
BAD_OPTIONS = {
    "rules": [
        *[("jokres", True), ("pace_ms", 100), ("mode", "slow"), ("mode", None), ("mode", {})],
        *[("face_down", value) for value in (0, 4, True, 2.0, "2", None)],
        *[("won_cards", "top"), ("short_war", "win"), ("deal", ["all"]), ("jokers", 1)],
        *[("twos_beat_aces", "yes"), ("battle_limit", 0), ("time_limit", -1)],
        *[("lowest_wins", 1), ("compare", "quotient")],
    ],
    "settings": [
        *[("pace", 100), ("jokers", True), ("locked", 1), ("locked", None)],
        *[("pace_ms", value) for value in (-1, 10_001, 100.5, None, False)],
        *[("cover_after_s", value) for value in (0, 3601, True)],
    ],
}


class Cast:
    """One of each kind of sender, around one room."""

    def __init__(self, host, guest, spectator, outsider):
        self.host, self.guest, self.spectator, self.outsider = host, guest, spectator, outsider
        self.everyone = (host, guest, spectator, outsider)
        self.phase = host.room["phase"]


@pytest.fixture(params=PHASES)
async def cast(request, rooms):
    """Afterwards the room must be just as it was, and must play on."""
    host, guest = await rooms.lobby()
    if request.param != "lobby":
        await rooms.deal(host)
    if request.param == "over":
        await host.do("finish")
    await catch_up(host, guest)
    seq = host.seq
    cast = Cast(host, guest, await rooms.spectator(host), await rooms.connect("json"))
    yield cast
    latecomer = await rooms.spectator(host)
    assert (latecomer.seq, latecomer.room, latecomer.game) == (seq, host.room, host.game)
    for wire in cast.everyone:
        assert all(error["message"].endswith(".") for error in wire.of_type("error"))
    await assert_plays_on(host, guest)


async def test_a_malformed_request_is_that_whoever_sends_it(cast):
    for wire in cast.everyone:
        for kind, fields in MALFORMED:
            assert await wire.refused(kind, **fields) == "bad_message", (kind, fields)


async def test_a_bad_rule_or_setting_is_named_whoever_sends_it(cast):
    for wire in cast.everyone:
        for field, options in BAD_OPTIONS.items():
            for name, value in options:
                for kind in ("create", "configure"):
                    error = await wire.ask(kind, name="Someone", key=KEY, **{field: {name: value}})
                    assert error["code"] == "bad_rules", (kind, name, value)
                    assert name in error["message"]


async def test_a_mix_that_cannot_be_played_is_refused_with_what_it_needs(rooms):
    host, _ = await rooms.lobby()
    for wire, kind in ((await rooms.connect(), "create"), (host, "configure")):
        error = await wire.ask(kind, name="Someone", key=KEY, rules={"compare": "sum"})
        assert error["code"] == "bad_rules"
        assert "compare sum needs mode quick, pack numbers and jokers false" in error["message"]


async def test_half_a_good_configure_changes_nothing(cast):
    changes = {"settings": {"locked": True}, "rules": {"jokers": True, "face_down": 9}}
    assert await cast.host.refused("configure", **changes) == "bad_rules"
    if cast.phase == "playing":
        changes["rules"]["face_down"] = 1
        assert await cast.host.refused("configure", **changes) == "game_started"


async def test_who_sent_it_comes_before_the_phase(cast):
    for wire, requests, code in [
        (cast.outsider, VIEWER_REQUESTS | PLAYER_REQUESTS | HOST_REQUESTS, "not_seated"),
        (cast.spectator, PLAYER_REQUESTS | HOST_REQUESTS, "not_seated"),
        (cast.guest, HOST_REQUESTS, "not_host"),
    ]:
        for kind, fields in requests.items():
            assert await wire.refused(kind, **fields) == code, kind


async def test_requests_in_the_wrong_phase(cast):
    host = cast.host
    if cast.phase == "playing":
        for kind in ("add_walter", "configure", "start"):
            assert await host.refused(kind, **HOST_REQUESTS[kind]) == "game_started", kind
        for wire in (cast.outsider, cast.spectator):
            assert await wire.refused("join", room=host.code, name="A", key=KEY) == "game_started"
        assert await host.refused("flip", step=2) == "bad_step"
    else:
        for kind, fields in [("flip", {"step": 1}), ("cover", {"seat": 1}), ("finish", {})]:
            assert await host.refused(kind, **fields) == "not_playing", kind
    if cast.phase == "lobby":
        assert await cast.spectator.refused("history") == "not_playing"
    if cast.phase != "over":
        assert await cast.spectator.refused("record") == "no_record"
    for number in (-1, 0, 2):
        assert await cast.spectator.refused("record", game=number) == "no_record"


async def test_seats_that_a_request_cannot_apply_to(cast):
    for seat in (-1, 2, 8, 2**62):
        assert await cast.host.refused("remove", seat=seat) == "bad_seat"
        assert await cast.spectator.refused("claim", seat=seat, name="A", key=KEY) == "bad_seat"
        if cast.phase == "playing":
            assert await cast.guest.refused("cover", seat=seat) == "bad_seat"
    assert await cast.host.refused("remove", seat=0) == "bad_seat"


async def test_entering_a_room_from_within_one(cast, rooms):
    (stranger,) = await rooms.lobby(1)
    here, there = cast.host.code, stranger.code
    anywhere = [
        ("create", {"name": "A", "key": KEY}),
        ("watch", {"room": here}),
        ("watch", {"room": there}),
        ("join", {"room": there, "name": "A", "key": KEY}),
        ("resume", {"room": there, "key": stranger.key}),
    ]
    with_a_seat = [
        ("join", {"room": here, "name": "A", "key": KEY}),
        ("join", {"room": there, "name": "A", "key": cast.guest.key}),
        ("resume", {"room": here, "key": cast.host.key}),
        ("claim", {"seat": 0, "name": "A", "key": KEY}),
    ]
    for wire, requests in [(cast.spectator, anywhere), (cast.guest, anywhere + with_a_seat)]:
        for kind, fields in requests:
            assert await wire.refused(kind, **fields) == "already_in_room", (kind, fields)


async def test_resume_never_takes_a_new_seat(cast):
    for wire in (cast.outsider, cast.spectator):
        assert await wire.refused("resume", room=cast.host.code, key=KEY) == "seat_gone"


@pytest.mark.parametrize("code", ["ZZZZZZ", "AEIOUA", "BCD", "", "*", "{ZZZZZZ}", "BCDFG\0"])
async def test_no_such_room(rooms, code):
    wire = await rooms.connect()
    for kind in ("join", "resume", "watch"):
        assert await wire.refused(kind, room=code, name="A", key=KEY) == "no_such_room"
    await wire.create()


async def test_one_seat_is_too_few(rooms):
    (host,) = await rooms.lobby(1)
    assert await host.refused("start") == "too_few_players"
    await host.do("add_walter")
    await assert_plays_on(host)


async def test_a_ninth_seat_is_refused(rooms):
    host, guest = await rooms.lobby(walters=6)
    ninth = await rooms.connect()
    assert await host.refused("add_walter") == "room_full"
    assert await ninth.refused("join", room=host.code, name="A", key=KEY) == "room_full"
    await ninth.watch(host.code)
    await assert_plays_on(host, guest)


async def test_a_locked_room_lets_in_spectators_and_its_own(rooms):
    host, guest = await rooms.lobby()
    await host.do("configure", settings={"locked": True})
    newcomer = await rooms.spectator(host)
    assert await newcomer.refused("join", room=host.code, name="A", key=KEY) == "room_locked"
    await (await rooms.connect()).do("join", room=host.code, name="A", key=guest.key)
    await host.do("configure", settings={"locked": False})
    assert list(seats(await newcomer.join(host.code))) == [0, 1, 2]


async def test_a_room_of_a_newer_format_is_refused_and_left_alone(rooms, redis):
    (host,) = await rooms.lobby(1)
    stored = f"wartable:room:{{{host.code}}}"
    redis.client.hset(stored, mapping={"format": FORMAT + 1, "id": "newer.id"})
    before = redis.client.hgetall(stored)
    assert (await (await rooms.connect()).ask("watch", room=host.code))["reason"] == "room_too_new"
    assert (await host.ask("add_walter"))["reason"] == "room_too_new"
    assert redis.client.hgetall(stored) == before


async def test_without_redis_a_request_is_unavailable(own_redis, start_server, connect):
    host, guest = await Rooms(start_server(redis=own_redis), connect).game()
    own_redis.kill()
    assert await host.refused("flip", step=1) == "unavailable"
    await host.do("ping")
    own_redis.start()
    await host.until(lambda: len(host.of_type("welcome")) > 1)
    await assert_plays_on(host, guest)
