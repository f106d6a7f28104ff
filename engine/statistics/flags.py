"""Which wrong options a teacher should look at again."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from engine.statistics.measures import correlation

ENOUGH_ATTEMPTS = 20
STRONG_SHARE = 0.3
STRONG_PICKS = 4
STANDARD_ERRORS = 0.5


class Flag(StrEnum):
    UNPICKED = "unpicked"
    STRONGEST = "strongest"


def unpicked(picks: int, shown: int) -> bool:
    return not picks and shown >= ENOUGH_ATTEMPTS


def strongest_picks(picks: Sequence[tuple[float, str]]) -> set[str]:
    """The responses that strong learners favour, from each learner's strength and response.

    A merely tempting option draws strong learners too, but it draws the weak ones more.
    """
    if len(picks) < ENOUGH_ATTEMPTS:
        return set()
    cut = sorted(strength for strength, _ in picks)[-(len(picks) // 3)]
    strong = Counter(response for strength, response in picks if strength >= cut - 1e-9)
    enough = max(STRONG_PICKS, STRONG_SHARE * strong.total())
    return {
        text
        for text, count in strong.items()
        if count >= enough
        and (correlation([(strength, response == text) for strength, response in picks]) or 0)
        > STANDARD_ERRORS / math.sqrt(len(picks))
    }
