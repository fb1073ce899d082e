"""The rules of War: pure functions from a game to the next game and its events."""

from wartable_engine.battle import step
from wartable_engine.dealing import deal
from wartable_engine.ending import stop
from wartable_engine.events import (
    Carried,
    Ended,
    Event,
    Forfeited,
    Out,
    Reshuffled,
    Revealed,
    Taken,
    War,
)
from wartable_engine.length import Length, typical_length
from wartable_engine.options import Option, RuleError
from wartable_engine.record import make_record
from wartable_engine.rules import MAX_SEATS, MIN_SEATS, RULE_OPTIONS, Rules
from wartable_engine.shuffle import commitment_of, seed_of
from wartable_engine.state import Game, Hand, Play, Result
from wartable_engine.verification import RecordError, Verification, verify_record

__all__ = [
    "MAX_SEATS",
    "MIN_SEATS",
    "RULE_OPTIONS",
    "Carried",
    "Ended",
    "Event",
    "Forfeited",
    "Game",
    "Hand",
    "Length",
    "Option",
    "Out",
    "Play",
    "RecordError",
    "Reshuffled",
    "Result",
    "Revealed",
    "RuleError",
    "Rules",
    "Taken",
    "Verification",
    "War",
    "commitment_of",
    "deal",
    "make_record",
    "seed_of",
    "step",
    "stop",
    "typical_length",
    "verify_record",
]
