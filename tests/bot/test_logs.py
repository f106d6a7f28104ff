"""Each fault happens in a process of its own, as logging is set up once for a process."""

import os
import subprocess
import sys
import textwrap

import pytest

TYPED, TOKEN = "my-own-words", "1234567:" + "Ab_-9" * 7
START = """
import asyncio, logging, os, threading, warnings
from bot.logs import start_logging
start_logging()
log = logging.getLogger("bot.test")
typed, token = os.environ["TYPED"], os.environ["TOKEN"]
"""
FAULTS = {
    "uncaught": ("int(typed)", "ValueError"),
    "in a thread": ("threading.Thread(target=int, args=[typed]).start()", "ValueError"),
    "as an argument": ("log.error('Failed: %s', KeyError(typed))", "Failed: KeyError"),
    "a warning": ("warnings.warn(typed)", "UserWarning at"),
    "a URL": ("log.info('%s', f'https://me:{typed}@host/bot{token}/getMe')", "@host/bot…/getMe"),
    "a cause in a group": (
        """
        try:
            try:
                {}[typed]
            except KeyError as error:
                raise ExceptionGroup(typed, [OSError(28, "No space", typed)]) from error
        except Exception:
            log.exception("Failed")
        """,
        "KeyError\nTraceback (most recent call last):\nOSError: No space\n",
    ),
    "a lost task": (
        """
        async def fail():
            raise ValueError(typed)
        async def main():
            asyncio.create_task(fail())
            await asyncio.sleep(0.01)
        asyncio.run(main())
        """,
        "in fail\nValueError",
    ),
    "a library with its own handler": (
        """
        library = logging.getLogger("library")
        library.propagate = False
        library.addHandler(logging.StreamHandler())
        library.warning(f"Cannot read {typed} from /bot{token}")
        """,
        "library at",
    ),
    "a refusal": (
        """
        from telegram.error import BadRequest
        log.warning("Refused: %s", BadRequest(f'Bad Request: unsupported tag "{typed}"'))
        """,
        "BadRequest: Unsupported tag",
    ),
    "a sentence": (
        """
        from engine.errors import InputError
        from engine.sentences import sentence
        raise InputError(sentence("No {word}.", word=typed))
        """,
        "InputError: No {word}.",
    ),
}
# PostgreSQL quotes the row in its own message, whatever SQLAlchemy hides.
REFUSED_ROW = """
from contextlib import aclosing
from sqlalchemy import text
from bot.store.database import Database
async def main():
    async with aclosing(Database(os.environ["URL"])) as database, database.write() as session:
        await session.execute(text("CREATE TABLE words (word TEXT UNIQUE)"))
        await session.execute(text("INSERT INTO words VALUES (:w), (:w)"), {"w": typed})
asyncio.run(main())
"""


def log_of(code, **variables):
    done = subprocess.run(
        [sys.executable, "-c", START + textwrap.dedent(code)],
        env=os.environ | {"TYPED": TYPED, "TOKEN": TOKEN, **variables},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert TYPED not in done.stderr
    assert TOKEN not in done.stderr
    return done.stderr


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_logged_without_its_values(fault):
    code, remains = FAULTS[fault]
    assert remains in log_of(code)


def test_a_warning_is_not_repeated_but_an_error_is():
    log = log_of("for _ in range(3): log.warning('Away'), log.warning('Full'), log.error('Lost')")
    assert [log.count(word) for word in ("Away", "Full", "Lost")] == [1, 1, 3]


def test_a_row_that_the_database_refuses_stays_out_of_the_log(database_url):
    is_sqlite = database_url.startswith("sqlite")
    cause = "UNIQUE constraint failed: words.word" if is_sqlite else "SQLSTATE 23505"
    assert f"IntegrityError: {cause}" in log_of(REFUSED_ROW, URL=database_url)
