"""What the tables of meanings and of contrasts say about two words."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from engine.grading.synonyms import agree, parted
from engine.language import LANGUAGES
from engine.language.tables import Language, entries, language_of
from engine.language.writing import Words

MEANINGS, CONTRASTS = "meanings.txt", "contrasts.txt"


class _Listing(NamedTuple):
    line: int
    place: int
    head: str
    has_other_meanings: bool


def in_contrast(wanted: Words, typed: Words, language: Language) -> bool:
    ours, theirs = (_listings(CONTRASTS, words, language) for words in (wanted, typed))
    return not ours & theirs and bool(_lines(ours) & _lines(theirs))


def share_a_meaning(wanted: Words, typed: Words, language: Language) -> bool:
    ours, theirs = (_listings(MEANINGS, words, language) for words in (wanted, typed))
    return bool(_lines(ours) & _lines(theirs))


def is_school_word(words: Words, language: Language) -> bool:
    return any(_listings(name, words, language) for name in (MEANINGS, CONTRASTS))


def translates(prompt: str, typed: Words, language: Language) -> bool:
    """Whether `typed` is listed for a prompt that has just that meaning."""
    others = (language_of(code) for code in LANGUAGES if code != language.code)
    asked = (one for other in others for one in _listings(MEANINGS, other.words(prompt), other))
    plain = {listing for listing in asked if not listing.has_other_meanings}
    return bool(_lines(plain) & _lines(_listings(MEANINGS, typed, language)))


def has_wrong_article(typed: Words, language: Language) -> bool:
    """Whether the table knows the noun, but only with another gender."""
    head, bare = parted(typed, language)
    heads = [listing.head for listing in _index(MEANINGS, language).get(bare, [])]
    known = [listed for listed in heads if listed in language.articles]
    return (
        head in language.articles
        and bool(known)
        and not any(agree(head, one, language) for one in known)
    )


def _lines(listings: set[_Listing]) -> set[int]:
    return {listing.line for listing in listings}


def _listings(table: str, words: Words, language: Language) -> set[_Listing]:
    index, (_, bare) = _index(table, language), parted(words, language)
    return set(index.get(bare) or index.get(tuple(map(language.lexicon.lemma, bare)), []))


@cache
def _index(table: str, language: Language) -> Mapping[Words, list[_Listing]]:
    index = defaultdict(list)
    for line, cells in enumerate(entries(table)):
        for place, entry in enumerate(cells[str(language.code)]):
            head, bare = parted(language.words(entry), language)
            index[bare].append(_Listing(line, place, head, entry.endswith("*")))
    return index
