"""Logs that say what failed and where, and hold neither the token nor what anyone wrote.

An exception's message can quote any value, and so can a library's log line. Both are taken out
as each record is made, so that the libraries' own handlers do not get them either.
"""

import linecache
import logging
import re
import sqlite3
import sys
import threading
import traceback
import warnings
from typing import Any

from engine.errors import ClozebotError

OURS = ("bot", "engine")
_SECRETS = re.compile(r"\d+(?::|%3A)[\w-]{30,}|(?<=://)[^/\s]+(?=@)")
# Telegram names the fault first. What follows a colon or a quotation mark can be from a message.
_TELEGRAMS_WORDS = re.compile(r"(?:Forbidden: |Conflict: )?[^:\"`]*")
# PostgreSQL quotes no row about connections, logins, a missing database, resources or shutdown.
_ABOUT_THE_SERVER = ("08", "28", "3D", "53", "55", "57")
REPEAT_AFTER_SECONDS = 60

log = logging.getLogger(__name__)


def _safe_words(error: BaseException) -> str:
    if isinstance(error, ClozebotError):
        return str(getattr(error.sentence, "template", error.sentence))
    if isinstance(error, OSError):
        return error.strerror or ""
    if isinstance(error, sqlite3.OperationalError | sqlite3.IntegrityError | ImportError):
        return str(error)  # These name columns or modules, never values.
    if state := getattr(error, "sqlstate", None):
        said = str(error).partition("\n")[0] if state.startswith(_ABOUT_THE_SERVER) else ""
        return f"SQLSTATE {state} {said}".rstrip()
    if getattr(error, "connection_invalidated", False):
        return "the connection to the database was lost"
    if isinstance(error, BaseExceptionGroup):
        return _named(error.exceptions[0])
    if type(error).__module__ == "telegram.error" and (words := _TELEGRAMS_WORDS.match(str(error))):
        return words[0]
    cause = getattr(error, "orig", None)  # SQLAlchemy wraps the driver's error.
    return _safe_words(cause) if isinstance(cause, BaseException) else ""


def _named(error: BaseException) -> str:
    return ": ".join(filter(None, (type(error).__name__, _safe_words(error))))


def _traced(error: BaseException | None, seen: set[int]) -> str:
    """The traceback of `error`, with those of its causes and members."""
    if error is None or id(error) in seen:
        return ""
    seen.add(id(error))
    cause = error.__cause__ if error.__suppress_context__ else error.__context__
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    earlier = "".join(_traced(each, seen) for each in (cause, *members))
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{earlier}\nTraceback (most recent call last):\n{frames}{_named(error)}"


def _place(file: str, line: int) -> str:
    """The line of code, which often holds the message without its values."""
    return f"{file}:{line}: {linecache.getline(file, line).strip()}"


def _discreet_record(*arguments: Any, **options: Any) -> logging.LogRecord:
    record = logging.LogRecord(*arguments, **options)
    if str(record.name).partition(".")[0] not in OURS:
        text = f"{record.name} at {_place(record.pathname, record.lineno)}"
    else:
        if isinstance(record.args, tuple):
            record.args = tuple(
                _named(each) if isinstance(each, BaseException) else each for each in record.args
            )
        text = record.getMessage()
    text += _traced(record.exc_info[1] if record.exc_info else None, set())
    record.msg, record.args, record.exc_info = _SECRETS.sub("…", text), (), None
    return record


class _Unrepeated(logging.Filter):
    """An outage would otherwise fill the log with the same few warnings."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        since = record.created - REPEAT_AFTER_SECONDS
        said_at = {text: at for text, at in self._said_at.items() if at > since}
        self._said_at = {record.msg: record.created} | said_at
        return record.msg not in said_at


def _log_uncaught(error: BaseException | None) -> None:
    log.critical("Nothing handled this fault", exc_info=error)


def _log_warning(_text: object, kind: type, file: str, line: int, *_: object) -> None:
    log.warning("%s at %s", kind.__name__, _place(file, line))


def start_logging() -> None:
    logging.setLogRecordFactory(_discreet_record)
    handler = logging.StreamHandler()
    handler.addFilter(_Unrepeated())
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    sys.excepthook = lambda _kind, error, _trace: _log_uncaught(error)
    threading.excepthook = lambda fault: _log_uncaught(fault.exc_value)
    sys.unraisablehook = lambda fault: _log_uncaught(fault.exc_value)
    warnings.showwarning = _log_warning  # type: ignore[assignment]
