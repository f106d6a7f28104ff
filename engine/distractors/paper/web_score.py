"""The web-search score T(q,d): how well retrieved text bears out the filled sentence."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.distractors.paper.search import Search
from engine.distractors.paper.triples import triples
from engine.distractors.paper.vectors import WordVectors
from engine.items import BLANK, Gap
from engine.language.english.tagging import tag, tag_gap
from engine.models.encoder import Floats

LONGEST_PASSAGE = 2000


@lru_cache(maxsize=100_000)
def _statements(passage: str) -> list[str]:
    words = tag(passage[:LONGEST_PASSAGE])
    return [" ".join(words[at].text for at in triple.positions) for triple in triples(words)]


def claims(gap: Gap) -> list[str]:
    """The stem's triples that involve the blank. A candidate is parsed as the key is."""
    if BLANK not in gap.stem:
        return [f"{gap.stem} {BLANK}"]
    tagged = tag_gap(gap)
    words = [*tagged.before, *tagged.key, *tagged.after]
    key = range(len(tagged.before), len(words) - len(tagged.after))
    found = []
    for triple in triples(words):
        if inside := [at for at in triple.positions if at in key]:
            kept = [at for at in triple.positions if at not in inside[1:]]
            found.append(" ".join(BLANK if at in key else words[at].text for at in kept))
    return found


class WebScore:
    def __init__(self, searches: Sequence[Search], vectors: WordVectors) -> None:
        self._searches = searches
        self._vectors = vectors

    def __call__(self, gap: Gap, candidates: Sequence[str]) -> Floats:
        """The best cosine between a claim and a retrieved triple; 0 if either is lacking."""
        scores = np.zeros(len(candidates), np.float32)
        if not (made := claims(gap)):
            return scores
        results = [search.passages(gap, candidates) for search in self._searches]
        for at, candidate in enumerate(candidates):
            stated = [s for result in results for text in result[at] for s in _statements(text)]
            if stated:
                filled = self._vectors.embed([claim.replace(BLANK, candidate) for claim in made])
                scores[at] = (filled @ self._vectors.embed(stated).T).max()
        return scores
