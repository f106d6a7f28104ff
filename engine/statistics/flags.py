"""Which wrong options a teacher should look at again."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

ENOUGH_ATTEMPTS = 20


class Flag(StrEnum):
    UNPICKED = "unpicked"
    STRONGEST = "strongest"


def unpicked(picks: int, shown: int) -> bool:
    return not picks and shown >= ENOUGH_ATTEMPTS


def strongest_picks(picks: Sequence[tuple[float, str]]) -> set[str]:
    """The responses that strong learners favour, from each learner's strength and response."""
    if len(picks) < ENOUGH_ATTEMPTS:
        return set()
    ranked = [response for _, response in sorted(picks)]
    third = len(ranked) // 3
    weak, strong = Counter(ranked[:third]), Counter(ranked[-third:])
    return {text for text, count in strong.items() if count >= third / 3 and count > weak[text]}
