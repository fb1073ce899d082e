"""What can go wrong, sorted by what the caller can do about it."""

from wartable_protocol.errors import Reason


class WartableError(Exception):
    """The base of the SDK's errors. Its text is a sentence for a person."""


class RefusedError(WartableError):
    """The server said no, and nothing changed. `code` and, more exactly, `reason` say why."""

    def __init__(
        self,
        code: str,
        message: str,
        retry_after_ms: int | None = None,
        reason: str | None = None,
        ticket: str | None = None,
    ) -> None:
        super().__init__(code, message, retry_after_ms)
        self.code = code
        self.message = message
        self.retry_after_ms = retry_after_ms
        self.reason = reason or code  # A code with one cause is its own reason.
        self.ticket = ticket  # For the teacher's `let_in`, when a lesson is locked.

    def __str__(self) -> str:
        return self.message


def is_too_new(error: Exception) -> bool:
    """Whether a newer server has saved the room, so that the one which answered cannot open it."""
    return isinstance(error, RefusedError) and error.reason == Reason.ROOM_TOO_NEW.word


class UnreachableError(WartableError):
    """No wartable server answers at that address."""


class NotListeningError(UnreachableError):
    """The machine is there, and no program has that port."""


class SilentError(UnreachableError):
    """No reply came in time, as from a server that is frozen."""


class TurnedAwayError(UnreachableError):
    """Something is there, but it is full, or its proxy finds no server fit to play."""


class UnavailableError(WartableError):
    """No answer came, so the request may or may not have taken effect: the views will tell."""


class ClosedError(WartableError):
    """The table was closed, or is no longer in its room."""


class RewoundError(WartableError):
    """The server went back to an earlier copy of the room, in which this game was never dealt."""


class MismatchError(WartableError):
    """A record contradicts itself, or what this client saw."""
