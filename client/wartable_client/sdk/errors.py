"""What can go wrong, sorted by what the caller can do about it."""


class WartableError(Exception):
    """The base of the SDK's errors. Its text is a sentence for a person."""


class RefusedError(WartableError):
    """The server said no, and nothing changed. `code` is the protocol's name for why."""

    def __init__(self, code: str, message: str, retry_after_ms: int | None = None) -> None:
        super().__init__(code, message, retry_after_ms)
        self.code = code
        self.message = message
        self.retry_after_ms = retry_after_ms

    def __str__(self) -> str:
        return self.message


class UnreachableError(WartableError):
    """No wartable server answers at that address."""


class UnavailableError(WartableError):
    """No answer came, so the request may or may not have taken effect: the views will tell."""


class ClosedError(WartableError):
    """The table was closed, or is no longer in its room."""


class MismatchError(WartableError):
    """A record contradicts itself, or what this client saw."""
