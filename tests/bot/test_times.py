from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.classroom.times import daytime, read_time
from bot.classroom.zones import read_zone
from engine.errors import InputError
from engine.sentences import Sentence

BERLIN = ZoneInfo("Europe/Berlin")


def local(text):
    return datetime.fromisoformat(text).replace(tzinfo=BERLIN).astimezone(UTC)


WEDNESDAY = local("2027-01-06 10:00")
MEANINGS = {
    "01-06 10:30": "half an hour | in einer halben Stunde",
    "01-06 10:45": "45 min | in 45 Minuten",
    "01-06 11:30": "1h30 | 1h 30min | 1,5 Std.",
    "01-06 12:00": "in 2 hours | in zwei Stunden | noon | 12pm",
    "01-06 18:00": "6pm | 6 P.M. | 18.00 | um 18 | heute Abend | today 18:00",
    "01-06 20:00": "tonight at 8 | 8 Uhr abends | 8 in the evening",
    "01-06 23:59": "today | wed | tonight | midnight",
    "01-07 08:00": "morgen 8 | 8:00 | morgen früh | tomorrow at 8am",
    "01-07 23:59": "tomorrow | Morgen | Do",
    "01-08 12:00": "12:00 am Freitag | übermorgen mittag | the day after tomorrow at noon",
    "01-08 18:00": "fri 18:00 | Fr 18 Uhr | Fr. 18h | Freitagabend | 18:00 am Fr | due Friday, 6pm",
    "01-09 00:00": "fri 24:00 | sat 0:00 | sat 12am",
    "01-09 23:59": "in 3 days | in drei Tagen | Sonnabend",
    "01-11 08:00": "Montag morgen | monday morning",
    "01-11 23:59": "next monday | nächsten Montag | bis Mo",
    "01-12 23:59": "tuesday | tue | tues | Di.",
    "01-13 09:00": "wed 9:00",
    "01-13 23:59": "next wed | in a week | next week",
    "01-15 23:59": "friday next week | naechste Woche Freitag",
    "03-12 14:30": "12.3. 14:30 | 12.03 14.30 | 2027-03-12T14:30 | 12.3.2027, 14 Uhr 30",
    "03-12 23:59": "2027-03-12 | 12 March | March 12th, 2027 | 12. März | Fr, 12.03. | 12.3.27",
    "03-25 23:59": "25/03 | 3/25 | 03/25/2027 | 25.03",
}
REFUSALS = {
    "passed": "today 9:00 | 1.1. | 2026-12-01 | 0 min",
    "over a year": "2028-03-01 | 29.2. | in 60 weeks",
    "two ways": "03/04 | 3/4/2027 | 12.03",
    "afternoon": "fri 5 | morgen um 3 Uhr",
    "weekday": "mo 12.3.",
    "can’t read": " | soon | 45 | 31.2. | fri 25:00 | 18:60 | 2 hours ago | -2 hours | fri sat"
    " | last friday | fri 18-20 | fri 18:00 EST | 1.5 days",
}


def cases(table):
    return [(text, key) for key, texts in table.items() for text in texts.split(" | ")]


@pytest.mark.parametrize(("text", "meant"), cases(MEANINGS))
def test_times_are_read_as_teachers_type_them(text, meant):
    assert read_time(text, WEDNESDAY, BERLIN) == local(f"2027-{meant}")


@pytest.mark.parametrize(("text", "reason"), cases(REFUSALS))
def test_a_time_that_cannot_be_used_is_refused_with_the_reason(text, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        read_time(text, WEDNESDAY, BERLIN)
    assert isinstance(refusal.value.sentence, Sentence)


def test_work_opens_in_the_morning():
    assert read_time("tomorrow", WEDNESDAY, BERLIN, opening=True) == local("2027-01-07 07:00")


def test_tomorrow_is_the_class_zones_tomorrow():
    assert read_time("tomorrow", local("2027-01-07 00:30"), BERLIN) == local("2027-01-08 23:59")


def test_a_date_in_january_is_next_years_in_december():
    assert read_time("8.1.", local("2027-12-20 10:00"), BERLIN) == local("2028-01-08 23:59")


@pytest.mark.parametrize(
    ("now", "text", "utc"),
    [
        ("2027-03-27 12:00", "tomorrow 12:00", "2027-03-28 10:00"),
        ("2027-03-27 12:00", "in 24 hours", "2027-03-28 11:00"),
        ("2027-03-27 12:00", "tomorrow 02:30", "2027-03-28 01:30"),
        ("2027-10-30 12:00", "mon 8:00", "2027-11-01 07:00"),
        ("2027-10-31 02:15", "02:30", "2027-10-31 00:30"),
        ("2027-10-31 02:45", "02:30", "2027-10-31 01:30"),
    ],
)
def test_times_are_right_when_the_clocks_change(now, text, utc):
    assert read_time(text, local(now), BERLIN) == datetime.fromisoformat(f"{utc}Z")


moments = st.integers(0, 2 * 365 * 24 * 60).map(lambda n: WEDNESDAY + timedelta(minutes=n))
pieces = st.sampled_from(
    [*"0123456789 .:/-,٣²", "fri", "next ", "märz", "h", " uhr", "pm", "9999", " weeks", "2027"]
)


@settings(max_examples=500)
@given(st.lists(pieces, max_size=8).map("".join) | st.text(), moments)
def test_any_text_gives_a_coming_time_or_a_refusal(text, now):
    try:
        moment = read_time(text, now, BERLIN)
    except InputError:
        return
    assert moment.tzinfo is UTC
    assert now < moment <= now + timedelta(days=366)


@given(
    moments,
    st.integers(120, 360 * 24 * 60),
    st.sampled_from(["%a %d %b %H:%M", "%d.%m. %H:%M", "%Y-%m-%d %H:%M", "%B %d, %I:%M %p"]),
)
def test_a_time_written_out_is_read_back(now, minutes, layout):
    text = (now + timedelta(minutes=minutes)).astimezone(BERLIN).strftime(layout)
    try:
        assert read_time(text, now, BERLIN).astimezone(BERLIN).strftime(layout) == text
    except InputError:
        # Without its year, such a date is taken for last month's.
        assert minutes > 330 * 24 * 60


@pytest.mark.parametrize(
    ("text", "key"),
    cases(
        {
            "Europe/Berlin": "Europe/Berlin | berlin | Deutschland | MEZ",
            "America/New_York": "new york | america/new_york",
            "Europe/Vienna": "Wien | Österreich | austria",
            "America/Sao_Paulo": "São Paulo",
            "Etc/GMT-2": "UTC+2 | gmt +02:00",
            "Etc/GMT+5": "UTC−5",
            "UTC": "utc",
        }
    ),
)
def test_zones_are_found_by_name_place_or_offset(text, key):
    assert read_zone(text).key == key


@pytest.mark.parametrize("text", ["", "Atlantis", "UTC+15", "Europe", "../UTC", "west", "Brazil"])
def test_an_unknown_zone_is_refused(text):
    with pytest.raises(InputError, match="time zone"):
        read_zone(text)


@pytest.mark.parametrize(
    ("moment", "moved"),
    [
        ("03-28 08:00", "03-28 08:00"),
        ("03-28 20:00", "03-28 20:00"),
        ("03-28 20:01", "03-28 19:00"),
        ("03-28 07:59", "03-27 19:00"),
    ],
)
def test_a_moment_at_night_moves_to_the_evening_before(moment, moved):
    assert daytime(local(f"2027-{moment}"), BERLIN) == local(f"2027-{moved}")
