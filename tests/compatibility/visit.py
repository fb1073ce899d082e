"""Opens a sample over the wire and plays it on, taking a look at everything after each stage.

A release's looks are saved with the sample, and today's server must give the same. So a change to
what is done here needs the looks taken again: see make_samples.py. Each stage dials afresh and
ends with the game waiting for a person, so that the server may be restarted between any two.
"""

from math import ceil

from tests.support.rooms import catch_up
from tests.support.tournaments import picture, until_view, view

SALT = "the salt of the next deal"


def visit(sample, dial):
    """Yields the looks. `dial()` opens a raw connection."""
    return (_visit_tournament if sample["kind"] == "tournament" else _visit_room)(sample, dial)


async def _visit_room(sample, dial):
    room = _Room(sample["code"], sample["keys"], dial)
    watcher = await dial()
    if refusal := _refusal(await watcher.ask("watch", room=room.code)):
        yield {"watch": refusal, "keys": await room.enter()}
        return
    if "heartbeats" not in sample:  # Or the server that stored it is still running.
        await watcher.until(lambda: not any(seat["connected"] for seat in watcher.room["seats"]))
    opened = await _shown_to(watcher)
    await room.let_in(watcher.room["claims"])
    yield opened | {"commitment": watcher.room["commitment"], "keys": await room.enter()}
    if not sample["keys"]:  # It can only be watched.
        return

    await room.enter()
    await room.fill()
    if room.first.room["phase"] != "playing":
        await room.deal()
    is_first_deal = room.first.game["salt"] == SALT
    await room.play(steps=1)
    yield await room.look()

    await room.enter()
    await room.play()
    yield await room.look()

    if not is_first_deal:  # The secret of one more deal is stored, so that game is known too.
        await room.enter()
        await room.deal()
        await room.play()
        yield await room.look()
    await room.enter()
    yield await room.look()


class _Room:
    def __init__(self, code, keys, dial):
        self.code, self._keys, self._dial = code, dict(keys), dial
        self.players, self._reveals = {}, []

    @property
    def first(self):
        return next(iter(self.players.values()))

    async def enter(self):
        """Tries every key, and returns what each is good for."""
        self.players, found = {}, {}
        for name, key in self._keys.items():
            wire = await self._dial()
            peek = _refusal(await wire.ask("peek", room=self.code, key=key))
            resume = _refusal(await wire.ask("resume", room=self.code, key=key))
            found[name] = {
                "peek": peek or wire.of_type("peek")[-1]["face"],
                "resume": resume or wire.seat,
            }
            if peek == "seat_gone: kept_out":
                found[name]["join"] = await wire.refused("join", room=self.code, name=name, key=key)
            if not resume:
                self.players.setdefault(wire.seat, wire)
        if self.players:
            await catch_up(*self.players.values())
        return found

    async def let_in(self, claims):
        for claim in claims:
            player = await (await self._dial()).resume(self.code, next(iter(self._keys.values())))
            await player.do("answer_claim", seat=claim["seat"], ticket=claim["ticket"], allow=True)

    async def fill(self):
        while not self.players or len(self.first.room["seats"]) < 2:
            name = f"Newcomer {len(self.players)}"
            self._keys[name] = key = f"the key of {name}"
            await (await self._dial()).do("join", room=self.code, name=name, key=key)
            await self.enter()

    async def deal(self):
        await self.players[self.first.room["host"]].do("start", salt=SALT)
        await catch_up(*self.players.values())

    async def play(self, steps=1_000_000):
        wire = self.first
        last, heard = wire.game["step"] + steps, len(wire.events("revealed"))
        while not wire.game["result"] and not (wire.game["awaited"] and wire.game["step"] >= last):
            step = wire.game["step"]
            for seat in wire.game["awaited"]:
                await self.players[seat].do("flip", step=step)
            await wire.until(lambda step=step: wire.game["step"] > step or wire.game["result"])
        reveals = wire.events("revealed")[heard:]
        self._reveals = [" ".join(each["card"] for each in event["cards"]) for event in reveals]

    async def look(self):
        keys = await self.enter()
        shown = await _shown_to(self.first)
        return shown | {"keys": keys, "reveals": self._reveals, "commitment": None}


