"""Log lines, as text or JSON, that no secret leaves by and no visitor's text can forge."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

from wartable_server.config import Plan
from wartable_server.redis_url import passwords_in

log = logging.getLogger(__name__)

_PASSWORD_IN_URL = re.compile(r"(?<=://)[^\s/:\[]*:\S*(?=@)|(?<=password=)[^\s&]+")
_HIDDEN = "***"


def configure(plan: Plan) -> None:
    handler = logging.StreamHandler()
    formatter = _JsonFormatter if plan.json_logs else _TextFormatter
    handler.setFormatter(formatter(plan.config.redis_url))
    level = logging.getLevelNamesMapping()[plan.log_level.upper()]
    # Libraries never go below warnings: at debug level websockets logs frames, keys and all.
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    logging.getLogger("wartable_server").setLevel(level)
    logging.captureWarnings(True)


def report_failure(plan: Plan, sentence: str) -> None:
    if plan.json_logs:
        log.error("%s", sentence)
    else:
        print("Error:", printable(sentence, plan.config.redis_url), file=sys.stderr)


def printable(text: str, redis_url: str = "") -> str:
    """The text without passwords, on one line, with nothing that a terminal would obey."""
    return escaped(_without_passwords(text, redis_url))


def escaped(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def _without_passwords(text: str, redis_url: str) -> str:
    text = _PASSWORD_IN_URL.sub(_HIDDEN, text)
    # A Redis that refuses a command may quote it, so look for the bare password too.
    for password in passwords_in(redis_url) if redis_url else ():
        text = re.sub(rf"(?<!\w){re.escape(password)}(?!\w)", _HIDDEN, text)
    return text


class _Formatter(logging.Formatter):
    def __init__(self, redis_url: str) -> None:
        super().__init__()
        self._redis_url = redis_url

    def _traceback(self, record: logging.LogRecord) -> str:
        return self.formatException(record.exc_info) if record.exc_info else ""


class _TextFormatter(_Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        lines = [f"{time} {record.levelname.lower():7} {record.getMessage()}"]
        # Indented, so that an exception's message cannot pass for a line of its own.
        lines += [f"    {line}" for line in self._traceback(record).splitlines()]
        return "\n".join(printable(line, self._redis_url) for line in lines)


class _JsonFormatter(_Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _without_passwords(record.getMessage(), self._redis_url),
        }
        if traceback := self._traceback(record):
            entry["traceback"] = _without_passwords(traceback, self._redis_url)
        return json.dumps(entry)
