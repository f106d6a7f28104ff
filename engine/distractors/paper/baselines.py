"""The selectors that need no training. The two learned baselines are in rankers.py."""

from collections.abc import Callable

import numpy as np

from engine.distractors.paper.candidates import part_of_speech, usable
from engine.distractors.paper.context import sides
from engine.distractors.paper.corpus import names, words
from engine.distractors.paper.features import Pool
from engine.distractors.paper.pipeline import GENERATED, Pipeline
from engine.distractors.paper.wordnet_base import senses
from engine.items import Gap
from engine.language.english.lexicon import CONTENT
from engine.language.english.tagging import tag_gap


def _collocates(pipeline: Pipeline, gap: Gap, option: str) -> bool:
    """Whether the corpus has the option close to the nearest content word on each side."""
    tagged = tag_gap(gap)
    outwards = (tagged.before[::-1], tagged.after)
    nearest = [[word.text for word in side if word.pos in CONTENT][:1] for side in outwards]
    neighbours = [word for side in nearest for word in side]
    return bool(neighbours) and all(
        any(index.has_together(option, word) for index in pipeline.indexes) for word in neighbours
    )


def unranked(pool: Pool, pipeline: Pipeline) -> list[str]:
    """The candidate set generator's own order."""
    return pool.options[: pool.generated]


def thesaurus(pool: Pool, pipeline: Pipeline) -> list[str]:
    """Sumita et al.: synonyms by path similarity, less those that a search finds in such a use."""
    pos = part_of_speech(pool.gap)
    of_key = senses(pool.gap.key, pos)
    likeness = {
        word: of_key[0].path_similarity(senses(word, pos)[0]) or 0.0
        for sense in of_key
        for word in names(sense)
    }
    ranked = usable(pool.gap, sorted(likeness, key=lambda word: -likeness[word]), GENERATED)
    return [option for option in ranked if not _collocates(pipeline, pool.gap, option)]


def edit_distance(pool: Pool, pipeline: Pipeline) -> list[str]:
    return pool.ordered_by(-pool.column("edit_distance"))


def revup(pool: Pool, pipeline: Pipeline) -> list[str]:
    """Kumar et al.: the mean of Word2Vec's cosine, Dice's coefficient and a 5-gram score."""
    jaccard = pool.column("letter_pair_jaccard")
    sentences = (words(pool.gap.filled(option)) for option in pool.options)
    fluency = [pipeline.language_model.log_probability(sentence) for sentence in sentences]
    signals = np.array([pool.column("word2vec_a_d"), 2 * jaccard / (1 + jaccard), fluency])
    spread = np.maximum(np.ptp(signals, axis=1, keepdims=True), 1e-9)
    return pool.ordered_by((signals / spread).mean(axis=0))


def filtered_embedding(pool: Pool, pipeline: Pipeline) -> list[str]:
    """Jiang and Lee: Word2Vec's cosine, less the options that both filters find in the corpus."""
    before, after = map(words, sides(pool.gap))
    return [
        option
        for option in pool.ordered_by(pool.column("word2vec_a_d"))
        if not (
            pipeline.language_model.has_seen([*before[-1:], *words(option)[:3], *after[:1]])
            and _collocates(pipeline, pool.gap, option)
        )
    ]


def contextual_embedding(pool: Pool, pipeline: Pipeline) -> list[str]:
    return pool.ordered_by(pool.column("contextual_a_d"))


UNTRAINED: dict[str, Callable[[Pool, Pipeline], list[str]]] = {
    "none": unranked,
    "tm": thesaurus,
    "ed": edit_distance,
    "revup": revup,
    "embsim+cf": filtered_embedding,
    "bert": contextual_embedding,
}
