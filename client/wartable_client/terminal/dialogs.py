"""Questions: one with a short list of answers, and one that takes a line of text."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static


class Question(ModalScreen[int | None]):
    """Gives the index of the answer, or None for Escape."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss", "Cancel")]

    def __init__(self, question: str, answers: Sequence[str]) -> None:
        super().__init__()
        self._question = question
        self._answers = answers

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_subtitle = "↑↓ choose · Enter confirm · Esc cancel"
            yield Static(Text(self._question, "bold"))
            yield OptionList(*map(Text, self._answers), compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class TextQuestion(ModalScreen[str | None]):
    """Gives the answer as `tidy` leaves it, or None for Escape. `tidy` may raise ValueError."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss", "Cancel")]

    def __init__(self, question: str, value: str, tidy: Callable[[str], str]) -> None:
        super().__init__()
        self._question = question
        self._value = value
        self._tidy = tidy

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_subtitle = "Enter confirm · Esc cancel"
            yield Static(Text(self._question, "bold"))
            yield Input(self._value, compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.dismiss(self._tidy(event.value))
        except ValueError as error:
            self.query_one(Static).update(Text(f"{error}.", "bold"))
