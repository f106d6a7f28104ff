"""Keep out options that are indecent, or that would make a cruel or prejudiced sentence.

A teacher chose the stem and the key, so they are never judged: only what an option would add.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files

from engine.distractors.screen import touchy_words as touchy
from engine.items import Gap
from engine.language.english import function_words as closed
from engine.language.english.forms import lemma, lemmas, readings
from engine.language.english.lexicon import CONTENT, Pos, entry
from engine.language.english.tagging import TOKEN, plain, plain_words

# On VADER's scale, which runs from -4 (vile) to 4 (lovely).
_UNKIND = -0.9
_HARSH = -1.5
_KIND = 1.0


class Decency:
    def __init__(self, gap: Gap) -> None:
        stem, key = _bases(gap.stem), _bases(gap.key)
        said = stem | key
        self._key_names_people = _names_a_group(gap.key)
        self._key_is_a_name = readings(plain(gap.key)).get(Pos.NAME, 0) > 0.5
        self._about_children = not said.isdisjoint(touchy.CHILDREN)
        self._about_a_group = _names_a_group(gap.stem)
        self._about_anyone = (
            self._about_a_group
            or not stem.isdisjoint(touchy.PEOPLE_AND_PETS)
            or any(_topic(word) == "person" for word in plain_words(gap.stem))
        )
        self._clinical = not self._about_children and not said.isdisjoint(
            touchy.CLINICAL | touchy.BIOLOGY
        )
        self._stem_is_harsh = not stem.isdisjoint(touchy.CRUEL | touchy.DEMEANING) or any(
            _valence().get(word, 0) <= _HARSH for word in stem
        )
        self._is_grim = self._stem_is_harsh or not said.isdisjoint(touchy.GRIM)
        self._stem_is_sexual = not stem.isdisjoint(touchy.SEXUAL | touchy.CLINICAL)
        self._stem_uses_up = not stem.isdisjoint(touchy.DONE_TO_THINGS)
        negated = not closed.NEGATIONS.isdisjoint(map(plain, TOKEN.findall(gap.stem)))
        # "Never ____ a child" turns cruel with a kind word.
        self._forbids_harm = negated and (
            not key.isdisjoint(touchy.CRUEL | touchy.DONE_TO_THINGS)
            or any(_valence().get(w, 0) <= _UNKIND for w in key)
        )

    def allows(self, option: str) -> bool:
        words = _bases(option)
        if is_indecent(option):
            return False
        if not self._clinical and not words.isdisjoint(touchy.CLINICAL):
            return False
        if not self._is_grim and not words.isdisjoint(touchy.GRIM):
            return False
        if self._about_anyone and not words.isdisjoint(touchy.CRUEL | touchy.INSULTS):
            return False
        if _names_a_group(option) and not self._may_name_a_group(words):
            return False
        if self._key_names_people and not words.isdisjoint(touchy.DEMEANING | touchy.INSULTS):
            return False
        return not self._about_a_group or self._is_fair_to_a_group(option, words)

    def _may_name_a_group(self, words: frozenset[str]) -> bool:
        if self._stem_is_harsh:
            return False
        if not words.isdisjoint(touchy.CHILDREN) and (self._stem_is_sexual or self._stem_uses_up):
            return False
        if self._key_names_people:
            return True
        return not self._stem_uses_up and (self._key_is_a_name or words <= touchy.EVERYDAY)

    def _is_fair_to_a_group(self, option: str, words: frozenset[str]) -> bool:
        if not words.isdisjoint(touchy.DEMEANING | touchy.DONE_TO_THINGS | touchy.SUGGESTIVE):
            return False
        if self._about_children and not words.isdisjoint(touchy.ADULTS_ONLY):
            return False
        valences = [_valence().get(word, 0) for word in words]
        if self._forbids_harm and (max(valences) >= _KIND or not words.isdisjoint(touchy.CARE)):
            return False
        if not words.isdisjoint(touchy.MILD):
            return True
        return min(valences) > _UNKIND and not _is_negated_praise(plain(option))


@lru_cache(maxsize=100_000)
def is_indecent(text: str) -> bool:
    """Whether `text` holds a slur, an obscenity or a sexual word, which suit no question."""
    words = _bases(text) | {plain(text)}
    if not words.isdisjoint(_never()):
        return True
    return any(
        known.offensive
        for word in words - touchy.INNOCENT - touchy.CLINICAL
        for pos in (*CONTENT, Pos.NAME)
        if (known := entry(word, pos)) and readings(word).get(pos, 0) >= 0.15
    )


def _bases(text: str) -> frozenset[str]:
    words = plain_words(text)
    bases = [base for word in words for pos in CONTENT for base in lemmas(word, pos)]
    names = [word.removesuffix("s") for word in words if Pos.NAME in readings(word)]
    return frozenset([*words, *bases, *names])


def _topic(word: str) -> str:
    known = entry(lemma(word, Pos.NOUN), Pos.NOUN)
    return known.topic if known and readings(word).get(Pos.NOUN, 0) >= 0.5 else ""


def _names_a_group(text: str) -> bool:
    """Children, or people by religion, nationality, colour, sex or health."""
    return not _bases(text).isdisjoint(touchy.GROUPS) or any(map(_is_a_people, plain_words(text)))


@lru_cache(maxsize=100_000)
def _is_a_people(word: str) -> bool:
    singular = word.removesuffix("s")
    return (
        len(singular) > 4
        and singular.endswith(touchy.PEOPLE_ENDINGS)
        and readings(word).get(Pos.NAME, 1) >= 0.5
        and (known := entry(singular, Pos.NAME)) is not None
        and known.topic in ("person", "pert", "all", "communication", "group")
    )


def _is_negated_praise(word: str) -> bool:
    """The sentiment lexicon lists "civilized" and "reliable", but not all of their opposites."""
    negated = re.fullmatch(r"(un|dis|i[mrln]|sub)(\w+)", word)
    if not (negated and entry(word, Pos.ADJECTIVE) and entry(negated[2], Pos.ADJECTIVE)):
        return False
    return negated[1] == "un" or _valence().get(negated[2], 0) > 0


def _lines(package: str, name: str) -> Iterable[str]:
    return (files(package) / name).read_text(encoding="utf-8").splitlines()


@cache
def _never() -> frozenset[str]:
    profane = {line.strip() for line in _lines("better_profanity", "profanity_wordlist.txt")}
    allowed = touchy.INNOCENT | touchy.CLINICAL | touchy.CRUEL
    return frozenset(profane - allowed) | touchy.SEXUAL | touchy.SLURS


@cache
def _valence() -> Mapping[str, float]:
    rows = (line.split("\t") for line in _lines("vaderSentiment", "vader_lexicon.txt"))
    return {word: float(valence) for word, valence, *_ in rows}
