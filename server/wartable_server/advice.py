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

    def give(self, sentence: str, *values: object) -> bool:
        """As `Logger.warning`, for a line that names the cure. Returns whether it was logged."""
        now = self._now()
        if now < self._quiet_until:
            return False
        self._quiet_until = now + REPEAT_AFTER_S
        self._log.warning(sentence, *values, stacklevel=2)
        return True