async def _shown_to(wire):
    """Less what differs from run to run: the next secret's commitment, and seconds on the clock."""
    room, game = _without(wire.room, "commitment"), wire.game
    if game and game["time_left_ms"]:
        game = _without(game, "time_left_ms") | {"minutes": ceil(game["time_left_ms"] / 60_000)}
    results = (await _answer(wire, "results"))["results"]
    shown = {"room": room, "game": game, "results": [each["game"] for each in results]}
    shown["history"] = game and _without(await _answer(wire, "history"), "type")
    for number in range(1, game["number"] + 1 if game else 0):
        shown[f"result {number}"] = next((each for each in results if each["game"] == number), None)
        refusal = _refusal(await wire.ask("record", game=number))
        shown[f"record {number}"] = refusal or wire.of_type("record")[-1]["record"]["checksum"]
    return shown


async def _visit_tournament(sample, dial):
    cup = _Tournament(sample, dial)
    watcher = await dial()
    if refusal := _refusal(await watcher.ask("watch_tournament", tournament=cup.code)):
        tables = [await (await dial()).ask("watch", room=code) for code in sample["hashes"]]
        yield {"watch": refusal, "tables": list(map(_refusal, tables)), "keys": await cup.enter()}
        return
    await until_view(watcher, lambda seen: not any(each["connected"] for each in seen["players"]))
    yield await cup.look() | {"commitment": view(watcher)["commitment"]}

    await cup.enter()
    if view(cup.organiser)["phase"] == "playing":
        await cup.play_round()
    yield await cup.look()

    await cup.enter()
    if view(cup.organiser)["phase"] != "over":  # The secret of one more round is stored.
        number = view(cup.organiser)["round"] + 1
        await cup.organiser.do("next_round", round=number, salt=SALT)
        await until_view(cup.organiser, lambda seen: seen["round"] == number)
        await cup.play_round()
    yield await cup.look()
    yield await cup.look()


class _Tournament:
    def __init__(self, sample, dial):
        self.code, self.organiser = sample["code"], None
        self._keys, self._stored, self._dial = sample["keys"], sample["hashes"], dial

    async def enter(self):
        """Tries every key, the organiser's last, and returns what each is good for."""
        found = {}
        for name, key in sorted(self._keys.items(), key=lambda each: each[0] == "organiser"):
            wire, fields = await self._dial(), {"tournament": self.code, "key": key}
            if refusal := _refusal(await wire.ask("resume_tournament", **fields)):
                found[name] = {"resume": refusal}
            else:
                found[name] = {part: picture(wire)[part] for part in ("you", "organiser")}
            if name == "removed":
                found[name]["join"] = await wire.refused("join_tournament", **fields)
            self.organiser = wire
        return found

    async def play_round(self):
        """Friendly tables go first, as no round waits for them."""
        tables = enumerate(view(self.organiser)["tables"])
        for place, table in sorted(tables, key=lambda each: not each[1]["friendly"]):
            if table["winners"] is None:
                room = _Room(table["room"], self._keys, self._dial)
                await room.enter()
                await room.play()
                await until_view(
                    self.organiser, lambda seen, n=place: seen["tables"][n]["winners"] is not None
                )
        await until_view(self.organiser, lambda seen: seen["phase"] != "playing")

    async def look(self):
        shown = {"keys": await self.enter(), "commitment": None}
        seen = view(self.organiser)
        shown["tournament"] = _without(seen, "commitment") | {"tables": self._known(seen["tables"])}
        for number in range(1, seen["round"] + 1):
            played = await _answer(self.organiser, "round_tables", round=number)
            shown[f"round {number}"] = played | {"tables": self._known(played["tables"])}
            for place, table in enumerate(played["tables"], 1):
                shown[f"round {number} table {place}"] = await self._table(table["room"])
        return shown

    async def _table(self, code):
        watcher = await self._dial()
        if refusal := _refusal(await watcher.ask("watch", room=code)):
            return refusal
        shown = await _shown_to(watcher)
        # Who is still connected to a table depends on whether the server was restarted.
        seats = [_without(seat, "connected") for seat in shown["room"]["seats"]]
        room = _without(shown["room"], "code", "rules", "settings") | {"seats": seats}
        return _without(shown, "history") | {"room": room}

    def _known(self, tables):
        """A table that is dealt after the sample was taken gets a code at random."""
        return [each if each["room"] in self._stored else _without(each, "room") for each in tables]


async def _answer(wire, kind, **fields):
    await wire.do(kind, **fields)
    return wire.of_type(kind)[-1]


def _refusal(answer):
    return f"{answer['code']}: {answer['reason']}" if answer["type"] == "error" else None


def _without(fields, *names):
    return {name: value for name, value in fields.items() if name not in names}
