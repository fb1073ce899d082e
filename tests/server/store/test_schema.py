"""What is stored does not change shape by accident. `python -m` with this module saves it anew."""

from pathlib import Path

from msgspec import NODEFAULT, inspect

from wartable_server.document import Closed
from wartable_server.room.state import Deal, PastGame, Table
from wartable_server.store.format import FORMAT, Position
from wartable_server.tournament.state import Tournament

SAVED = Path(__file__).with_name("schema.txt")
STORED = (Table, Deal, Position, PastGame, Tournament, Closed)


def schema():
    """A line for each field, with its default, since a value that equals it is not stored."""
    records = {}

    def spelt(kind):
        if hasattr(kind, "fields"):
            is_array = isinstance(kind, inspect.NamedTupleType) or getattr(kind, "array_like", 0)
            name = f"{kind.cls.__module__.partition('.')[0]}.{kind.cls.__name__}"
            lines = [f"{name}, as {'an array' if is_array else 'a map'}"]
            for field in kind.fields:
                default = "" if field.default is NODEFAULT else f" = {field.default!r}"
                lines.append(f"    {field.encode_name}: {spelt(field.type)}{default}")
            records[name] = "\n".join(lines)
            return kind.cls.__name__
        if isinstance(kind, inspect.UnionType):
            return " | ".join(map(spelt, kind.types))
        if isinstance(kind, inspect.LiteralType):
            return " | ".join(map(repr, kind.values))
        if isinstance(kind, inspect.TupleType):
            return f"({', '.join(map(spelt, kind.item_types))})"
        if isinstance(kind, inspect.CollectionType):
            return f"[{spelt(kind.item_type)}]"
        return type(kind).__name__.removesuffix("Type").lower()

    for kind in inspect.multi_type_info(STORED):
        spelt(kind)
    return "\n\n".join([f"Format {FORMAT}", *(records[name] for name in sorted(records))]) + "\n"


def test_the_stored_fields_are_those_of_this_format():
    assert schema() == SAVED.read_text(encoding="utf-8"), (
        f"What is stored has changed. If format {FORMAT} has been released, this needs a new "
        "number in store/format.py, and store/old_formats.py must lift the old one. "
        "Then run: python -m tests.server.store.test_schema"
    )


if __name__ == "__main__":
    SAVED.write_text(schema(), encoding="utf-8")
