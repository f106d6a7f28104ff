"""Times as teachers type them, in English or German.

dateparser guesses where this must not: it reads "Fr 18 Uhr" as the 18th and "12.3." as December.
Here every word has to be understood, and a text with two readings is refused.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.classroom.time_words import (
    DAYS_AHEAD,
    END_OF_DAY,
    FILLER,
    MONTH,
    MONTHS,
    PARTS_OF_DAY,
    UNITS,
    WEEKDAY,
    WEEKDAYS,
    rephrased,
)
from engine.errors import InputError
from engine.sentences import sentence

START_OF_DAY = timedelta(hours=7)
FURTHEST = timedelta(days=366)
# A date without a year that was this recent is a slip, not a wish for next year.
JUST_PAST = timedelta(days=31)
MAX_LETTERS = 100
_OTHER_READINGS = {
    r"(?<![\d.])(\d\d?)\.(\d\d)(?![\d.])": r"\1:\2",
    r"(?<![\d./-])(\d\d?)([/-])(\d\d?)(?![\d:.])": r"\3\2\1",
}

_UNREADABLE = sentence(
    "I can’t read that as a time. Try “fri 18:00”, “tomorrow”, “12 March” or “in 2 hours”."
)
_PAST = sentence("That time has passed. Please give a later one.")
_TOO_FAR = sentence("That is over a year away. Please give an earlier time.")
_WHICH_DAY = sentence("That can be read in two ways. Please write it like “3 April 14:30”.")
_WHICH_HOUR = sentence("Morning or afternoon? Please write it like “17:00”, “5pm” or “5am”.")
_OTHER_WEEKDAY = sentence("That date falls on another weekday. Please check it.")


class _Words:
    """A text from which each part is taken as it is understood."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(rf"(?<![a-z\d:])(?:{pattern})(?![a-z\d:])", self.rest)
        if found:
            self.rest = f"{self.rest[: found.start()]} , {self.rest[found.end() :]}"
        return found

    def finish(self) -> None:
        if not re.fullmatch(rf"(?:\b(?:{FILLER})\b|[\s,.!@])*", self.rest):
            raise InputError(_UNREADABLE)


def read_time(text: str, now: datetime, zone: ZoneInfo, *, opening: bool = False) -> datetime:
    """The coming moment that `text` names, in UTC. A day alone is 23:59; 07:00 if `opening`."""
    if len(text) > MAX_LETTERS:
        raise InputError(_UNREADABLE)
    text = rephrased(text)
    now = now.astimezone(UTC)
    span = _span(text)
    if span is None:
        moment = _only_reading(text, now.astimezone(zone), START_OF_DAY if opening else END_OF_DAY)
    else:
        moment = now + span
    if moment <= now:
        raise InputError(_PAST)
    if moment > now + FURTHEST:
        raise InputError(_TOO_FAR)
    return moment


def _span(text: str) -> timedelta | None:
    """Hours and minutes pass as on a stopwatch, whatever the clocks do."""
    words = _Words(re.sub(r"(?<=[a-z])(?=\d)", " ", text))
    spans = {
        length: float(found[1].replace(",", ".")) * length
        for unit, length in UNITS.items()
        if (found := words.take(rf"(\d{{1,4}}(?:[.,]\d+)?) ?(?:{unit})"))
    }
    timed = any(length < timedelta(days=1) for length in spans)
    if timed and re.fullmatch(r"(?:in|and|und|from now|[\s,.+])*", words.rest):
        return sum(spans.values(), timedelta())
    return None


def _only_reading(text: str, now: datetime, usual: timedelta) -> datetime:
    """Try "12.03" as a date and as a time, and "03/04" both ways round."""
    others = [
        text[: found.start()] + found.expand(other) + text[found.end() :]
        for pattern, other in _OTHER_READINGS.items()
        for found in re.finditer(pattern, text)
    ]
    moments, faults = set(), []
    for reading in [text, *others]:
        try:
            moments.add(_moment(_Words(reading), now, usual))
        except InputError as fault:
            faults.append(fault)
        except ValueError:  # No such day.
            faults.append(InputError(_UNREADABLE))
    if not moments:
        raise min(faults, key=lambda fault: fault.sentence is _UNREADABLE)
    if len(moments) > 1 or any(fault.sentence is _WHICH_HOUR for fault in faults):
        raise InputError(_WHICH_DAY)
    return moments.pop()


