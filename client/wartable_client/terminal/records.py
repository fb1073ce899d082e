"""Checks and saves the record of a finished game."""

import json
from pathlib import Path
from typing import Any

import wartable_client as sdk
from wartable_client.terminal.upgrades import ask_patiently
from wartable_protocol.fields import tidy_code


async def check_record(table: sdk.Table, game: int) -> str:
    """Returns what was proved, as a sentence. Raises MismatchError."""
    try:
        proof = table.verify(await _record(table, game), game)
    except sdk.MismatchError as error:
        raise sdk.MismatchError(f"The record of this game does not hold. {error}") from error
    evidence = f"the steps seen ({proof.steps_seen} of {proof.steps})"
    if proof.own_salt:
        evidence = f"the commitment, your salt and {evidence}"
    elif proof.committed_first:
        evidence = f"the commitment and {evidence}"
    return f"The record fits {evidence}."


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
