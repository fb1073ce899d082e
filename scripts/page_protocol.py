"""Write the page's copy of the protocol: python -m scripts.page_protocol [--check]"""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import get_args

from msgspec import inspect

from wartable_engine import MAX_SEATS, MIN_SEATS, RULE_OPTIONS, Option
from wartable_engine.rules import NEEDS, NO_EFFECT_WITH
from wartable_protocol.events import AnyEvent
from wartable_protocol.messages import AnyMessage
from wartable_protocol.people import ADJECTIVES, FACES, WALTER_FACE
from wartable_protocol.presets import PRESETS
from wartable_protocol.requests import SAFE_TO_RESEND, AnyRequest
from wartable_protocol.settings import SETTING_OPTIONS

FOLDER = Path(__file__).parent.parent / "client/page/protocol"
HEAD = "// Written by scripts/page_protocol.py from the Python declarations. Do not edit.\n"
SHORTHANDS = """
export type Value = string | number | boolean | null;
export type Values = Record<string, Value>;
export type Choices = { rules?: Values; settings?: Values };
export type View = { room: Room; game: Game | null };
export type History = Omit<Extract<Message, { type: "history" }>, "type" | "step">;
export type Option = {
  name: string;
  kind: string;
  default: Value;
  choices: (string | number)[];
  minimum: number | null;
  maximum: number | null;
  optional: boolean;
};
"""
SCALARS = {
    inspect.AnyType: "any",
    inspect.BoolType: "boolean",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


class TypeScript:
    """Spells msgspec's types in TypeScript, and collects an interface for each untagged struct."""

    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}

    def spell(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.Metadata():
                return self.spell(kind.type)
            case inspect.UnionType():
                members = {getattr(member, "cls", None) for member in kind.types}
                if members == set(get_args(AnyEvent)):
                    return "GameEvent"
                return " | ".join(map(self.spell, kind.types))
            case inspect.LiteralType() if set(kind.values) == set(FACES):
                return "string"  # As in the views, from which the page takes them.
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.EnumType():
                return " | ".join(json.dumps(member.value) for member in kind.cls)
            case inspect.CollectionType():
                return f"Array<{self.spell(kind.item_type)}>"
            case inspect.DictType():
                return f"Record<string, {self.spell(kind.value_type)}>"
            case inspect.StructType() if kind.tag:
                return f"{{ {'; '.join([f'type: {json.dumps(kind.tag)}', *self.fields(kind)])} }}"
            case inspect.StructType():
                name = kind.cls.__name__.removesuffix("View")
                self.interfaces[name] = "".join(f"  {field};\n" for field in self.fields(kind))
                return name
        return SCALARS[type(kind)]

    def fields(self, struct: inspect.StructType) -> list[str]:
        omits_defaults = struct.cls.__struct_config__.omit_defaults
        return [
            f"{field.encode_name}{'?' * (omits_defaults and not field.required)}: "
            + self.spell(field.type)
            for field in struct.fields
        ]

    def union(self, name: str, union: object) -> str:
        members = (self.spell(inspect.type_info(member)) for member in get_args(union))
        return f"\nexport type {name} =" + "".join(f"\n  | {each}" for each in members) + ";\n"


def types() -> str:
    script = TypeScript()
    unions = {"GameEvent": AnyEvent, "Message": AnyMessage, "Request": AnyRequest}
    spelled = [script.union(name, union) for name, union in unions.items()]
    named = [f"\nexport interface {n} {{\n{body}}}\n" for n, body in script.interfaces.items()]
    return "".join([HEAD, *named, *spelled, SHORTHANDS])


def without_words(declaration: dict[str, object]) -> dict[str, object]:
    """The page has its own, in each language."""
    return {key: value for key, value in declaration.items() if key not in ("label", "description")}


def options(name: str, declared: tuple[Option, ...]) -> str:
    rows = "".join(f"  {json.dumps(without_words(asdict(option)))},\n" for option in declared)
    return f'\n/** @type {{import("./types.js").Option[]}} */\nexport const {name} = [\n{rows}];\n'


def declared() -> str:
    presets = "".join(
        f"  {p.name}: {json.dumps({'rules': p.rules, 'settings': p.settings, 'age': p.age})},\n"
        for p in PRESETS
    )
    return (
        f"{HEAD}\nexport const MIN_SEATS = {MIN_SEATS};\nexport const MAX_SEATS = {MAX_SEATS};\n"
        f"export const FACES = {json.dumps(FACES)};\n"
        f"export const WALTER_FACE = {json.dumps(WALTER_FACE)};\n"
        f"export const ADJECTIVES = {json.dumps(ADJECTIVES)};\n"
        "\n/** @type {Record<string, string[] | undefined>} */\n"
        f"export const SAFE_TO_RESEND = {json.dumps(SAFE_TO_RESEND)};\n"
        + options("RULE_OPTIONS", RULE_OPTIONS)
        + '\n/** @type {Record<string, import("./types.js").Values | undefined>} */\n'
        + f"export const NO_EFFECT_WITH = {json.dumps(NO_EFFECT_WITH)};\n"
        + '\n/** @type {Record<string, import("./types.js").Values>} */\n'
        + f"export const NEEDS = {json.dumps(NEEDS)};\n"
        + options("SETTING_OPTIONS", SETTING_OPTIONS)
        + f"\nexport const PRESETS = {{\n{presets}}};\n"
    )


def main() -> None:
    for path, text in {FOLDER / "types.d.ts": types(), FOLDER / "declared.js": declared()}.items():
        if "--check" not in sys.argv:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path.name} is stale. Run: make page")


if __name__ == "__main__":
    main()
