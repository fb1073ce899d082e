"""A raw client whose every word, sent or heard, goes into a history."""

from tests.support.wire import Wire


class RecordedWire(Wire):
    line = None  # From `Histories.line`. To be set before anything is sent.

    async def send(self, kind, **fields):
        self.line.sent({"type": kind, **fields})
        await super().send(kind, **fields)

    def _note(self, message):
        self.line.heard(message)
        super()._note(message)
