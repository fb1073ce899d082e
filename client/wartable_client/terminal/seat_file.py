"""The seats that this person has taken, so that they can be resumed.

It is SQLite because several terminals may write at once, and a lost write is a lost seat.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

FORMAT = 1
_SEATS_KEPT = 200
_CREATE = "CREATE TABLE IF NOT EXISTS seats (server TEXT, code TEXT, name TEXT, key TEXT UNIQUE)"


class SavedSeat(NamedTuple):
    server: str
    code: str
    name: str
    key: str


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
        newest = "SELECT rowid FROM seats ORDER BY rowid DESC LIMIT ?"
        self._run(f"DELETE FROM seats WHERE rowid NOT IN ({newest})", _SEATS_KEPT)

    def forget(self, key: str) -> None:
        self._run("DELETE FROM seats WHERE key = ?", key)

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
    if found < FORMAT:
        database.execute(_CREATE)
        database.execute(f"PRAGMA user_version = {FORMAT}")
