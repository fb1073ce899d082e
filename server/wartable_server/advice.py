"""Log lines about a wrong set-up, which would otherwise repeat with every request."""

import logging
import time
from collections.abc import Callable

REPEAT_AFTER_S = 60


class Advice:
    """One kind of trouble, logged at most once a minute however often it is met."""

    def __init__(self, log: logging.Logger, now: Callable[[], float] = time.monotonic) -> None:
        self._log = log
        self._now = now
        self._quiet_until = float("-inf")

    def give(self, sentence: str, *values: object) -> None:
        """Takes what `Logger.warning` takes: one line that says what is wrong, and the cure."""
        now = self._now()
        if now >= self._quiet_until:
            self._quiet_until = now + REPEAT_AFTER_S
            self._log.warning(sentence, *values, stacklevel=2)
