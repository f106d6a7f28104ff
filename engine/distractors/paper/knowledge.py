"""What the candidate set generator asks of a knowledge base."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol, TypeVar

from engine.language.english.lexicon import Pos

T = TypeVar("T")


class Concept(NamedTuple):
    """`text` gives the concept its topics. `typicality` is p(d|c) for each of its instances."""

    text: str
    typicality: Mapping[str, float]


class KnowledgeBase(Protocol):
    def priors(self, key: str, pos: Pos) -> dict[str, float]:
        """p(c|a) for the name of each concept in the key's concept set; empty if it is unknown."""

    def concept(self, name: str) -> Concept: ...


def shares(weights: Mapping[T, float]) -> dict[T, float]:
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items()}
