"""The words that agree with a gap, and the order in which they tempt."""

from collections.abc import Sequence

import numpy as np

from engine.distractors.agreeing.slot import Filler, in_context, readings_of, sounds_right
from engine.distractors.agreeing.stock import Stock, familiarity
from engine.distractors.clues import best
from engine.items import Gap
from engine.language.morphology import WORD, Reading, listed
from engine.models.encoder import Floats
from engine.models.masked import around_blank

POOL = 120
# In Zipf points. To a learner all words below the first are unknown, and above the second everyday.
_RARE, _COMMON, _MOST_RARITY_GAP = 3.6, 5.2, 1.3
_WELL_KNOWN = 4.2
_SHARED_START = 5


def key_reading(gap: Gap, likely: Sequence[Filler], stock: Stock) -> Reading | None:
    """The key as this sentence uses it; None for a name or an unknown word."""
    readings = readings_of(gap.key, around_blank(gap)[0], stock.morphology)
    if not readings:
        return None
    # A card has no sentence, and the fillers of a bare blank say nothing.
    key = in_context(readings, likely if WORD.search(gap.stem) else [])
    return None if gap.key.istitle() and stock.is_mostly_a_name(key.form) else key


def by_appeal(
    words: Sequence[Reading],
    key: Reading,
    topic: Floats,
    stock: Stock,
    row: Floats,
    contrast: Floats,
) -> list[Reading]:
    """The `POOL` most tempting words. `row` is for the blank, and `contrast` for "KEY or ____"."""
    if not words:
        return []
    (key_vector,) = stock.vectors([key.lemma])
    vectors = stock.vectors([word.lemma for word in words])
    zipf = np.array([familiarity(word) for word in words])
    columns = np.array([stock.model.index.get(word.form.lower(), -1) for word in words])
    beside_key = np.where(columns >= 0, contrast[columns] - _by_frequency(zipf), 0)
    # A word that the sentence makes no likelier than it is anywhere seldom tempts.
    lift = np.where(columns >= 0, row[columns] - _by_frequency(zipf), -2)
    appeal = (
        vectors @ key_vector
        + 0.3 * vectors @ topic
        + 0.04 * np.clip(beside_key, -2, 6)
        + 0.03 * np.clip(lift, -8, 0)
        - 0.12 * abs(_clipped(zipf) - _clipped(familiarity(key)))
        - 0.15 * np.maximum(_WELL_KNOWN - zipf, 0)
    )
    return [words[at] for at in best(appeal, POOL)]


def _by_frequency(zipf: np.ndarray) -> np.ndarray:
    """A word's log-probability with no sentence around it."""
    chance: np.ndarray = (zipf - 9) * np.log(10)
    return chance


def _clipped(zipf: np.ndarray | float) -> np.ndarray:
    return np.clip(zipf, _RARE, _COMMON)


def agreeing(key: Reading, gap: Gap, stock: Stock) -> list[Reading]:
    """The stock's words that could stand in the key's place, and that nothing else rules out."""
    if key.lemma in listed(gap.language, "odd_article") and "fs" in key.cells:
        key = _after_odd_article(key, gap)
    before = around_blank(gap)[0]
    in_stem = frozenset().union(*map(stock.morphology.variants, WORD.findall(gap.stem)))
    taken = in_stem | stock.morphology.variants(gap.key)
    level = min(max(familiarity(key), _RARE), _COMMON)
    is_participle = all(cell.startswith("K") for cell in key.cells)
    with_to_be = listed(gap.language, "other_auxiliary")
    found = {
        word.form: word
        for word in stock.with_cells(key.pos, key.cells)
        if abs(min(familiarity(word), _COMMON) - level) <= _MOST_RARITY_GAP
        and max(len(word.form), len(key.form)) <= 1.5 * min(len(word.form), len(key.form)) + 3
        and taken.isdisjoint((word.form.lower(), word.lemma.lower()))
        and not are_kin(word, key)
        and (not is_participle or (word.lemma in with_to_be) == (key.lemma in with_to_be))
        and sounds_right(word.form, gap.key, before, gap.language)
    }
    return list(found.values())


def _after_odd_article(key: Reading, gap: Gap) -> Reading:
    """After the "el" of "el agua", only masculine words look right."""
    previous = WORD.findall(around_blank(gap)[0].lower())[-1:]
    is_odd = not listed(gap.language, "odd_articles").isdisjoint(previous)
    return key._replace(cells=frozenset({"ms"})) if is_odd else key


def are_kin(first: Reading, second: Reading) -> bool:
    """Whether one word is made from the other, as "Schulhaus" is from "Haus", or both from one."""
    shorter, longer = sorted((first.lemma.lower(), second.lemma.lower()), key=len)
    start = max(_SHARED_START, len(shorter) - 3)
    return (len(shorter) > 3 and shorter in longer) or shorter[:start] == longer[:start]
