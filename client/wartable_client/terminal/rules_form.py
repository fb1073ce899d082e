"""The form for house rules and settings, made from their declarations."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.events import DescendantFocus
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Label, Select, Static

import wartable_client as sdk
from wartable_client.terminal import words
from wartable_engine import RULE_OPTIONS, Option, RuleError
from wartable_engine.rules import NEEDS, needed_by
from wartable_protocol.settings import SETTING_OPTIONS

_OPTIONS = {option.name: option for option in (*RULE_OPTIONS, *SETTING_OPTIONS)}
_SET_BY_PRESETS = {option.name for option in RULE_OPTIONS}.union(
    *(preset.settings for preset in sdk.PRESETS)
)


class Changes(NamedTuple):
    rules: dict[str, Any]
    settings: dict[str, Any]


class RulesForm(ModalScreen[Changes | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss", "Cancel"),
        Binding("ctrl+s", "save", "Save", priority=True),
    ]
    AUTO_FOCUS = "Select, Input"

    def __init__(self, room: sdk.RoomView, *, is_owner: bool) -> None:
        super().__init__()
        self._settings = [o for o in SETTING_OPTIONS if is_owner or o.name != "given_names"]
        self._before = room.rules | room.settings
        # Rules cannot change during a game.
        self._rule_options = () if room.phase == "playing" else RULE_OPTIONS

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as dialog:
            dialog.border_title = "House rules" if self._rule_options else "Settings"
            dialog.border_subtitle = "Tab next · Enter open · Ctrl-S save · Esc cancel"
            if self._rule_options:
                presets = [(preset.label, preset.name) for preset in sdk.PRESETS]
                choice = Select(presets, prompt="Choose one", id="preset", compact=True)
                yield Horizontal(Label("Preset"), choice)
            for option in (*self._rule_options, *self._settings):
                unit = words.UNITS.get(option.name)
                label = Label(f"{option.label} ({unit})" if unit else option.label)
                yield Horizontal(label, _field(option, self._before[option.name]))
            save = Button("Save", variant="primary", compact=True)
            yield Horizontal(Static(id="hint", markup=False), save, id="foot")

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        if option := _OPTIONS.get(event.widget.id or ""):
            self._hint(option.description)

    @on(Select.Changed, "#preset")
    def fill_in(self, event: Select.Changed) -> None:
        if preset := next((each for each in sdk.PRESETS if each.name == event.value), None):
            chosen = {**preset.rules, **preset.settings}
            on_form = {option.name for option in (*self._rule_options, *self._settings)}
            for name in _SET_BY_PRESETS & on_form:
                field, value = self.query_one(f"#{name}"), chosen.get(name, _OPTIONS[name].default)
                if isinstance(field, Input):
                    field.value = _as_text(value)
                elif isinstance(field, Select):
                    field.value = value
            self._hint(preset.description)

    @on(Select.Changed)
    def keep_possible(self, event: Select.Changed) -> None:
        """Sets the rules that a choice needs, and holds them for as long as it is chosen."""
        if event.select.id not in NEEDS:
            return
        needed = needed_by({name: self._value_of(_OPTIONS[name]) for name in NEEDS})
        for name in {name for needs in NEEDS.values() for name in needs}:
            field = self.query_one(f"#{name}", Select)
            field.disabled = name in needed
            if name in needed:
                field.value = needed[name]

    @on(Button.Pressed)
    @on(Input.Submitted)
    def action_save(self) -> None:
        try:
            self.dismiss(Changes(self._changed(self._rule_options), self._changed(self._settings)))
        except RuleError as error:
            self._hint(str(error))

    def _changed(self, options: Sequence[Option]) -> dict[str, Any]:
        changes = {}
        for option in options:
            if (value := self._value_of(option)) != self._before[option.name]:
                try:
                    option.check(value)
                except RuleError:
                    raise RuleError(f"{option.label} must be {option.allowed}.") from None
                changes[option.name] = value
        return changes

    def _value_of(self, option: Option) -> object:
        if option.kind != "number":
            return self.query_one(f"#{option.name}", Select).value
        typed = self.query_one(f"#{option.name}", Input).value
        with suppress(ValueError):
            return int(typed)
        return typed or None

    def _hint(self, text: str) -> None:
        self.query_one("#hint", Static).update(text)


def _field(option: Option, value: object) -> Input | Select[object]:
    if option.kind == "number":
        empty = "none" if option.optional else ""
        return Input(_as_text(value), empty, type="integer", id=option.name, compact=True)
    choices: list[tuple[str, object]] = [(each.replace("_", " "), each) for each in option.choices]
    choices = choices or [("no", False), ("yes", True)]
    known = value if any(value == each for _, each in choices) else option.default
    return Select(choices, value=known, allow_blank=False, id=option.name, compact=True)


def _as_text(value: object) -> str:
    return str(value) if isinstance(value, int) else ""
