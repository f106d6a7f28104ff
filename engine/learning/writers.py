"""The generators that a study can compare. The bot lists them too, so no model is imported."""

from engine.extras import is_installed
from engine.sentences import sentence

STUDY_PREFIX = "study:"
DEFAULT, SPELLING, RANDOM, AUTHOR = "default", "spelling", "random", "author"
# A button carries a choice of them as bits, so a new one goes last.
NAMES = {
    DEFAULT: "clozebot",
    SPELLING: sentence("Similar spelling"),
    RANDOM: sentence("Random candidate"),
    AUTHOR: sentence("Written by a teacher"),
    "listwise": "Ren & Zhu (DS)",
    "revup": "RevUP",
    "ed": "ED",
    "embsim+cf": "EmbSim+CF",
    "bert": "BERT",
    "lr+rf": "LR+RF",
    "lr+lm": "LR+LM",
}
BUILT_IN = (DEFAULT, SPELLING, RANDOM, AUTHOR)
# As in the paper's Table 5.
MOST_WRITERS = 7
MOST_QUESTIONS = 100


def available(language: str | None) -> list[str]:
    """The paper's need English, and the libraries of the `paper` extra."""
    return list(NAMES if language == "en" and is_installed("paper") else BUILT_IN)


def study_origin(writers: list[str]) -> str:
    """Generators that choose the same option share it."""
    return STUDY_PREFIX + ",".join(writers)


def study_writers(origin: str) -> list[str]:
    return origin.removeprefix(STUDY_PREFIX).split(",") if origin.startswith(STUDY_PREFIX) else []
