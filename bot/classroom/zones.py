"""Time zones as teachers type them, in English or German."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.core import get_global

from bot.classroom.time_words import (
    LOCALES,
    plain,
)
from bot.classroom.times import MAX_LETTERS
from engine.errors import InputError
from engine.sentences import sentence

_NO_PLACE = re.compile("^Etc/|/(North|South|East|West|General)$")


_OTHER_NAMES = {
    "DE": ("CET", "CEST", "MEZ", "MESZ"),
    "GB": ("UK", "England", "Scotland", "Wales"),
    "US": ("US", "USA"),
}
_NO_ZONE = sentence(
    "I don’t know that time zone. Try your country, its capital, “Europe/Berlin” or “UTC+2”."
)


def read_zone(text: str) -> ZoneInfo:
    """A zone by its name, city or country, or a fixed offset, which ignores daylight saving."""
    name = plain(text[:MAX_LETTERS].replace("_", " ").replace("−", "-"))
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?00)?", name):
        # The zone database counts westwards.
        name = f"etc/gmt{-int(offset[1] + offset[2]):+}"
    keys = _zones().get(name, [])
    if len(keys) > 1:
        cities = ", ".join(key.rpartition("/")[2].replace("_", " ") for key in keys)
        raise InputError(
            sentence("That country has several time zones. Type yours: {cities}", cities=cities)
        )
    if not keys:
        raise InputError(_NO_ZONE)
    return ZoneInfo(keys[0])


@cache
def _zones() -> dict[str, list[str]]:
    keys = sorted(key for key in available_timezones() if "/" in key)
    names = {key.rsplit("/", 1)[1]: [key] for key in keys if not _NO_PLACE.search(key)}
    countries = {
        country: known
        for country, zones in get_global("territory_zones").items()
        if (known := [zone for zone in zones if zone in keys])
    } | {"DE": ["Europe/Berlin"]}  # The database gives Büsingen a zone of its own.
    for locale in LOCALES:
        names |= {locale.territories.get(code, code): zones for code, zones in countries.items()}
        names |= {
            zone["city"]: [key]
            for key, zone in locale.time_zones.items()
            if "city" in zone and key in keys
        }
    names |= {key: [key] for key in keys} | {"UTC": ["UTC"], "GMT": ["UTC"]}
    names |= {name: countries[code] for code, others in _OTHER_NAMES.items() for name in others}
    return {plain(name.replace("_", " ")): zones for name, zones in names.items()}
