"""What a blank's grammar demands of a word."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.distractors.clues import best
from engine.language.english.lexicon import Pos
from engine.language.morphology import WORD, Morphology, Reading, table
from engine.models.encoder import Floats
from engine.models.masked import MaskedModel

FILLERS = 40
# A cell stays possible if it has this share of the best cell's support.
_POSSIBLE = 0.7
_RULED_OUT = 0.04
_SHORTEST_HEAD = 4


class Filler(NamedTuple):
    """A word that the masked model would put in the blank."""

    word: str
    chance: float
    readings: tuple[Reading, ...]


def fillers(row: Floats, model: MaskedModel, words: Morphology) -> list[Filler]:
    return [
        Filler(model.words[at], float(np.exp(row[at])), words.readings(model.words[at]))
        for at in best(row, FILLERS)
    ]


def readings_of(key: str, before: str, words: Morphology) -> tuple[Reading, ...]:
    """The readings that the key's capitals allow; a compound takes those of its last part."""
    starts_sentence = not re.search(r"[\w,;'’]\s*$", before)
    found = words.readings(key) if starts_sentence or key.isupper() else words.as_written(key)
    if found or not (key.istitle() and table(words.language).get("compounds")):
        return found
    heads = (key[at:].capitalize() for at in range(3, len(key) - _SHORTEST_HEAD + 1))
    head = next(filter(None, map(words.as_written, heads)), ())
    return tuple(r._replace(form=key, lemma=key, share=1.0, zipf=0.0) for r in head)


def in_context(readings: Sequence[Reading], others: Sequence[Filler]) -> Reading:
    """The key's reading, with only the cells that the blank's other fillers have too.

    The masked model is the tagger: "grande" is feminine where "pequeña" and "bonita" would fit.
    """
    support: defaultdict[tuple[Pos, str], float] = defaultdict(float)
    for filler in others:
        # The key would vouch for all its cells alike.
        for reading in () if filler.word == readings[0].form.lower() else filler.readings:
            for cell in reading.cells:
                support[reading.pos, cell] += filler.chance**0.5 * reading.share

    def most(reading: Reading) -> float:
        return max(support[reading.pos, cell] for cell in reading.cells)

    chosen = max(readings, key=lambda r: (most(r) + 0.01) * (r.share + 0.05) ** 0.5)
    cells = {cell: support[chosen.pos, cell] for cell in chosen.cells}
    fitting = {cell: votes for (pos, cell), votes in support.items() if pos is chosen.pos}
    # The tables can be wrong: they take "Quelle" for the plural of "Quell".
    if chosen.pos is Pos.NOUN and most(chosen) < _RULED_OUT * max(fitting.values()):
        cells = fitting
    bar = _POSSIBLE * max(cells.values())
    return chosen._replace(cells=frozenset(cell for cell, votes in cells.items() if votes >= bar))


def sounds_right(option: str, key: str, before: str, language: str) -> bool:
    """Whether the word before the blank would stay as it is: "l'arbre", but "le jardin"."""
    rules = table(language).get("sandhi")
    previous = WORD.findall(before[-20:].lower())[-1:]
    if not rules or not previous or previous[0] not in rules["words"].split():
        return True
    if re.match(rules["unsure"], option):
        return False
    # "l'homme" and "le héros" tell which kind of h the key has.
    key_start = key.lower()
    if re.match(rules["unsure"], key_start) and previous[0] in rules["before_a_vowel"].split():
        key_start = rules["vowel"]
    return bool(re.match(rules["start"], option)) == bool(re.match(rules["start"], key_start))
