"""Checks and saves the record of a finished game."""

import json
from pathlib import Path
from typing import Any

import wartable_client as sdk
from wartable_client.terminal import words
from wartable_client.terminal.seat_file import SeatFile
from wartable_client.terminal.upgrades import ask_patiently
from wartable_protocol.fields import tidy_code


async def check_record(table: sdk.Table, game: int, seat_file: SeatFile) -> str:
    """Returns what was proved, as a sentence. Raises MismatchError."""
    record = await _record(table, game)
    try:
        proof = table.verify(record, game)
    except sdk.MismatchError as error:
        raise sdk.MismatchError(f"The record of this game does not hold. {error}") from error
    # The file remembers the secrets that an earlier run was shown.
    if seat_file.note_revealed(record["commitment"], record["salt"]) or proof.secret_was_known:
        return (
            f"{words.WENT_BACK} This deal's secret had been revealed before, so it is not proved."
        )
    evidence = f"the steps seen ({proof.steps_seen} of {proof.steps})"
    if proof.own_salt:
        evidence = f"the commitment, your salt and {evidence}"
    elif proof.committed_first:
        evidence = f"the commitment and {evidence}"
    fits = f"The record fits {evidence}."
    return f"{words.WENT_BACK} {fits}" if proof.went_back else fits


async def save_record(table: sdk.Table, game: int, path: Path | None = None) -> str:
    """Returns where it went, as a sentence."""
    path = path or Path(f"wartable-{tidy_code(table.room.code)}-{game}.json")
    text = json.dumps(await _record(table, game), indent=2, ensure_ascii=False)
    try:
        path.write_text(text + "\n", encoding="utf-8")
    except OSError as error:
        raise sdk.WartableError(f"Could not write {path}: {error.strerror}.") from error
    return f"Saved the record as {path}."


async def _record(table: sdk.Table, game: int) -> dict[str, Any]:
    return await ask_patiently(table, lambda: table.record(game))
