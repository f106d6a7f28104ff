"""From a gap to its candidates and their features, for one choice of knowledge and corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from engine.distractors.paper.candidates import (
    CandidateSetGenerator,
    CandidateSource,
    WholeVocabulary,
    random_for,
    random_words,
    usable,
)
from engine.distractors.paper.corpus import open_corpus
from engine.distractors.paper.features import Pool, extract
from engine.distractors.paper.ngrams import KneserNey
from engine.distractors.paper.probase import Probase
from engine.distractors.paper.search import LocalIndex, Search, SearXNG, SourceText
from engine.distractors.paper.topics import Topics
from engine.distractors.paper.vectors import WordVectors
from engine.distractors.paper.web_score import WebScore
from engine.distractors.paper.wordnet_base import WordNetBase
from engine.items import Gap

# The paper's sizes.
GENERATED = 30
RANDOM = 30
NEGATIVES_FROM = 100
# A ranker that never saw a random word is easily misled by one.
RANDOM_NEGATIVES = 5

BUILT_IN = ("wordnet", "none")


@dataclass(frozen=True)
class Sources:
    """`knowledge` is one of BUILT_IN or a Probase-layout file. `corpus` replaces WordNet's
    glosses for the topics, word vectors and n-grams; `search` adds to it in the index."""

    knowledge: str = "wordnet"
    corpus: str | None = None
    search: Sequence[str] = ()


class Pipeline:
    def __init__(self, sources: Sources, searxng: str | None = None) -> None:
        self.sources = sources
        # What the user named comes first, so that a fault in it shows before a long build.
        remote: list[Search] = [SearXNG(searxng)] if searxng else []
        probase = None if sources.knowledge in BUILT_IN else Probase(Path(sources.knowledge))
        added = [open_corpus(Path(path)) for path in sources.search]
        self._corpus = open_corpus(Path(sources.corpus) if sources.corpus else None)
        self.indexes = [LocalIndex(corpus) for corpus in (self._corpus, *added)]
        self._vectors = WordVectors(self._corpus)
        self._web = WebScore(remote or [SourceText(), *self.indexes], self._vectors)
        self._candidates: CandidateSource = (
            WholeVocabulary(self._vectors)
            if sources.knowledge == "none"
            else CandidateSetGenerator(probase or WordNetBase(), Topics(self._corpus))
        )

    @cached_property
    def language_model(self) -> KneserNey:
        return KneserNey(self._corpus.passages())

    def pool_of(self, gap: Gap, options: list[str], generated: int = 0) -> Pool:
        return Pool(gap, options, extract(gap, options, self._vectors, self._web), generated)

    def pool(self, gap: Gap) -> Pool:
        """What the selector ranks: the generator's best, then random words."""
        best = usable(gap, self._candidates.best_first(gap), GENERATED)
        drawn = _without(usable(gap, random_words(gap), RANDOM), best)
        return self.pool_of(gap, best + drawn, len(best))

    def lesson(self, gap: Gap, gold: Sequence[str], negatives: int) -> tuple[Pool, int] | None:
        """A pool to learn from, and how many gold options lead it; None if it would have none.

        The rest are a sample of the generator's other candidates and a few random words.
        """
        candidates = usable(gap, self._candidates.to_learn_from(gap, gold), NEGATIVES_FROM)
        others = _without(candidates, gold)
        found = _without(candidates, others)
        if not found:
            return None
        sample = random_for(gap).sample(others, min(negatives, len(others)))
        drawn = _without(usable(gap, random_words(gap), RANDOM_NEGATIVES), [*gold, *candidates])
        return self.pool_of(gap, found + sample + drawn), len(found)


def _without(options: Sequence[str], taken: Sequence[str]) -> list[str]:
    lowered = {option.lower() for option in taken}
    return [option for option in options if option.lower() not in lowered]
