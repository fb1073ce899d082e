"""Tournaments on a real server, through raw clients."""

import asyncio

SHORT = {"battle_limit": 3}


def picture(wire):
    return wire.of_type("tournament")[-1]


def view(wire):
    return picture(wire)["tournament"]


def own_table(wire):
    you = picture(wire)["you"]
    return next((table for table in view(wire)["tables"] if you in table["players"]), None)


async def until_view(wire, condition):
    return await wire.until(lambda: condition(view(wire)))


class Cup:
    """An organiser and players, who are spread over the servers."""

    def __init__(self, connect, *servers):
        self.organiser = self.code = None
        self.players = []
        self._connect, self._servers = connect, servers
        self._dialled = 0

    async def dial(self):
        self._dialled += 1
        return await self._connect(self._servers[self._dialled % len(self._servers)])

    async def open(self, players, kind="rounds", **fields):
        self.organiser = await self.dial()
        fields = {"format": kind, "rules": SHORT} | fields
        await self.organiser.do("create_tournament", key=self.organiser.key, **fields)
        self.code = view(self.organiser)["code"]
        for _ in range(players):
            await self.join()
        return self

    async def join(self, **fields):
        wire = await self.dial()
        fields = {"name": f"Pupil {len(self.players) + 1}"} | fields
        await wire.do("join_tournament", tournament=self.code, key=wire.key, **fields)
        self.players.append(wire)
        return wire

    async def watch(self):
        wire = await self.dial()
        await wire.do("watch_tournament", tournament=self.code)
        return wire

    async def next_round(self):
        number = view(self.organiser)["round"] + 1
        await self.organiser.do("next_round", round=number, salt=f"salt {number}")
        for wire in self.players:
            await until_view(wire, lambda seen: seen["round"] == number)

    async def sit(self, player):
        return await (await self.dial()).resume(own_table(player)["room"], player.key)

    async def play_round(self, players=None):
        """Returns each player's connection to their table."""
        seats = [await self.sit(player) for player in players or self.players]
        await asyncio.gather(*map(play_out, seats))
        await until_view(self.organiser, lambda seen: seen["phase"] != "playing")
        return seats


async def play_out(wire):
    while not wire.game["result"]:
        if wire.seat in wire.game["waiting"]:
            await wire.do("flip", step=wire.game["step"], game=1)
        await wire.until(lambda: wire.game["result"] or wire.seat in wire.game["waiting"])
