"""What each language adds to card notation and to the judge, read from the files beside this one.

In a file, a list is one string: `words` are split at spaces, `phrases` at commas, and `groups`
have one list of phrases a line. `neutral.toml` holds for every language.
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from engine.language import LANGUAGES
from engine.language.lexicon import Lexicon, lexicon
from engine.language.writing import Words, clean, fold, split_words

_NAMES = {"english": "en", "german": "de", "french": "fr", "spanish": "es"}  # As in MuLVE's files

Groups = Mapping[Words, tuple[Words, ...]]
"""For each phrase, the phrases that may stand in its place."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str | None
    lexicon: Lexicon

    # Notation
    labels: frozenset[str]  # Notes in brackets: (fam.), (AE)
    genders: Mapping[str, str]  # Labels that give a gender or the plural, even without brackets
    endings: frozenset[str]  # Endings that cards write without a hyphen: Chinois, e
    asides: frozenset[Words]  # A comma beside one of these does not make a list: Yes, please
    conjunctions: frozenset[str]  # Nor does a comma before one of these
    contrasts: frozenset[str]  # A slash between two of these reaches one word: de buen / mal humor

    # Small words
    elisions: frozenset[str]
    articles: Mapping[str, frozenset[str]]  # With the genders that each can show
    feminine_articles: Mapping[str, str]
    plural_articles: Mapping[str, str]
    prepositions: frozenset[str]
    pronouns: frozenset[str]  # With possessives
    negations: frozenset[str]
    negative_prefixes: Words
    infinitive: str  # The word before an infinitive, where it may be left out
    subjects: Mapping[str, Words]  # Subject pronouns that may be left out, with their verb endings
    either: str  # The word between two answers

    # Other ways to say the same
    placeholders: Groups
    light_prepositions: frozenset[str]  # They may go with their placeholder: contar algo a alguien
    fixed_phrases: frozenset[Words]  # Their article is part of the meaning: a few
    equivalents: Groups
    interchangeable: Groups  # Synonyms in any sentence
    contractions: Mapping[str, Words]  # Endings on a subject: 'll
    clock: Mapping[str, Words]  # Ways to tell the time, by minute
    accent_twins: frozenset[str]  # Words that another word becomes when it loses its accents
    question_words: frozenset[str]  # In a phrase, these without their accent are only a slip
    particles: frozenset[str]  # The object may stand on either side: take sth off
    sounds: Mapping[str, str]  # Spellings that sound alike, applied in order

    def words(self, text: str) -> Words:
        return split_words(fold(text), self.elisions)

    def is_small(self, word: str) -> bool:
        """Whether `word` is grammar and not vocabulary."""
        kinds = (self.articles, self.prepositions, self.pronouns, self.elisions)
        return any(word in kind for kind in kinds) or (word,) in self.placeholders


def read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def entries(name: str) -> Iterator[dict[str, list[str]]]:
    """The lines of a table that has a column for each language."""
    for line in read(name).splitlines():
        if line and not line.startswith("#"):
            cells = ([entry.strip() for entry in cell.split(",")] for cell in line.split("|"))
            yield dict(zip(LANGUAGES, cells, strict=True))


@lru_cache(maxsize=64)
def language_of(code: str | None) -> Language:
    """The tables for an ISO code such as `fr` or `en-GB`; the neutral ones for any other."""
    return _load(code_of(code))


def code_of(name: str | None) -> str | None:
    """Which of `LANGUAGES` a code or an English name stands for."""
    base, *_ = *split_words(fold(clean(name or ""))), ""
    return base if base in LANGUAGES else _NAMES.get(base)


@cache
def _load(code: str | None) -> Language:
    neutral = tomllib.loads(read("neutral.toml"))
    own: dict[str, Any] = tomllib.loads(read(f"{code}.toml")) if code else {}

    def words(key: str) -> frozenset[str]:
        return frozenset(f"{neutral.get(key, '')} {own.get(key, '')}".split())

    def phrases(line: str) -> tuple[Words, ...]:
        return tuple(split_words(p, words("elisions")) for p in line.split(",") if p.strip())

    def groups(key: str) -> Groups:
        found: dict[Words, tuple[Words, ...]] = {}
        for group in map(phrases, own.get(key, "").splitlines()):
            for phrase in group:
                found[phrase] = (*found.get(phrase, ()), *(p for p in group if p != phrase))
        return found

    def lists(key: str) -> dict[str, Words]:
        return {name: tuple(value.split(", ")) for name, value in own.get(key, {}).items()}

    return Language(
        code=code,
        lexicon=lexicon(code),
        labels=words("labels"),
        genders=neutral["genders"] | own.get("genders", {}),
        endings=words("endings"),
        asides=frozenset(phrases(own.get("asides", ""))),
        conjunctions=words("conjunctions"),
        contrasts=words("contrasts"),
        elisions=words("elisions"),
        articles={article: frozenset(shown) for article, shown in lists("articles").items()},
        feminine_articles=own.get("feminine_articles", {}),
        plural_articles=own.get("plural_articles", {}),
        prepositions=words("prepositions"),
        pronouns=words("pronouns"),
        negations=words("negations"),
        negative_prefixes=tuple(words("negative_prefixes")),
        infinitive=own.get("infinitive", ""),
        either=own.get("either", ""),
        subjects=lists("subjects"),
        placeholders=groups("placeholders"),
        light_prepositions=words("light_prepositions"),
        fixed_phrases=frozenset(phrases(own.get("fixed_phrases", ""))),
        equivalents=groups("equivalents"),
        interchangeable=groups("interchangeable"),
        contractions=lists("contractions"),
        clock=lists("clock"),
        accent_twins=words("accent_twins"),
        question_words=words("question_words"),
        particles=words("particles"),
        sounds=own.get("sounds", {}),
    )
