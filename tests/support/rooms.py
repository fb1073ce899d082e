"""Rooms on a real server, brought to the state that a test starts from."""

from itertools import islice

from tests.support.deals import peaceful_for, salt_where, steps_of
from tests.support.wire import play_step

KEY = "a key that holds no seat"


class Rooms:
    def __init__(self, server, connect):
        self.server = server
        self._connect = connect

    async def connect(self, encoding="msgpack", **options):
        return await self._connect(self.server, encoding, **options)

    async def lobby(self, people=2, *, walters=0, **options):
        """The people of a new room, in the order of their seats."""
        host = await (await self.connect()).create(**options)
        guests = [await self.guest(host, f"Guest {seat}") for seat in range(1, people)]
        for _ in range(walters):
            await host.do("add_walter")
        await catch_up(host, *guests)
        return [host, *guests]

    async def game(self, people=2, *, suits=None, **options):
        players = await self.lobby(people, **options)
        await self.deal(*players, suits=suits)
        return players

    async def deal(self, host, *others, suits=None):
        """Starts a game that suits the test: by default, one that opens with no surprise."""
        await catch_up(host, *others)
        salt = salt_where(
            self.server.redis_url,
            host.code,
            suits or peaceful_for(5),
            seats=list(seats(host)),
            rules=host.room["rules"],
        )
        await host.do("start", salt=salt)
        await catch_up(host, *others)

    async def guest(self, of, name="Guest"):
        return await (await self.connect()).join(of.code, name)

    async def spectator(self, of):
        return await (await self.connect()).watch(of.code)

    async def second_line(self, player):
        """Another connection with this player's key."""
        return await (await self.connect()).resume(player.code, player.key)


def lasts(steps):
    """Suits a game that is still on after so many steps."""
    return lambda game: all(after.result is None for after, _ in islice(steps_of(game), steps))


def seats(wire):
    return {seat["seat"]: seat for seat in wire.room["seats"]}


async def catch_up(*wires):
    """Waits until each has heard all that any of them has."""
    seq = max(wire.seq for wire in wires)
    for wire in wires:
        await wire.until(lambda wire=wire: wire.seq >= seq)


async def goes_away(player, *, seen_by):
    await player.drop()
    await seen_by.until(lambda: not seats(seen_by)[player.seat]["connected"])


async def play_out(*players):
    """Puts them on Auto play, and waits for the end. The room needs a quick pace."""
    for player in players:
        await player.ask("auto", on=True)
    for player in players:
        await player.until(lambda player=player: player.game["result"])


async def assert_plays_on(host, *others):
    if host.room["phase"] != "playing":
        await host.do("start")
        await catch_up(host, *others)
    await play_step(host, *others)
    assert not any(player.gaps for player in (host, *others))
