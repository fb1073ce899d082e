"""From a secret and a salt to every shuffle of a game, with SHA-256 alone.

Records of old games depend on every byte of this, as do other people's verifiers. It is
specified in docs/fairness.md.
"""

from hashlib import sha256
from struct import Struct

_STEP_SEAT_BLOCK = Struct(">III")


def commitment_of(secret: str) -> str:
    """What the server publishes before the deal, so that it cannot change its secret later."""
    return sha256(secret.encode()).hexdigest()


def seed_of(secret: str, salt: str) -> bytes:
    return sha256(f"wartable:{secret}:{salt}".encode()).digest()


def shuffled(cards: bytes, seed: bytes, step: int, seat: int) -> bytes:
    """Fisher-Yates. No seat shuffles twice in a step, so each shuffle has dice of its own."""
    # Starting from sorted cards, nothing depends on the order in which a pile was gathered.
    order = sorted(cards)
    unplaced, block = len(order), 0
    while unplaced > 1:
        for byte in _random_bytes(seed, step, seat, block):
            # The few highest bytes would favour the first places, so they are skipped.
            if byte < 256 - 256 % unplaced:
                picked = byte % unplaced
                unplaced -= 1
                order[unplaced], order[picked] = order[picked], order[unplaced]
                if unplaced == 1:
                    break
        block += 1
    return bytes(order)


def _random_bytes(seed: bytes, step: int, seat: int, block: int) -> bytes:
    return sha256(seed + _STEP_SEAT_BLOCK.pack(step, seat, block)).digest()
