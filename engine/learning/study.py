"""Questions with one wrong option from each of several generators, as in the paper's Table 5."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from rapidfuzz.distance import Levenshtein

from engine.distractors.generator import Generator
from engine.items import Distractor, Gap
from engine.learning.writers import AUTHOR, BUILT_IN, DEFAULT, RANDOM, SPELLING, study_origin

if TYPE_CHECKING:
    from engine.distractors.paper.generator import PaperGenerator

CANDIDATES = 200
VETTED_AT_ONCE = 8
MOST_VETTED = 48


@cache
def _paper() -> "PaperGenerator":
    from engine.distractors.paper.generator import PaperGenerator

    return PaperGenerator.load()


def _rankings(gap: Gap, writers: Sequence[str], generator: Generator) -> Iterator[list[str]]:
    """For each of `writers`, which are the baselines and the paper's rankers."""
    ours = cache(lambda: sorted(option.text for option in generator.rank([gap], CANDIDATES)[0]))
    theirs = cache(lambda: _paper().pipeline.pool(gap))
    for writer in writers:
        if writer == SPELLING:
            yield sorted(ours(), key=lambda text: Levenshtein.normalized_distance(text, gap.key))
        elif writer == RANDOM:
            yield random.Random(gap.stem).sample(ours(), len(ours()))
        else:
            assert writer not in BUILT_IN
            yield _paper().select(theirs(), writer)


def _first_safe(gap: Gap, ranking: list[str], generator: Generator) -> list[str]:
    """Learners are marked on these, so no generator's option gets past the screen and the gate."""
    for start in range(0, min(len(ranking), MOST_VETTED), VETTED_AT_ONCE):
        if safe := generator.vet(gap, ranking[start : start + VETTED_AT_ONCE]):
            return safe
    return []


def study_options(
    gap: Gap, written: Sequence[str], writers: Sequence[str], generator: Generator
) -> tuple[Distractor, ...]:
    """None unless each has one, so that all are compared on the same questions.

    `written` holds the options of the question's author.
    """
    others = [writer for writer in writers if writer not in (DEFAULT, AUTHOR)]
    rankings = zip(others, _rankings(gap, others, generator), strict=True)
    best = {writer: _first_safe(gap, ranking, generator) for writer, ranking in rankings}
    best[AUTHOR] = list(written)
    if DEFAULT in writers:
        best[DEFAULT] = [option.text for option in generator.offer([gap], top=1)[0]]
    if not all(best[writer] for writer in writers):
        return ()
    spelt, chosen_by = dict[str, str](), defaultdict(list)
    for writer in writers:
        text = best[writer][0]
        chosen_by[spelt.setdefault(text.casefold(), text)].append(writer)
    options = tuple(Distractor(text, study_origin(names)) for text, names in chosen_by.items())
    return options if len(options) > 1 else ()
