"""A second implementation, which follows docs/rules.md and docs/fairness.md to the letter.

It imports nothing of ours, so where it agrees with the engine those pages are enough to write a
verifier from. It is slow and plain on purpose.
"""

import hashlib
import itertools
import json
import unicodedata
from fractions import Fraction

PACK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"] + ["X1", "X2"]


def sha256(data):
    return hashlib.sha256(data.encode() if isinstance(data, str) else data)


def shuffle(cards, seed, step, seat):
    def block(number):
        return sha256(seed + b"".join(n.to_bytes(4, "big") for n in (step, seat, number))).digest()

    dice = itertools.chain.from_iterable(map(block, itertools.count()))
    cards = sorted(cards, key=PACK.index)
    for n in range(len(cards), 1, -1):
        j = next(byte for byte in dice if byte < 256 - 256 % n) % n
        cards[n - 1], cards[j] = cards[j], cards[n - 1]
    return cards


def is_numbers(rules):
    return rules.get("pack") == "numbers"


def worth(rules, cards):
    order = "A23456789TX" if is_numbers(rules) else "23456789TJQKAX"
    low, *_, high = sorted(order.index(card[0]) + 1 for card in cards * 2)
    match rules.get("compare", "card"):
        case "card":
            return high
        case "sum":
            return low + high
        case "difference":
            return high - low
        case "product":
            return low * high
        case "fraction":
            return Fraction(low, high)
    digits = [card[0].replace("A", "1").replace("T", "0") for card in cards]
    return max(int("".join(each)) for each in itertools.permutations(digits))


def deal(rules, seats, seed):
    left_out = ("" if rules["jokers"] else "X") + ("JQK" if is_numbers(rules) else "")
    cards = shuffle([card for card in PACK if card[0] not in left_out], seed, 0, 0)
    while rules["deal"] == "even" and len(cards) % len(seats):
        cards.pop()
    decks = {seat: [] for seat in sorted(seats)}
    for seat, card in zip(itertools.cycle(decks), cards):
        decks[seat].append(card)
    return decks


class Table:
    def __init__(self, rules, decks, seed):
        self.rules, self.decks, self.seed = rules, decks, seed
        self.quick = rules["mode"] == "quick"
        self.up = {"card": 1, "hundreds": 3}.get(rules.get("compare", "card"), 2)
        self.won = {seat: [] for seat in decks}
        self.pot, self.lines, self.out_at, self.battles = [], [], {}, 0

    def held(self, seat):
        return len(self.decks[seat]) + len(self.won[seat])

    def playable(self, seat):
        return len(self.decks[seat]) if self.quick else self.held(seat)

    def standing(self):
        return [seat for seat in self.decks if self.playable(seat) >= self.up]

    def lay(self, seat):
        if not self.decks[seat]:
            self.decks[seat] = shuffle(self.won[seat], self.seed, len(self.lines) + 1, seat)
            self.won[seat] = []
        self.pot.append(self.decks[seat].pop(0))
        return self.pot[-1]

    def compare(self, seats, face_down):
        worths, shown = {}, []
        for seat in seats:
            laid = [self.lay(seat) for _ in range(min(face_down + self.up, self.playable(seat)))]
            down, up = laid[: -self.up], laid[-self.up :]
            worths[seat] = worth(self.rules, up)
            shown.append(f"{seat}:{'+'.join(up)}:{len(down)}")
        self.lines.append(" ".join(shown) + "\n")
        best = max(worths.values())
        if self.rules.get("lowest_wins"):
            best = min(worths.values())
        elif self.rules["twos_beat_aces"] and not is_numbers(self.rules):
            two, ace = worth(self.rules, ["2C"]), worth(self.rules, ["AC"])
            if best == ace and two in worths.values():
                best = two
        return [seat for seat in seats if worths[seat] == best]

    def battle(self):
        """Returns the seats that showed the best cards in its last step."""
        going_on = top = self.compare(self.standing(), 0)
        while len(going_on) > 1:
            lose = self.rules["short_war"] == "lose"
            counts = {seat: self.playable(seat) for seat in top}
            needed = self.up + (self.rules["face_down"] if lose else 0)
            going_on = [s for s in top if counts[s] >= needed]
            if lose and not going_on:
                going_on = [s for s in top if all(counts[s] > counts[t] for t in top if t != s)]
            for seat in set(top) - set(going_on) if lose else ():
                for _ in range(counts[seat]):
                    self.pot.append((self.decks[seat] or self.won[seat]).pop())
            if len(going_on) > 1:
                going_on = top = self.compare(going_on, self.rules["face_down"])
        for taker in going_on:
            if self.rules["won_cards"] == "under" and not self.quick:
                self.decks[taker] += self.picked_up(taker)
            else:
                self.won[taker] += self.pot
            self.pot = []
        self.battles += 1
        for seat in set(self.decks) - set(self.standing()):
            self.out_at.setdefault(seat, self.battles)
        return top

    def picked_up(self, taker):
        return shuffle(self.pot, self.seed, len(self.lines), taker)

    def play(self, stopped=None):
        while True:
            if stopped and stopped["battle"] == self.battles:
                return self.result(stopped["reason"])
            last_tie = self.battle()
            if len(self.standing()) < 2 and self.quick:
                return self.result("deck_played")
            if len(self.standing()) < 2:
                return self.result("last_standing", self.standing() or last_tie)
            if self.battles == self.rules["battle_limit"]:
                return self.result("battle_limit")

    def result(self, reason, winners=None):
        most = max(map(self.held, self.decks))
        winners = winners or [seat for seat in self.decks if self.held(seat) == most]
        scores = {
            seat: (self.held(seat), 0) if self.held(seat) else (0, self.out_at[seat])
            for seat in self.decks
            if seat not in winners
        }
        ladder = sorted(set(scores.values()), reverse=True)
        places = [winners] + [[s for s in scores if scores[s] == rung] for rung in ladder]
        return {"winners": winners, "reason": reason, "places": places}


def check(record):
    assert sha256(record["secret"]).hexdigest() == record["commitment"]
    seed = sha256("wartable:" + record["secret"] + ":" + record["salt"]).digest()
    seats = [player["seat"] for player in record["players"]]
    table = Table(record["rules"], deal(record["rules"], seats, seed), seed)
    assert table.play(record["stopped"]) == record["result"]
    assert (table.battles, len(table.lines)) == (record["battles"], record["steps"])
    assert sha256("".join(table.lines)).hexdigest() == record["digest"]
    rest = {name: value for name, value in record.items() if name != "checksum"}
    canonical = json.dumps(rest, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert sha256(unicodedata.normalize("NFC", canonical)).hexdigest() == record["checksum"]
