"""All that was seen of one room, and the checks that need all of it. See histories.py."""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

import wartable_engine as engine
from tests.support.score_history import audit_score, audit_totals

LOST, DOUBLED, CHANGED, BROKEN = "lost", "doubled", "changed", "broken"
MISCOUNTED = "miscounted"


class Picture(NamedTuple):
    seq: int
    room: dict
    game: dict | None

    @property
    def people(self):
        return {(s["seat"], s["name"]) for s in self.room["seats"] if not s["walter"]}

    @property
    def moment(self):
        """Never goes back."""
        game = self.game
        return (game["number"], game["step"], game["result"] is not None) if game else (0, 0, False)


class RoomHistory:
    def __init__(self):
        self.latest_seq = -1
        self.pictures = {}  # By seq. There are holes where nobody was listening.
        self.updates = {}
        self.result_lists = []  # Each `results`, after the seq that it came at.
        # What was asked for and not refused. No more than this can have happened.
        self._asked = Counter()
        self._keys_by_name = defaultdict(set)
        self._departures = Counter()  # By seat, with None for one that is not known.
        self._start_salts = []  # With "" for a `start` that had none.
        self._next_salts = []  # (commitment, salt)

    def allow(self, request, seat):
        self._asked[request["type"]] += 1
        match request["type"]:
            case "create" | "join" | "queue":
                self._keys_by_name[request["name"]].add(request["key"])
            case "start":
                self._start_salts.append(request.get("salt") or "")
            case "next_salt":
                self._next_salts.append((request.get("commitment"), request.get("salt")))
            case "leave":
                self._departures[seat] += 1
            case "profile" if "name" in request:  # The old name is seen to go.
                self._departures[request.get("seat", seat)] += 1
            case "remove":
                self._departures[request["seat"]] += 1

    def audit(self, secrets, tally):
        """Yields (kind, text) for each fault, and counts the moves and games that it checked."""
        pictures = [self.pictures[seq] for seq in sorted(self.pictures)]
        if pictures:
            yield from self._audit_seats(pictures, tally)
            yield from self._audit_deals(pictures, tally)
            yield from self._audit_flips(pictures, tally)
            yield from self._audit_cards(pictures, secrets, tally)
            for text in audit_score(pictures, self._asked["reset_score"], self.result_lists, tally):
                yield MISCOUNTED, text
            for text in audit_totals(pictures):
                yield MISCOUNTED, text

    def _audit_seats(self, pictures, tally):
        departures, walters = self._departures.copy(), set()
        for before, after in pairwise(pictures):
            if before.room is after.room:
                continue
            tally["moves"] += len(after.people - before.people)
            for seat, name in sorted(before.people - after.people):
                reason = seat if departures[seat] else None
                if departures[reason]:
                    departures[reason] -= 1
                else:
                    yield LOST, f"{name} was unseated by seq {after.seq}, and nobody asked for that"
            for name, seats in Counter(name for _, name in after.people).items():
                if seats > max(1, len(self._keys_by_name[name])):
                    yield DOUBLED, f"{name} has {seats} seats"
            for person, seats in Counter(seat["person"] for seat in after.room["seats"]).items():
                if person and seats > 1:
                    yield DOUBLED, f"person {person} has {seats} seats"
            if after.room["phase"] != "playing":  # During a game, Walter also stands in.
                taken = {seat["seat"] for seat in before.room["seats"]}
                new = [seat for seat in after.room["seats"] if seat["seat"] not in taken]
                walters |= {seat["person"] for seat in new if seat["walter"]}
        yield from self._audit_count("add_walter", len(walters))

    def _audit_deals(self, pictures, tally):
        """Each takes a `start`, or else the one salt that the room took for that very deal."""
        games = {p.game["number"]: p.game for p in pictures if p.game}
        taken = {}  # By commitment.
        for picture in pictures:
            commitment, salt = picture.room["commitment"], picture.room.get("next_salt")
            if salt and (commitment, salt) not in self._next_salts:
                yield CHANGED, f"the room holds {salt!r}, a salt that nobody gave for that deal"
            if taken.setdefault(commitment, salt) not in (None, salt):
                yield LOST, f"the salt {taken[commitment]!r} is gone at seq {picture.seq}"
            taken[commitment] = salt
        party_deals = 0
        for number, game in games.items():
            commitment, salt = game["commitment"], game["salt"]
            if (commitment, salt) in self._next_salts and taken.get(commitment) in (None, salt):
                party_deals += 1
            elif salt not in self._start_salts:
                yield CHANGED, f"game {number} has a salt that nobody gave, or that was not taken"
        tally["party_deals"] += party_deals
        # A game that nobody saw may have been a party's too.
        dealt, seen = pictures[-1].moment[0], [game["commitment"] for game in games.values()]
        spare = {commitment for commitment, _ in self._next_salts if commitment not in seen}
        party_deals += min(len(spare), dealt - len(games))
        yield from self._audit_count("start", dealt - party_deals)

    def _audit_count(self, kind, times):
        for nth in range(self._asked[kind], times):
            yield DOUBLED, f"{kind} happened {nth + 1} times, with {self._asked[kind]} asked"

    def _audit_flips(self, pictures, tally):
        for before, after in pairwise(pictures):
            if after.moment < before.moment:
                yield LOST, f"seq {after.seq} is at {after.moment}, after {before.moment}"
            elif after.game and after.moment == before.moment:
                for seat in sorted({*after.game["waiting"]} - {*before.game["waiting"]}):
                    yield LOST, f"seat {seat}'s flip at {after.moment} is gone at seq {after.seq}"
        announced = {}
        for seq, update in sorted(self.updates.items()):
            events = update["events"]
            for seat in [event["seat"] for event in events if event["type"] == "flipped"]:
                step = next((e for e in events if e["type"] == "revealed"), update["game"])["step"]
                flip = (update["game"]["number"], step, seat)
                if flip in announced:
                    yield DOUBLED, f"(game, step, seat) {flip} at seq {announced[flip]} and {seq}"
                announced[flip] = seq
        tally["moves"] += len(announced)

    def _audit_cards(self, pictures, secrets, tally):
        games = defaultdict(list)
        for picture in pictures:
            if picture.game:
                games[picture.game["number"]].append(picture)
        secrets = {engine.commitment_of(secret): secret for secret in secrets}
        for number, seen in games.items():
            first, last = seen[0], seen[-1].game
            promised = self.pictures.get(first.seq - 1, first)
            if promised is not first and promised.room["commitment"] != last["commitment"]:
                yield CHANGED, f"game {number} was not dealt from the promised secret"
            secret = last["result"]["secret"] if last["result"] else secrets.get(last["commitment"])
            # Once a game is over the room's rules may change, so those no longer say how it went.
            if secret and first.room["phase"] == "playing":
                tally["games"] += 1
                yield from self._replay(seen, secret)

    def _replay(self, seen, secret):
        dealt = seen[0].game
        if engine.commitment_of(secret) != dealt["commitment"]:
            yield CHANGED, f"the secret of game {dealt['number']} is not the one committed to"
        rules = engine.Rules().changed(seen[0].room["rules"])
        seats = [player["seat"] for player in dealt["players"]]
        game, events = engine.deal(rules, seats, engine.seed_of(secret, dealt["salt"])), ()
        # Steps are counted through a room's games, so find where in this one it was first seen.
        while not game.result and (game.battles, len(game.table)) < _progress(dealt):
            game, events = engine.step(game)
        steps_before = dealt["step"] - game.steps
        for picture in seen:
            while not game.result and steps_before + game.steps < picture.game["step"]:
                game, events = engine.step(game)
            heard = self.updates.get(picture.seq, {"events": ()})["events"]
            if not (_shows(picture.game, game) and _tells(heard, events)):
                yield CHANGED, f"seq {picture.seq} does not have the cards that the seed dictates"


def _progress(view):
    return view["battle"], len(view["table"])


def _shows(view, game):
    if view["result"] and not game.result:
        if game.table or view["result"]["reason"] not in ("time_limit", "stopped"):
            return False
        game, _ = engine.stop(game, view["result"]["reason"])
    return (
        [(p["seat"], p["deck"], p["won"]) for p in view["players"]]
        == [(hand.seat, len(hand.deck), len(hand.won)) for hand in game.hands]
        and (view["battle"], view["pot"]) == (game.battles, len(game.pot))
        and view["table"] == [play._asdict() for play in game.table]
        and (view["result"] and tuple(view["result"]["winners"]))
        == (game.result and game.result.winners)
    )


def _tells(heard, events):
    """Whether an update that reveals a step shows that step's cards."""
    revealed = [event["cards"] for event in heard if event["type"] == "revealed"]
    taken = [(event["seat"], tuple(event["cards"])) for event in heard if event["type"] == "taken"]
    return not revealed or (
        revealed
        == [[play._asdict() for play in e.cards] for e in events if isinstance(e, engine.Revealed)]
        and taken == [(e.seat, e.cards) for e in events if isinstance(e, engine.Taken)]
    )
