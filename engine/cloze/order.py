"""What a teacher asks of a quiz. The bot builds it, so this module loads nothing heavy."""

from dataclasses import dataclass
from enum import StrEnum


class Focus(StrEnum):
    VOCABULARY = "vocabulary"
    GRAMMAR = "grammar"  # Verb forms, prepositions and articles.
    TERMS = "terms"  # The special words of a subject text.


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Order:
    """With no `language`, it is detected. `targets`, or words in [brackets], are the gaps."""

    count: int = 10
    language: str | None = None
    focus: Focus = Focus.VOCABULARY
    level: Level = Level.MEDIUM
    typed: bool = False
    targets: tuple[str, ...] = ()
