"""The candidate set generator: equations 1 and 2."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from random import Random
from typing import Protocol

import numpy as np

from engine.distractors.paper.corpus import words
from engine.distractors.paper.knowledge import KnowledgeBase, shares
from engine.distractors.paper.topics import Topics
from engine.distractors.paper.vectors import WordVectors
from engine.distractors.paper.wordnet_base import letter
from engine.distractors.screen.rules import are_variants
from engine.distractors.screen.shapes import KeyShape
from engine.items import Gap
from engine.language.english.lexicon import Pos, zipf
from engine.language.wordnet import wordnet
from engine.models.encoder import Floats

CACHED_CONCEPTS = 20_000


class CandidateSource(Protocol):
    def best_first(self, gap: Gap) -> Iterable[str]:
        """Candidates in their dictionary form."""

    def to_learn_from(self, gap: Gap, gold: Sequence[str]) -> Iterable[str]:
        """The candidates among which a ranker learns to find the author's."""


class CandidateSetGenerator:
    def __init__(self, knowledge: KnowledgeBase, topics: Topics) -> None:
        self._knowledge = knowledge
        self._topics = topics
        self._concept = lru_cache(CACHED_CONCEPTS)(self._look_up)

    def _look_up(self, name: str) -> tuple[Floats, Mapping[str, float]]:
        concept = self._knowledge.concept(name)
        return self._topics.of(concept.text), concept.typicality

    def concepts(self, gap: Gap) -> dict[str, float]:
        """Equation 1: p(c|a,q) ∝ p(c|a) Σₖ π⁽ᵏ⁾ γ⁽ᵏ⁾."""
        sentence = self._topics.of(gap.filled(gap.key))
        priors = self._knowledge.priors(gap.key, part_of_speech(gap))
        return shares({c: p * float(sentence @ self._concept(c)[0]) for c, p in priors.items()})

    def probabilities(self, gap: Gap) -> dict[str, float]:
        """Equation 2: p(d|a,q) ∝ Σ p(d|c) p(c|a,q), over the concepts c."""
        weights: dict[str, float] = defaultdict(float)
        for concept, posterior in self.concepts(gap).items():
            for instance, typicality in self._concept(concept)[1].items():
                weights[instance] += typicality * posterior
        return shares(weights)

    def best_first(self, gap: Gap) -> list[str]:
        probabilities = self.probabilities(gap)
        # Many tie. Among those, single words and common ones come first.
        return sorted(probabilities, key=lambda d: (-probabilities[d], " " in d, -zipf(d)))

    def to_learn_from(self, gap: Gap, gold: Sequence[str]) -> list[str]:
        """Without the gold options that it cannot generate: they would teach the ranker to
        prefer whatever the knowledge base lacks."""
        return self.best_first(gap)


class WholeVocabulary:
    """The paper's "w/o CSG": all of WordNet's words, with random ones as negatives.

    Features for 147,000 words would take minutes an item, so Word2Vec draws up a shortlist.
    """

    def __init__(self, vectors: WordVectors) -> None:
        self._vectors = vectors
        self._embedded = cache(lambda pos: vectors.embed(_vocabulary(pos)))

    def best_first(self, gap: Gap) -> Iterator[str]:
        pos = part_of_speech(gap)
        likeness = self._embedded(pos) @ self._vectors.embed([gap.key])[0]
        nearest = (_vocabulary(pos)[at] for at in np.argsort(-likeness, kind="stable"))
        # Phrases that merely contain the key would fill the list.
        return (word for word in nearest if len(words(word)) <= max(len(words(gap.key)), 1))

    def to_learn_from(self, gap: Gap, gold: Sequence[str]) -> list[str]:
        return [*gold, *random_words(gap)]


def part_of_speech(gap: Gap) -> Pos:
    head = KeyShape(gap).head
    return head.pos if head else Pos.NOUN


@cache
def _vocabulary(pos: Pos) -> list[str]:
    return sorted(name.replace("_", " ") for name in wordnet().all_lemma_names(letter(pos)))


def random_for(gap: Gap) -> Random:
    """Draws depend on the gap alone, not on its place in a file."""
    return Random(f"{gap.stem}\n{gap.key}")


def random_words(gap: Gap) -> list[str]:
    """More of WordNet's words, in the key's part of speech, than any caller needs."""
    return random_for(gap).sample(_vocabulary(part_of_speech(gap)), 200)


def usable(gap: Gap, candidates: Iterable[str], most: int) -> list[str]:
    """The first candidates that are neither the key nor in the stem, inflected like the key."""
    shape = KeyShape(gap)
    stem = f" {' '.join(words(gap.stem))} "

    def distinct() -> Iterator[str]:
        seen = set()
        for candidate in candidates:
            option = shape.fit(candidate) or candidate
            in_stem = any(f" {' '.join(words(form))} " in stem for form in (candidate, option))
            if not (in_stem or option.lower() in seen or are_variants(option, gap.key)):
                seen.add(option.lower())
                yield option

    return list(islice(distinct(), most))
