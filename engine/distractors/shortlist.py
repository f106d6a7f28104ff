"""What a language hands to the gate: a gap's possible options, and what it knows of any word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from engine.distractors.features import Features
from engine.items import Gap
from engine.models.encoder import Floats

RIVALS = 40


@dataclass(frozen=True)
class Words:
    """A row for each word. A log-probability is NaN if the masked model cannot give it."""

    vectors: Floats
    zipf: np.ndarray
    blank: np.ndarray  # The log-probability in the blank,
    contrast: np.ndarray  # and in "KEY or ____".


class Shortlist(Protocol):
    """An option is written as learners see it. A word is an option without the key's article."""

    gap: Gap  # As the models see it: the key is a word, and its article is in the stem.

    def ranked(self) -> Iterator[tuple[str, float]]:
        """The options that obey the rules, best first, and how likely a teacher is to use each."""

    def shape(self, candidate: str) -> str | None:
        """The candidate as an option, or None if it breaks a rule."""

    def clashes(self, option: str, chosen: Sequence[str]) -> bool:
        """Whether `option` repeats a chosen one or, as the third, leaves the key standing out."""

    def word_of(self, option: str) -> str: ...

    def rivals(self) -> list[str]:
        """The masked model's likeliest words for the blank, other than the key."""

    def describe(self, words: Sequence[str]) -> Words: ...

    def topic(self) -> Floats:
        """The stem's vector."""

    def kinship(self, words: Sequence[str]) -> Features:
        """How a thesaurus relates each word to the key; empty if the language has none."""
