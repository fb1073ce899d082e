"""The seats that this person has taken, so that they can be resumed.

It is SQLite because several terminals may write at once, and a lost write is a lost seat.
"""

import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

FORMAT = 1
_SEATS_KEPT = 200
_DEALS_KEPT = 1000
_TABLES = (
    "seats (server TEXT, code TEXT, name TEXT, key TEXT UNIQUE)",
    "visits (key TEXT UNIQUE, games INTEGER, devices TEXT)",
    "deals (commitment TEXT UNIQUE, salt TEXT)",
)


class SavedSeat(NamedTuple):
    server: str
    code: str
    name: str
    key: str


class Visit(NamedTuple):
    """How a table stood when a seat's person last saw it."""

    games: int  # How many had ended.
    devices: list[str]  # The id of every seat's every key.


def default_path() -> Path:
    chosen = os.environ.get("WARTABLE_SEATS")
    return Path(chosen) if chosen else platformdirs.user_state_path("wartable") / "seats.db"


class SeatFile:
    """A file that cannot be used is left as it is, with one warning: it never stops a game."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path = path
        self._warn = warn
        self._is_usable = True

    def seats(self) -> list[SavedSeat]:
        """The most recently used first."""
        rows = self._run("SELECT server, code, name, key FROM seats ORDER BY rowid DESC")
        return [SavedSeat(*row) for row in rows]

    def remember(self, seat: SavedSeat) -> None:
        self._run("REPLACE INTO seats VALUES (?, ?, ?, ?)", *seat)
        self._keep_newest("seats", _SEATS_KEPT)

    def forget(self, key: str) -> None:
        self._run("DELETE FROM seats WHERE key = ?", key)
        self._run("DELETE FROM visits WHERE key = ?", key)

    def last_visit(self, key: str) -> Visit | None:
        rows = self._run("SELECT games, devices FROM visits WHERE key = ?", key)
        return Visit(rows[0][0], json.loads(rows[0][1])) if rows else None

    def note_visit(self, key: str, visit: Visit) -> None:
        self._run(
            "REPLACE INTO visits VALUES (?, ?, ?)", key, visit.games, json.dumps(visit.devices)
        )
        self._keep_newest("visits", _SEATS_KEPT)

    def note_revealed(self, commitment: str, salt: str) -> bool:
        """Returns whether that commitment's secret had been revealed already, for another deal."""
        self._run("INSERT OR IGNORE INTO deals VALUES (?, ?)", commitment, salt)
        self._keep_newest("deals", _DEALS_KEPT)
        return bool(
            self._run("SELECT 1 FROM deals WHERE commitment = ? AND salt != ?", commitment, salt)
        )

    def _keep_newest(self, table: str, count: int) -> None:
        newest = f"SELECT rowid FROM {table} ORDER BY rowid DESC LIMIT ?"
        self._run(f"DELETE FROM {table} WHERE rowid NOT IN ({newest})", count)

    def _run(self, statement: str, *values: object) -> list[Any]:
        if not self._is_usable:
            return []
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(mode=0o600)  # Whoever can read a key can take its seat.
            with closing(sqlite3.connect(self._path, isolation_level=None)) as database:
                _prepare(database)
                return database.execute(statement, values).fetchall()
        except (OSError, sqlite3.Error) as error:
            self._is_usable = False
            self._warn(f"Seats will not be remembered, as {self._path} cannot be used: {error}.")
            return []


def _prepare(database: sqlite3.Connection) -> None:
    (found,) = database.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise sqlite3.NotSupportedError("a newer wartable wrote it")
    for table in _TABLES:
        database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
    if found < FORMAT:
        database.execute(f"PRAGMA user_version = {FORMAT}")
