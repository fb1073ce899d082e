"""Drives the full-screen client as a person would: by its keys, and by what it shows."""

import asyncio
from contextlib import asynccontextmanager

from wartable_client.sdk.address import Address
from wartable_client.terminal.app import TableApp
from wartable_client.terminal.seat_file import SeatFile, default_path
from wartable_client.terminal.session import SessionOptions, open_session

PATIENCE_S = 30


class Terminal:
    def __init__(self, pilot, table):
        self.app = pilot.app
        self.press = pilot.press
        self.table = table

    @property
    def text(self):
        """What is on the screen. Textual has no public way to ask for that as text."""
        update = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in update)

    async def shows(self, *texts):
        for _ in range(PATIENCE_S * 50):
            if all(text in self.text for text in texts):
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{texts} never showed in\n{self.text}")

    async def choose(self, key, question, answer):
        """Opens a question, and takes the answer at that place in its list."""
        await self.press(key)
        await self.shows(question)
        await self.press(*["down"] * answer, "enter")


@asynccontextmanager
async def terminal(server, code=None, *, name="Ada", size=(80, 24), **flags):
    options = SessionOptions(Address.parse(server.url), code, name, **flags)
    async with (
        open_session(options, SeatFile(default_path(), warn=print), say=print) as session,
        TableApp(session).run_test(size=size) as pilot,
    ):
        yield Terminal(pilot, session.table)
