"""Holds the tables of the reference pages to the code."""

import inspect
import json
from dataclasses import fields
from typing import get_args

import pytest
from msgspec import structs

import wartable_client
import wartable_engine
from tests.docs.pages import ROOT, quoted, table_under
from tests.support import launching
from wartable_client.cli.play import play
from wartable_client.sdk.options import OptionArguments, Options
from wartable_client.terminal.actions import KEYS
from wartable_protocol import tournament_views, views
from wartable_protocol.errors import ErrorCode, Reason
from wartable_protocol.events import AnyEvent
from wartable_protocol.messages import AnyMessage
from wartable_protocol.requests import EMOTES, AnyRequest
from wartable_protocol.settings import SETTING_OPTIONS
from wartable_server.cli import main as wartable_server
from wartable_server.config import Limits

PROTOCOL = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8").replace("\n", " ")


def first_column(page, heading, index=0):
    return quoted(*(row[0] for row in table_under(page, heading, index)))


@pytest.mark.parametrize(
    ("headings", "union"),
    [
        (["Requests", "Tournament requests", "Class requests"], AnyRequest),
        (["Messages", "Tournament messages"], AnyMessage),
        (["Events"], AnyEvent),
    ],
)
def test_every_type_is_documented_with_its_fields(headings, union):
    documented = {
        quoted(row[0])[0]: set(filter(None, row[1].replace("`", "").split(", ")))
        for heading in headings
        for row in table_under("protocol.md", heading)
    }
    assert documented == {
        kind.__struct_config__.tag: {
            field.name + ("" if field.required else "?")
            for field in structs.fields(kind)
            if (union, field.name) != (AnyRequest, "id")
        }
        for kind in get_args(union)
    }


def test_events_are_listed_in_their_order():
    tags = [kind.__struct_config__.tag for kind in get_args(AnyEvent)]
    assert first_column("protocol.md", "Events") == tags


def test_every_view_is_documented_with_its_fields():
    tabled = {views.RoomView: "The room", views.GameView: "The game"}
    for view in views.View.__subclasses__():
        if view in tabled:
            assert first_column("protocol.md", tabled[view]) == list(view.__struct_fields__)
        elif view.__module__ == views.__name__:
            assert f"{{{', '.join(view.__struct_fields__)}}}" in PROTOCOL


def test_every_view_of_a_tournament_is_documented_with_its_fields():
    tabled = {
        tournament_views.TournamentView: "The tournament",
        tournament_views.TournamentTable: "A table",
        tournament_views.TableFigures: "The overview",
    }
    for view, heading in tabled.items():
        assert sorted(first_column("protocol.md", heading)) == sorted(view.__struct_fields__)
    for view in views.View.__subclasses__():
        if view.__module__ == tournament_views.__name__ and view not in tabled:
            assert f"{{{', '.join(view.__struct_fields__)}}}" in PROTOCOL


def test_every_member_of_a_tournament_is_documented():
    members = [each for n in range(4) for each in first_column("sdk.md", "The tournament", n)]
    public = [name for name, _ in inspect.getmembers(wartable_client.Tournament) if name[0] != "_"]
    assert sorted(each.partition("(")[0] for each in members) == public


def test_every_error_setting_and_emote_is_documented():
    rows = table_under("protocol.md", "Errors") + table_under("protocol.md", "Tournament errors")
    documented = [(quoted(row[0])[0], reason) for row in rows for reason in quoted(row[1])]
    assert sorted(documented) == sorted((reason.code, reason.word) for reason in Reason)
    assert {code for code, _ in documented} == set(ErrorCode)
    settings = [quoted(*row[:2]) for row in table_under("protocol.md", "Settings")]
    assert settings == [[option.name, json.dumps(option.default)] for option in SETTING_OPTIONS]
    assert all(f"`{emote}`" in PROTOCOL for emote in EMOTES)


def test_the_http_answers_have_the_documented_fields(server):
    def get(path):
        return json.loads(launching.get(server.url + path))

    info = get("api/info")
    for answer in (info, info["rules"][0], info["presets"][0], get("api/length?players=2")):
        assert f"{{{', '.join(answer)}}}" in PROTOCOL


@pytest.mark.parametrize("package", [wartable_client, wartable_engine], ids=lambda p: p.__name__)
def test_the_listed_names_are_the_public_ones(package):
    listed = quoted(*(row[1] for row in table_under("sdk.md", package.__name__)))
    assert sorted(listed) == sorted(package.__all__)


def test_every_member_of_a_table_and_every_option_is_documented():
    listed = [each for n in range(5) for each in first_column("sdk.md", "The table", n)]
    listed += first_column("sdk.md", "A table and its people")
    members = {each.partition("(")[0] for each in listed}
    public = {name for name, _ in inspect.getmembers(wartable_client.Table) if name[0] != "_"}
    assert members == public
    options = [field.name for field in fields(Options)]
    assert first_column("sdk.md", "Entering a room", 1) == options
    assert list(OptionArguments.__annotations__) == options


def test_every_key_and_flag_of_the_terminal_is_documented():
    assert set(first_column("terminal.md", "Keys")) == {key.key for key in KEYS} | {"q"}
    rules = {option.name for option in wartable_engine.RULE_OPTIONS}
    flags = [each.opts[0] for each in play.params if each.name not in {"room", *rules}]
    assert sorted(first_column("terminal.md", "Flags")) == sorted(flags)


def test_every_flag_and_limit_of_the_server_is_documented():
    flags = {each.opts[0] for each in wartable_server.params} - {"--version"}
    assert {*first_column("hosting.md", "Flags"), *first_column("hosting.md", "Limits")} == flags
    assert [row[:2] for row in table_under("hosting.md", "Limits")] == [
        [f"`--{limit.name.replace('_', '-')}`", f"{limit.default:,}"] for limit in fields(Limits)
    ]
