"""Keys, seeds and hidden cards have no path to a socket."""

import hashlib
from itertools import count, islice

import pytest

from tests.support.deals import ends_within, next_secret, steps_of
from tests.support.rooms import catch_up, goes_away, play_out
from tests.support.wire import play_step
from wartable_engine import Rules, deal, seed_of


def as_bytes(frame):
    return frame.encode() if isinstance(frame, str) else frame


def spellings(raw):
    return [raw, raw.hex().encode()]


async def test_no_frame_holds_a_key_or_the_secret_of_a_game_not_yet_over(rooms, redis):
    host, guest, away = await rooms.lobby(3, settings={"pace_ms": 0})
    spectator = await (await rooms.connect("json")).watch(host.code)
    secret = next_secret(redis.url, host.code)
    await rooms.deal(host, guest, away, suits=ends_within(80))
    await play_step(host, guest, away)
    await goes_away(away, seen_by=host)
    await spectator.do("claim", seat=2, name="Someone", key=spectator.key)
    latecomer = await rooms.second_line(guest)
    wires = (host, guest, away, spectator, latecomer)
    for wire in (host, spectator):
        for kind in ("history", "record", "create", "no such type"):
            await wire.ask(kind, name="A", key=wire.key)
    await host.do("cover", seat=2)
    await play_out(host, guest)
    await spectator.do("record")
    await catch_up(host, latecomer)

    keys = [wire.key.encode() for wire in wires]
    never = [
        *keys,
        *[each for key in keys for each in spellings(hashlib.sha256(key).digest())],
        *spellings(seed_of(secret, host.game["salt"])),
        *spellings(bytes.fromhex(next_secret(redis.url, host.code))),
    ]
    for wire in wires:
        is_over = False
        for frame, message in zip(wire.frames, wire.messages, strict=True):
            is_over |= any(event["type"] == "ended" for event in message.get("events", ()))
            hidden = never if is_over else [*never, *spellings(bytes.fromhex(secret))]
            assert not any(each in as_bytes(frame) for each in hidden), message
    assert host.game["result"]["secret"] == secret

    stored = b"".join(redis.client.hgetall(f"wartable:room:{{{host.code}}}").values())
    assert not any(key in stored or key.decode() in rooms.server.log for key in keys)


def twin_salts(secrets, steps, *, in_war):
    """A salt for each of two secrets, such that the first steps show the same cards."""
    found = ({}, {})
    for salt in (f"salt-{number:09}" for number in count()):
        for secret, by_events in zip(secrets, found, strict=True):
            played = list(islice(steps_of(deal(Rules(), (0, 1), seed_of(secret, salt))), steps))
            shown = tuple(events for _, events in played)
            if bool(played[-1][0].table) == in_war:
                by_events[shown] = salt
            if all(shown in each for each in found):
                return [each[shown] for each in found]
    return None


@pytest.mark.parametrize(("steps", "in_war"), [(2, False), (1, True)])
async def test_games_that_differ_only_in_hidden_cards_send_the_same_frames(
    rooms, redis, steps, in_war
):
    twins = [await rooms.lobby(), await rooms.lobby()]
    secrets = [next_secret(redis.url, host.code) for host, _ in twins]
    heard = []
    for (host, guest), salt in zip(twins, twin_salts(secrets, steps, in_war=in_war), strict=True):
        await host.do("start", salt=salt)
        await catch_up(host, guest)
        for _ in range(steps):
            await play_step(host, guest)
        await host.flip()
        await guest.do("history")
        spectator = await rooms.spectator(host)
        frames = [
            frame
            for wire in (host, guest, spectator)
            for frame, message in zip(wire.frames, wire.messages, strict=True)
            if message["type"] != "spectators"  # sent when a timer says
        ]
        key_ids = [key["id"] for seat in host.room["seats"] for key in seat["keys"]]
        for own in (host.code, salt, host.game["commitment"], host.room["commitment"], *key_ids):
            frames = [frame.replace(own.encode(), b"?" * len(own)) for frame in frames]
        heard.append(frames)
    assert heard[0] == heard[1]
