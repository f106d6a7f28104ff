"""What the dictionary says of each lemma: WordNet, boiled down once to a table that loads fast."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any

from engine.language.english.stored import StoredTable


class Pos(StrEnum):
    """A part of speech. The values of the first four are WordNet's letters."""

    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"
    NAME = "name"
    NUMBER = "number"
    FUNCTION = "function"
    PUNCTUATION = "punctuation"


CONTENT = (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)

# WordNet's verb frames, by number.
_WITH_OBJECT = frozenset({5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31})
_OFFENSIVE_USAGE = ("obscenity.n.02", "ethnic_slur.n.01", "disparagement.n.01")
_OFFENSIVE_GLOSS = ("offensive term", "offensive name", "obscene term", "vulgar slang", "slur)")


@dataclass(frozen=True)
class Entry:
    """One lemma in one part of speech."""

    weight: float  # How often it was met in WordNet's tagged corpus, smoothed.
    spelling: str  # With its capitals, if it has any: "Paris", "DNA".
    topic: str  # WordNet's file for its commonest sense: "animal", "person", "motion".
    object_share: float  # For a verb, the share of its uses that can take an object.
    offensive: bool


@lru_cache(maxsize=100_000)
def zipf(word: str) -> float:
    """Frequency on the Zipf scale: 3 is once in a million words, 6 once in a thousand."""
    from wordfreq import zipf_frequency  # Slow to import, and the bot and the judge seldom ask.

    return zipf_frequency(word, "en")


@lru_cache(maxsize=100_000)
def entry(lemma: str, pos: Pos) -> Entry | None:
    """Look up a lower-case lemma. Senses written with a capital are filed under `Pos.NAME`."""
    row = _TABLE.get(f"{lemma}|{pos}")
    return Entry(*row) if row else None


def _rows() -> dict[str, list[Any]]:
    from engine.language.wordnet import wordnet  # NLTK is slow to import, and needed only here.

    reader = wordnet()
    counts: Counter[str] = Counter()
    with reader.open("cntlist.rev") as lines:
        for line in lines:
            sense_key, _, count = line.split()
            counts[sense_key] = int(count)
    with reader.open("index.sense") as lines:
        ranks = {sense_key: int(rank) for sense_key, _, rank, _ in map(str.split, lines)}
    offensive_usage = {reader.synset(name) for name in _OFFENSIVE_USAGE}

    senses = defaultdict(list)
    for synset in reader.all_synsets():
        offensive = bool(offensive_usage.intersection(synset.usage_domains())) or any(
            label in synset.definition() for label in _OFFENSIVE_GLOSS
        )
        for lemma in synset.lemmas():
            spelling = lemma.name().replace("_", " ")
            pos = Pos(synset.pos().replace("s", "a")) if spelling == spelling.lower() else Pos.NAME
            # Uncounted senses still weigh something, the first-listed ones most.
            weight = counts[lemma.key()] + 1 / ranks.get(lemma.key(), 1)
            takes_object = not _WITH_OBJECT.isdisjoint(lemma.frame_ids())
            topic = synset.lexname().partition(".")[2]
            senses[f"{spelling.lower()}|{pos}"].append(
                Entry(weight, spelling, topic, float(takes_object), offensive)
            )
    return {name: _merged(group) for name, group in senses.items()}


_TABLE = StoredTable("english-lexicon-2", _rows)


def _merged(senses: list[Entry]) -> list[Any]:
    weight = sum(sense.weight for sense in senses)
    commonest = max(senses, key=lambda sense: sense.weight)
    object_share = sum(sense.weight * sense.object_share for sense in senses) / weight
    offensive = sum(sense.weight for sense in senses if sense.offensive) / weight >= 0.15
    return [
        round(weight, 2),
        commonest.spelling,
        commonest.topic,
        round(object_share, 2),
        offensive,
    ]
