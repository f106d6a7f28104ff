"""The distractor selector's 33 features of a stem q, a key a and a candidate d."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein, Postfix, Prefix

from engine.distractors.paper.context import in_context
from engine.distractors.paper.corpus import words
from engine.distractors.paper.vectors import WordVectors
from engine.distractors.paper.web_score import WebScore
from engine.items import Gap
from engine.language.english.forms import forms_of, readings
from engine.language.english.lexicon import CONTENT, Pos, zipf
from engine.models.encoder import Floats

GROUPS = {
    "embedding": ("word2vec_q_d", "word2vec_a_d", "word2vec_q_a"),
    "contextual": ("contextual_a_d",),
    "morphological": (
        "edit_distance", "relative_edit_distance",
        "tokens_a", "tokens_d", "token_difference",
        "characters_a", "characters_d", "character_difference",
        "plural_a", "plural_d", "same_number",
        "prefix", "prefix_over_a", "prefix_over_d",
        "suffix", "suffix_over_a", "suffix_over_d",
        "subsequence", "subsequence_over_a", "subsequence_over_d",
    ),
    "pos": ("pos_jaccard",),
    "frequency": ("frequency_a", "frequency_d", "frequency_difference"),
    "compositional": (
        "unigram_jaccard", "bigram_jaccard", "letter_pair_jaccard", "stem_jaccard",
    ),
    "web": ("web_search",),
}  # fmt: skip
NAMES = tuple(name for group in GROUPS.values() for name in group)


@dataclass(frozen=True)
class Pool:
    """A gap's candidates with a row of features each. The first `generated` are not random."""

    gap: Gap
    options: list[str]
    features: Floats
    generated: int

    def column(self, name: str) -> Floats:
        return self.features[:, NAMES.index(name)]

    def ordered_by(self, scores: np.ndarray) -> list[str]:
        return [self.options[at] for at in np.argsort(-scores, kind="stable")]


def _jaccard(first: Set[object], second: Set[object]) -> float:
    return len(first & second) / max(len(first | second), 1)


def _tags(word: str) -> set[str]:
    """The Penn Treebank tags that a word can have. An unknown word is taken for a noun."""
    likely = [pos for pos, share in readings(word).items() if share >= 0.1] or [Pos.NOUN]
    return {tag for pos in likely for tag in (forms_of(word, pos) if pos in CONTENT else ["NNP"])}


class _Phrase:
    def __init__(self, text: str) -> None:
        self.text = text.lower()
        self.tokens = words(text) or [self.text]
        self.tags = {tag for token in self.tokens for tag in _tags(token)}
        self.plural = "NNS" in _tags(self.tokens[-1])
        self.frequency = fmean(map(zipf, self.tokens))


def _both_and_difference(a: float, d: float) -> tuple[float, float, float]:
    return a, d, abs(a - d)


def _surface(stem: set[str], a: _Phrase, d: _Phrase) -> Iterator[float]:
    """The morphological, POS, frequency and compositional groups, in the order of NAMES."""
    yield Levenshtein.distance(a.text, d.text)
    yield Levenshtein.normalized_distance(a.text, d.text)
    yield from _both_and_difference(len(a.tokens), len(d.tokens))
    yield from _both_and_difference(len(a.text), len(d.text))
    yield from (a.plural, d.plural, a.plural == d.plural)
    for longest_common in (Prefix.similarity, Postfix.similarity, LCSseq.similarity):
        length = longest_common(a.text, d.text)
        yield from (length, length / max(len(a.text), 1), length / max(len(d.text), 1))
    yield _jaccard(a.tags, d.tags)
    yield from _both_and_difference(a.frequency, d.frequency)
    yield _jaccard(set(a.tokens), set(d.tokens))
    yield _jaccard(set(pairwise(a.tokens)), set(pairwise(d.tokens)))
    yield _jaccard(set(pairwise(a.text)), set(pairwise(d.text)))
    yield _jaccard(stem, set(d.tokens))


def extract(gap: Gap, options: Sequence[str], vectors: WordVectors, web: WebScore) -> Floats:
    """A row for each option and a column for each of NAMES."""
    q, a = vectors.embed([gap.stem, gap.key])
    d = vectors.embed(options)
    contextual = in_context(gap, [gap.key, *options])
    stem, key = set(words(gap.stem)), _Phrase(gap.key)
    columns = [
        d @ q,
        d @ a,
        np.full(len(options), q @ a),
        contextual[1:] @ contextual[0],
        np.array([list(_surface(stem, key, _Phrase(option))) for option in options]),
        web(gap, options),
    ]
    return np.column_stack(columns).astype(np.float32)
