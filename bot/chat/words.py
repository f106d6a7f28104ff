"""The bot's words in the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_datetime
from babel.numbers import format_decimal
from markupsafe import Markup

from bot.catalogues import catalogue
from engine.sentences import translated

LANGUAGES = {"en": "English", "de": "Deutsch"}

_language = ContextVar("language", default="en")


def supported(code: str | None) -> str:
    """Our language for one of Telegram's tags, such as `de-AT`."""
    language = (code or "").partition("-")[0].lower()
    return language if language in LANGUAGES else "en"


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    token = _language.set(supported(code))
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    return _language.get()


def translate(text: str) -> str:
    """One of the engine's or the classroom's sentences."""
    return translated(text, catalogue(language()).gettext)


def plain(template: str, /, **values: object) -> str:
    """For buttons and toasts, which Telegram does not parse."""
    return catalogue(language()).gettext(template).format(**values)


def html(template: str, /, **values: object) -> Markup:
    """For messages. The values are escaped, so users' text stays text."""
    return Markup(catalogue(language()).gettext(template)).format(**values)


def counted(one: str, many: str, number: int) -> str:
    return catalogue(language()).ngettext(one, many, number).format(n=figure(number))


def figure(number: float) -> str:
    return format_decimal(number, "#,##0.##", locale=language())


def moment(time: datetime, zone: ZoneInfo) -> str:
    return format_datetime(time, plain("EEE d MMM, HH:mm"), tzinfo=zone, locale=language())


def learners(number: int) -> str:
    return counted("{n} learner", "{n} learners", number)


def shorten(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1] + "…"


def language_name(code: str | None) -> str:
    return str(Locale(language()).languages.get(code or "", code))
