"""The people of one room, who play game after game while guests come and go."""

import itertools
import random

from tests.chaos.person import Person


class Party:
    def __init__(self, dice):
        self.code = None
        self._numbers = itertools.count(1)
        self._last_game = None
        self.people = [
            Person(self, random.Random(dice.random())) for _ in range(dice.choice([1, 2, 2, 3, 4]))
        ]
        self.walters = dice.choice([1, 2] if len(self.people) == 1 else [0, 0, 1])
        rules = {
            "mode": dice.choice(["classic", "quick"]),
            "face_down": dice.choice([1, 3]),
            "jokers": dice.random() < 0.3,
            "battle_limit": dice.randint(3, 12),
            "time_limit": dice.choice([None, 8]),
        }
        settings = {"pace_ms": dice.choice([300, 700]), "cover_after_s": dice.choice([None, 2])}
        settings["first_to"] = dice.choice([None, None, 2])
        settings["next_game_s"] = dice.choice([None, 1, 2])
        self.house_rules = {"rules": rules, "settings": settings}

    def new_name(self):
        return f"Player {next(self._numbers)}"

    def wants_game_after(self, game):
        return self._last_game is None or (game["number"] if game else 0) < self._last_game

    def call_last_game(self, latest):
        """One more must be dealt and played out, after the latest that anyone has seen."""
        self._last_game = latest + 1

    @property
    def has_finished(self):
        games = [person.game for person in self.people]
        return all(game and game["result"] and not self.wants_game_after(game) for game in games)
