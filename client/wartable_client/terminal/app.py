"""The full-screen table: follows a room, draws it, and turns keys into requests."""

import os
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Footer, RichLog, Static

import wartable_client as sdk
from wartable_client.terminal import rights, status, words
from wartable_client.terminal.actions import KEYS, Actions
from wartable_client.terminal.felt import draw_game
from wartable_client.terminal.lobby import draw_lobby
from wartable_client.terminal.narrator import Narrator
from wartable_client.terminal.party import give_salt
from wartable_client.terminal.records import check_record
from wartable_client.terminal.scene import Scene
from wartable_client.terminal.session import Session

_LOG_LINES = 500
_FRAME_S = 1 / 30
_COUNTDOWN_TICK_S = 0.2


class TableApp(App[str]):
    """Its result is a parting sentence, if the room is no longer ours."""

    CSS_PATH = "table.tcss"
    TITLE = "wartable"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, session: Session) -> None:
        # In its usual mode, Textual answers NO_COLOR with shades of grey. In this one, with none.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self._session = session

    def get_default_screen(self) -> Screen[None]:
        return TableScreen(self._session)


class TableScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(key.key, f"key({index})", key.label, show=key.is_in_footer)
            for index, key in enumerate(KEYS)
        ),
        Binding("q", "app.quit", "Quit"),
    ]
    AUTO_FOCUS = "#log"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._table = session.table
        self._actions = Actions(self.app, session)
        self._scene = Scene()
        self._offered: list[bool] = []
        self._is_draw_due = False

    def compose(self) -> ComposeResult:
        yield Static(id="heading", markup=False)
        yield Container(Static(id="board"), id="felt")
        yield Static(id="prompt", markup=False)
        yield RichLog(id="log", max_lines=_LOG_LINES, wrap=True, min_width=20)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        if self._session.why_watching:
            self._say(f"{self._session.why_watching} You are watching.")
        self.run_worker(self._follow())
        self.set_interval(_COUNTDOWN_TICK_S, self._count_down)
        self._attempt(self._session.begin)
        if self._session.place:
            self._attempt(self._actions.wait_for_seat)

    def on_resize(self) -> None:
        self._draw_soon()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "key", (int(index),):
                return bool(KEYS[index].is_offered(self._table))
        return True

    def action_key(self, index: int) -> None:
        self._attempt(partial(KEYS[index].act, self._actions))

    async def _follow(self) -> None:
        narrator = Narrator(self._table.room)
        concluded = None
        news = self._session.news
        async for notice in self._table:
            if isinstance(notice, sdk.Left):
                self.app.exit(
                    self._session.part(notice, is_signing_out=self._actions.is_signing_out)
                )
                return
            had_seen_a_game, self._scene = narrator.game is not None, self._scene.after(notice)
            for line in [*narrator.lines(notice), *news]:
                self._say(line)
            news = []
            self._session.note_visit()
            if narrator.game is None or not narrator.game.result:
                concluded = None  # After a restore, the same number may end a second time.
            if (game := narrator.game) and game.result and (game.number, game.salt) != concluded:
                concluded = game.number, game.salt
                self._attempt(
                    partial(check_record, self._table, game.number, self._session.seat_file)
                )
                if self._session.options.record_path:
                    self._attempt(self._actions.save)
                # Coming back to a party that ended long ago must not start it again.
                if had_seen_a_game:
                    self._attempt(partial(give_salt, self._table, game.number))
            self._draw_soon()

    def _attempt(self, action: Callable[[], Awaitable[str | None]]) -> None:
        """Runs it beside the screen, which must stay alive while a request waits out an outage."""

        async def run() -> None:
            try:
                if sentence := await action():
                    for line in sentence.split("\n"):
                        self._say(line)
            except sdk.ClosedError:
                pass  # The screen is closing.
            except sdk.WartableError as error:
                self._say(str(error))
                self.notify(words.printable(str(error)), severity="error", markup=False)

        self.run_worker(run())

    def _say(self, line: str) -> None:
        if self.app.is_running:  # On the way out, widgets go before workers and timers do.
            self.query_one(RichLog).write(Text(words.printable(line)))

    def _count_down(self) -> None:
        if self._scene.deals_at is not None:
            self._draw_soon()

    def _draw_soon(self) -> None:
        """However fast updates come, they share frames."""
        if not self._is_draw_due:
            self._is_draw_due = True
            self.set_timer(_FRAME_S, self._draw)

    def _draw(self) -> None:
        if not self.app.is_running:
            return
        self._is_draw_due = False
        heading = status.heading(self._table, self._scene)
        prompt = status.prompt(self._table, self._scene, self._actions.place)
        for name, line in (("#heading", heading), ("#prompt", prompt)):
            self.query_one(name, Static).update(line, layout=False)
        self._actions.caller_on_show = rights.caller(self._table)
        self.query_one("#board", Static).update(self._board())
        offered = [bool(key.is_offered(self._table)) for key in KEYS]
        if offered != self._offered:
            self._offered = offered
            self.refresh_bindings()

    def _board(self) -> RenderableType:
        width, height = self.query_one("#felt").size
        game = self._table.game
        if game is None or (game.result and not _is_same_company(self._table.room, game)):
            return draw_lobby(self._table, self._session.invite, width)
        return draw_game(self._table, game, self._scene, width, height)


def _is_same_company(room: sdk.RoomView, game: sdk.GameView) -> bool:
    """Once someone new sits down, the next game matters more than the last one's places."""
    dealt_in = {(player.seat, player.name) for player in game.players}
    return all((s.seat, s.name) in dealt_in for s in room.seats if s.connected or s.walter)
