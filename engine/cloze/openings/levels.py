"""How well a word suits a level, by its Zipf frequency: 0 if it does, and less if not."""

from engine.cloze.order import Level

# The words that learners at each level are learning.
_BANDS = {Level.EASY: (4.6, 5.6), Level.MEDIUM: (3.4, 5.0), Level.HARD: (2.5, 4.3)}
_COMMONEST_TERM = {Level.EASY: 4.3, Level.MEDIUM: 3.8, Level.HARD: 3.4}
EVERYDAY_ZIPF = 5.0


def fit_as_a_word(frequency: float, level: Level) -> float:
    lowest, highest = _BANDS[level]
    return -2.5 * max(frequency - highest, 0) - 2.0 * max(lowest - frequency, 0)


def fit_as_a_term(frequency: float, level: Level) -> float:
    return -2.5 * max(frequency - _COMMONEST_TERM[level], 0)


def fit_as_a_form(frequency: float, level: Level) -> float:
    """The form is what is asked, so a word can be too rare but not too common."""
    return -max(_BANDS[level][0] - frequency, 0)