def _moment(words: _Words, now: datetime, usual: timedelta) -> datetime:
    today = now.date()
    days = _days(words, today)
    clock = _clock(words, after_day=bool(days))
    words.finish()
    if clock is None and not days:
        raise InputError(_UNREADABLE)
    moments = [
        (datetime.combine(day, time(), now.tzinfo) + (usual if clock is None else clock))
        .replace(fold=fold)
        .astimezone(UTC)
        for day in days or [today, today + timedelta(days=1)]
        for fold in (0, 1)
    ]
    return next((moment for moment in moments if moment > now.astimezone(UTC)), moments[0])


def _days(words: _Words, today: date) -> list[date]:
    """The days that may be meant, the nearer first."""
    day = _date(words, today) or _day_ahead(words, today)
    next_week = words.take("next (?:week|woche)") if day is None else None
    named = words.take(rf"(next )?({WEEKDAY})")
    if not named:
        return [today + timedelta(weeks=1)] if next_week else [day] if day else []
    ahead = WEEKDAYS[named[2]] - today.weekday()
    if day:
        if day.weekday() != WEEKDAYS[named[2]]:
            raise InputError(_OTHER_WEEKDAY)
        return [day]
    if next_week:
        return [today + timedelta(days=ahead + 7)]
    first = (ahead % 7 or 7) if named[1] else ahead % 7
    return [today + timedelta(days=first), today + timedelta(days=first + 7)]


def _day_ahead(words: _Words, today: date) -> date | None:
    if found := words.take("|".join(DAYS_AHEAD)):
        return today + timedelta(days=DAYS_AHEAD[found[0]])
    for unit, length in UNITS.items():
        if length.days and (
            found := words.take(rf"(?<![.,])(\d{{1,4}}) ?(?:{unit})(?: from now)?")
        ):
            return today + int(found[1]) * length
    return None


def _date(words: _Words, today: date) -> date | None:
    ordinal, long_year = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?:\.?,? (?P<year>20\d\d))?"
    found = (
        words.take(r"(?P<year>20\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)")
        or words.take(rf"(?<!\d\.){ordinal} ?(?:of )?(?P<month>{MONTH}){long_year}")
        or words.take(rf"(?P<month>{MONTH})\.? ?{ordinal}{long_year}")
        or words.take(r"(?P<day>\d\d?)\. (?P<month>\d\d?)\.(?: ?(?P<year>20\d\d))?")
        or words.take(r"(?P<day>\d\d?)([./-])(?P<month>\d\d?)(?:\2(?P<year>(?:20)?\d\d))?")
    )
    if not found:
        return None
    month, day = MONTHS.get(found["month"]) or int(found["month"]), int(found["day"])
    if found["year"]:
        return date(2000 + int(found["year"]) % 100, month, day)
    for year in range(today.year - 1, today.year + 5):
        with suppress(ValueError):
            if date(year, month, day) >= today - JUST_PAST:
                return date(year, month, day)
    raise InputError(_UNREADABLE)


def _clock(words: _Words, *, after_day: bool) -> timedelta | None:
    """The time of day, from midnight."""
    part = next((clock for names, clock in PARTS_OF_DAY.items() if words.take(names)), None)
    found = words.take(
        r"(at |um |bis |by )?(\d\d?)(?:(?:[:h]| uhr )(\d\d)(?::00)?)? ?(am|pm|uhr|h|o.?clock)?"
    )
    if not found:
        return part
    lead, digits, minutes, suffix = found.groups()
    hour, minute = int(digits), int(minutes or 0)
    marked = lead or minutes or suffix or part or after_day
    if not marked or minute > 59 or (hour, minute) > (24, 0) or (suffix == "am" and hour > 12):
        raise InputError(_UNREADABLE)
    if suffix in ("am", "pm"):
        hour = hour % 12 + 12 * (suffix == "pm")
    elif part == END_OF_DAY and hour <= 12:
        hour = hour % 12 + (12 if 6 <= hour < 12 else 24)
    elif part and part.seconds >= 12 * 3600 and hour < 11:
        hour += 12
    elif not part and len(digits) == 1 and 1 <= hour <= 6:
        raise InputError(_WHICH_HOUR)
    return timedelta(hours=hour, minutes=minute)


def daytime(moment: datetime, zone: ZoneInfo) -> datetime:
    """`moment` if it is between 08:00 and 20:00 in `zone`, or else the last 19:00 before it."""
    local = moment.astimezone(zone)
    if time(8) <= local.time() <= time(20):
        return moment
    day = local.date() - timedelta(days=local.hour < 8)
    return datetime.combine(day, time(19), zone).astimezone(UTC)
