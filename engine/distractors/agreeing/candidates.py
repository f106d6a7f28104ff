"""The words that agree with a gap, and what the models say of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from engine.distractors.agreeing.slot import fillers, in_context, readings_of, sounds_right
from engine.distractors.agreeing.stock import Stock, familiarity
from engine.distractors.clues import NEARBY_WORDS, best
from engine.distractors.features import Features
from engine.items import BLANK, Gap
from engine.language.english.lexicon import Pos
from engine.language.morphology import WORD, Reading, listed
from engine.language.tables import language_of
from engine.models.encoder import Floats
from engine.models.masked import Blank, around_blank

POOL = 120
# In Zipf points. To a learner all words below the first are unknown, and above the second everyday.
_RARE, _COMMON, _MOST_RARITY_GAP = 3.6, 5.2, 1.3
_WELL_KNOWN = 4.2
_SHARED_START = 5


@dataclass(frozen=True)
class Candidates:
    """`appeal` says how much each word tempts, and `features` are for the gate."""

    key: Reading
    words: list[Reading]
    vectors: Floats
    appeal: np.ndarray
    features: Features


def blanks(gap: Gap) -> list[Blank]:
    """The stem's own blank, and "KEY or ____" among the words nearest to it."""
    before, after = around_blank(gap)
    near_before = " ".join(before.split(" ")[-NEARBY_WORDS - 1 :])
    near_after = " ".join(after.split(" ")[: NEARBY_WORDS + 1])
    either = language_of(gap.language).either
    return [(before, after), (f"{near_before}{gap.key} {either}", near_after)]


def find(gap: Gap, stock: Stock, row: Floats, contrast: Floats) -> Candidates | None:
    """`row` and `contrast` are the model's outputs for `blanks`. None if no word agrees."""
    blank, model = around_blank(gap), stock.model
    likely = fillers(row, model, stock.morphology)
    readings = readings_of(gap.key, blank[0], stock.morphology)
    if not readings:
        return None
    # A card has no sentence, and the fillers of a bare blank say nothing.
    key = in_context(readings, likely if WORD.search(gap.stem) else [])
    if gap.key.istitle() and stock.is_mostly_a_name(key.form):
        return None
    words = _agreeing(key, gap, stock)
    if not words:
        return None

    key_vector, stem_vector = stock.vectors([key.lemma, gap.stem.replace(BLANK, " ")])
    vectors = stock.vectors([word.lemma for word in words])
    zipf = np.array([familiarity(word) for word in words])
    columns = np.array([model.index.get(word.form.lower(), -1) for word in words])
    beside_key = np.where(columns >= 0, contrast[columns] - _by_frequency(zipf), 0)
    appeal = (
        vectors @ key_vector
        + 0.3 * vectors @ stem_vector
        + 0.04 * np.clip(beside_key, -2, 6)
        - 0.12 * abs(_clipped(zipf) - _clipped(familiarity(key)))
        - 0.15 * np.maximum(_WELL_KNOWN - zipf, 0)
    )
    pool = best(appeal, POOL)
    words, vectors, zipf = [words[at] for at in pool], vectors[pool], zipf[pool]

    key_chance, *rest = model.chances(blank, row, [gap.key, *(word.form for word in words)])
    chances = np.array(rest)
    rivals = [f for f in likely if f.readings and key.lemma not in {r.lemma for r in f.readings}]
    rival_vectors = stock.vectors([rival.readings[0].lemma for rival in rivals])
    rival_chances = np.log([rival.chance for rival in rivals] or [1e-9])
    near_rivals = (vectors @ rival_vectors.T - 1) / 0.1 + rival_chances if rivals else [[-20.0]]
    lift = chances - _by_frequency(zipf)
    features: Features = {
        "chance": chances,
        "over_key": chances - key_chance,
        "lift": lift,
        "likeness": vectors @ key_vector,
        "near_rivals": logsumexp(near_rivals, axis=1),
        "rivals": float(logsumexp(rival_chances)),
        "is_adjective": float(key.pos in (Pos.ADJECTIVE, Pos.ADVERB)),
        "is_whole": (columns[pool] >= 0).astype(float),
    }
    # A word that the sentence makes no likelier than it is anywhere seldom tempts.
    return Candidates(key, words, vectors, appeal[pool] + 0.03 * np.clip(lift, -8, 0), features)


def _by_frequency(zipf: np.ndarray) -> np.ndarray:
    """A word's log-probability with no sentence around it."""
    chance: np.ndarray = (zipf - 9) * np.log(10)
    return chance


def _clipped(zipf: np.ndarray | float) -> np.ndarray:
    return np.clip(zipf, _RARE, _COMMON)


def _agreeing(key: Reading, gap: Gap, stock: Stock) -> list[Reading]:
    """The stock's words that could stand in the key's place, and that nothing else rules out."""
    if key.lemma in listed(gap.language, "odd_article") and "fs" in key.cells:
        key = _after_odd_article(key, gap)
    before = around_blank(gap)[0]
    in_stem = frozenset().union(*map(stock.morphology.variants, WORD.findall(gap.stem)))
    taken = in_stem | stock.morphology.variants(gap.key)
    level = min(max(familiarity(key), _RARE), _COMMON)
    found = {
        word.form: word
        for word in stock.with_cells(key.pos, key.cells)
        if abs(min(familiarity(word), _COMMON) - level) <= _MOST_RARITY_GAP
        and max(len(word.form), len(key.form)) <= 1.5 * min(len(word.form), len(key.form)) + 3
        and taken.isdisjoint((word.form.lower(), word.lemma.lower()))
        and not are_kin(word, key)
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


def gather(gaps: Sequence[Gap], stock: Stock) -> list[Candidates | None]:
    rows = stock.model.fill([blank for gap in gaps for blank in blanks(gap)])
    return [find(gap, stock, rows[2 * at], rows[2 * at + 1]) for at, gap in enumerate(gaps)]
