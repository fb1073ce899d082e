"""Checks all that clients saw of one tournament. Like histories.py, it knows only the protocol.

Give `heard` every message of every connection to the tournament or to one of its tables.
"""

from collections import Counter, defaultdict
from hashlib import sha256
from itertools import combinations, product

from tests.support.room_history import BROKEN, CHANGED, DOUBLED, LOST

ORGANISERS_OWN = {"keys": [], "removed": []}


class TournamentHistory:
    def __init__(self):
        self.pictures = {}  # By seq.
        self.reports = {}  # The latest `round_tables` of each round.
        self.may_have_flipped, self.have_flipped = set(), set()  # In person: (room, seat).
        self._findings = []
        self._last_seq = {}  # By connection.
        self._expected = {}  # By round: who had been seen to join before it was asked for.
        self._endings = {}  # By room: its last `game`, as heard at the table itself.
        self._rooms_at = defaultdict(set)  # By (round, table), as those rooms say.
        self._room_of = {}  # By connection.
        self._turned_away = []

    @property
    def latest(self):
        return self.pictures[max(self.pictures)] if self.pictures else None

    def asking_for_round(self, number):
        self._expected.setdefault(number, _ids(self.latest))

    def heard(self, connection, message):
        match message["type"]:
            case "tournament":
                seq, picture = message["seq"], message["tournament"] | ORGANISERS_OWN
                if seq < self._last_seq.get(connection, 0):
                    self._find(LOST, f"seq {seq} came after {self._last_seq[connection]}")
                self._last_seq[connection] = seq
                if self.pictures.setdefault(seq, picture) != picture:
                    self._find(CHANGED, f"seq {seq} was seen with two contents")
            case "round_tables":
                self.reports[message["round"]] = message
            case "welcome" | "update":
                if message["type"] == "welcome":
                    room = message["room"]
                    self._room_of[connection] = room["code"]
                    place = room["tournament"]
                    self._rooms_at[place["round"], place["table"]].add(room["code"])
                if (game := message.get("game")) and game["result"]:
                    self._endings[self._room_of[connection]] = game

    def turned_away(self, player, room, code):
        """A player's `resume` at the table that they were sent to has been refused."""
        self._turned_away.append((player, room, code))

    def unseen_endings(self):
        tables = [table for report in self.reports.values() for table in report["tables"]]
        return [t["room"] for t in tables if not (t["friendly"] or t["room"] in self._endings)]

    def audit(self):
        """Returns (kind, text) for each fault. Scores are checked once every round is reported."""
        pictures = [self.pictures[seq] for seq in sorted(self.pictures)]
        self._audit_tables(pictures)
        for player, room, code in self._turned_away:
            if code == "no_such_room" or player in _ids(self.latest):
                self._find(LOST, f"player {player} was sent to {room}, and got {code}")
        for place, rooms in self._rooms_at.items():
            if len(rooms) > 1:
                self._find(DOUBLED, f"(round, table) {place} was dealt in {sorted(rooms)}")
        if (
            pictures
            and pictures[-1]["phase"] == "over"
            and len(self.reports) == pictures[-1]["round"]
        ):
            self._audit_scores(pictures[-1])
        return list(dict.fromkeys(self._findings))

    def _audit_tables(self, pictures):
        seen, latest_round = {}, 0
        for picture in pictures:
            number, people = picture["round"], _ids(picture)
            if number < latest_round:
                self._find(LOST, f"round {number} came after {latest_round}")
            latest_round = number
            seats = Counter(p for table in picture["tables"] for p in table["players"])
            for player in [player for player, count in seats.items() if count > 1]:
                self._find(DOUBLED, f"player {player} is seated twice in round {number}")
            for player in sorted(self._expected.get(number, set()) & people - set(seats)):
                self._find(LOST, f"player {player} is left out of round {number}")
            for place, table in enumerate(picture["tables"], 1):
                before = _among(people, seen.get((number, place), table))
                seen[number, place] = table
                if (before["room"], before["players"]) != (table["room"], table["players"]):
                    self._find(CHANGED, f"round {number} had {before}, and then {table}")
                elif before["winners"] is not None and before != table:
                    self._find(LOST, f"the result {before} became {table}")

    def _audit_scores(self, final):
        people, wins, cards = _ids(final), Counter(), Counter()
        for number in range(1, final["round"] + 1):
            report = self.reports[number]
            if _hash(report["secret"]) != report["commitment"]:
                self._find(CHANGED, f"round {number}'s secret is not the one committed to")
            for place, table in enumerate(report["tables"], 1):
                if not table["friendly"]:
                    table = _among(people, table)
                    self._audit_result(table, report, place)
                    wins.update(table["winners"])
                    cards.update(dict(zip(table["players"], table["cards"], strict=True)))
        for player in final["players"]:
            told, due = (player["wins"], player["cards"]), (wins[player["id"]], cards[player["id"]])
            if told != due:
                kind = DOUBLED if told > due else LOST
                self._find(kind, f"{player['name']} has (wins, cards) {told}, but earned {due}")
        if final["format"] == "rounds":
            tables = [table for report in self.reports.values() for table in report["tables"]]
            ranked = people & {player for table in tables for player in table["players"]}
            best = max(((wins[player], cards[player]) for player in ranked), default=None)
            due = sorted(player for player in ranked if (wins[player], cards[player]) == best)
        else:
            due = [player["id"] for player in final["players"] if not player["out"]]
        if final["winners"] != due:
            self._find(BROKEN, f"the title went to {final['winners']}, not {due}")

    def _audit_result(self, table, report, place):
        game = self._endings.get(table["room"])
        if game is None:
            self._find(BROKEN, f"{table} has a result, but its game was not seen to end")
            return
        if (table["winners"], table["cards"]) not in self._fair_results(table, game):
            self._find(CHANGED, f"{table} is not how its game ended: {game}")
        dealt_from = _hash(f"{report['secret']}:{place}"), report["salt"]
        if (game["result"]["secret"], game["salt"]) != dealt_from:
            self._find(CHANGED, f"{table['room']} was not dealt from its round's secret and salt")

    def _fair_results(self, table, game):
        """Each (winners, cards) that the game allows. Only a flip in person earns anything."""
        held = {player["seat"]: player["deck"] + player["won"] for player in game["players"]}
        people = range(len(table["players"]) + table["gone"])
        places = [(table["room"], seat) for seat in people]
        doubts = [{p in self.have_flipped, p in self.may_have_flipped} for p in places]
        for flipped in product(*doubts):
            rivals = {seat for seat in held if seat not in people or flipped[seat]}
            best = next(filter(None, map(rivals.intersection, game["result"]["places"])), ())
            # Those who have gone are not listed, so the seats of the rest are known only by order.
            for seats in combinations(people, len(table["players"])):
                by_seat = zip(seats, table["players"], strict=True)
                winners = [player for seat, player in by_seat if seat in best]
                yield winners, [held[seat] * flipped[seat] for seat in seats]

    def _find(self, kind, text):
        self._findings.append((kind, text))


def _ids(picture):
    return {player["id"] for player in picture["players"]}


def _among(people, table):
    """The table as it is shown once only these people are left."""
    kept = [player in people for player in table["players"]]
    players = [player for player in table["players"] if player in people]
    left = {"players": players, "gone": table["gone"] + kept.count(False)}
    if table["winners"] is None:
        return table | left
    winners = [player for player in table["winners"] if player in people]
    cards = [held for held, is_kept in zip(table["cards"], kept, strict=True) if is_kept]
    return table | left | {"winners": winners, "cards": cards}


def _hash(text):
    return sha256(text.encode()).hexdigest()
