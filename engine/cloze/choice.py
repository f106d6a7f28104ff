"""Choose gaps that go together in one quiz."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from engine.cloze.gaps import Opening, shows

# The cost, in the units of `Opening.score`, of lying right beside a gap that is already chosen.
_CROWDING = 1.0
# And of each chosen gap of the same kind.
_SAMENESS = 0.6
_PARTS = 3


def shortlist(openings: Sequence[Opening], size: int, parts: int) -> list[Opening]:
    """The worthiest openings, taken in turn from each of `parts` stretches of the text."""
    if not openings:
        return []
    sentences = max(opening.at for opening in openings) + 1
    taken: defaultdict[int, int] = defaultdict(int)
    from_sentence: defaultdict[int, int] = defaultdict(int)
    ranked = []
    for opening in sorted(openings, key=lambda opening: -opening.worth):
        # A sentence gives one question at most, so its fifth-best word is worth little.
        ranked.append((0.15 * from_sentence[opening.at] - opening.worth, opening))
        from_sentence[opening.at] += 1
    turns = []
    for cost, opening in sorted(ranked, key=lambda pair: pair[0]):
        part = opening.at * parts // sentences
        turns.append((cost + 0.1 * taken[part], opening))
        taken[part] += 1
    return [opening for _, opening in sorted(turns, key=lambda pair: pair[0])[:size]]


def choose_spread(
    openings: Sequence[Opening],
    settled: Sequence[Opening],
    count: int,
    sentences: int,
    *,
    last_chance: bool,
) -> list[Opening]:
    """Fill up to `count` gaps, serving the start, the middle and the end of the text first.

    A third that has no opening yet keeps a place free until the `last_chance`.
    """
    parts, spacing = min(count, _PARTS), max(sentences / count, 1)
    chosen, kept_free = list(settled), 0
    for part in range(parts):
        if len(chosen) < count and all(gap.at * parts // sentences != part for gap in chosen):
            there = [gap for gap in openings if gap.at * parts // sentences == part]
            best = _choose(there, chosen, 1, spacing)
            chosen += best
            kept_free += not best and not last_chance
    chosen += _choose(openings, chosen, count - len(chosen) - kept_free, spacing)
    return chosen[len(settled) :]


def _choose(
    openings: Iterable[Opening], settled: Sequence[Opening], wanted: int, spacing: float
) -> list[Opening]:
    """Up to `wanted` of the best openings that suit each other and the `settled` ones.

    `spacing` is how many sentences would lie between gaps that were spread evenly.
    """
    scores = {opening: opening.score for opening in openings}
    crowding = dict.fromkeys(scores, 0.0)
    chosen: list[Opening] = []
    newest = list(settled)
    while len(chosen) < wanted:
        for taken in newest:
            scores = {other: score for other, score in scores.items() if not conflict(taken, other)}
            for other in scores:
                nearness = 1 - abs(other.at - taken.at) / spacing
                crowding[other] = max(crowding[other], _CROWDING * nearness)
                scores[other] -= _SAMENESS * (other.kind == taken.kind != "")
        if not scores:
            break
        newest = [max(scores, key=lambda opening: scores[opening] - crowding[opening])]
        chosen += newest
    return chosen


def conflict(first: Opening, second: Opening) -> bool:
    """Whether two gaps share a sentence or a key, or one's stem shows the other's key."""
    return (
        (first.shown.start < second.shown.stop and second.shown.start < first.shown.stop)
        or first.gap.key.lower() == second.gap.key.lower()
        or shows(first.words, second.gap.key, second.gap.language)
        or shows(second.words, first.gap.key, first.gap.language)
    )
