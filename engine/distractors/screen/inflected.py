"""Give a word or phrase an inflection, if it is a real one that can have it."""

import re
from collections.abc import Sequence

from engine.language.english import function_words as closed
from engine.language.english.forms import (
    POS_OF_FORM,
    forms_of,
    inflect,
    lemma,
    plural_rarity,
    readings,
)
from engine.language.english.lexicon import Pos, entry, zipf
from engine.language.english.tagging import is_known_name

# Below this share of a word's uses, a learner reads it as another part of speech ("a go").
MIN_READING_SHARE = 0.12
# A reading met this often is familiar, however common the others are ("leaves", "a look").
_FAMILIAR_WEIGHT = 12
# A word that the dictionary lacks counts as real if it is in use this often.
MIN_UNLISTED_ZIPF = 2.5

TERM_ENDING = re.compile(r"[a-z]{4}(?:ase|ose|ide|ium|sis|ism|cyte|some|oid|troph|plast|phyte)s?$")


def in_forms(phrase: str, forms: tuple[str, ...]) -> str | None:
    """The one spelling that serves as all of `forms`."""
    spellings = {_in_form(phrase, form) for form in forms}
    return spellings.pop() if len(spellings) == 1 else None


def noun_head(words: Sequence[str]) -> int:
    ends = (i - 1 for i in range(1, len(words)) if words[i] in closed.PREPOSITIONS)
    return next(ends, len(words) - 1)


def is_in_use(word: str) -> bool:
    return bool(readings(word)) or zipf(word) >= MIN_UNLISTED_ZIPF


def _in_form(phrase: str, form: str) -> str | None:
    pos = POS_OF_FORM[form]
    words = phrase.split()
    if len(words) == 1:
        return _word_in_form(phrase, form, MIN_READING_SHARE)
    at = 0 if pos is Pos.VERB else noun_head(words)
    listed = entry(" ".join([*words[:at], lemma(words[at], pos), *words[at + 1 :]]), pos)
    if listed and pos in (Pos.ADJECTIVE, Pos.ADVERB):
        return phrase if form in ("JJ", "RB") else None
    if not listed and (readings(phrase).get(Pos.NAME) or not all(map(is_in_use, words))):
        return None
    head = _word_in_form(words[at], form, 0 if listed else MIN_READING_SHARE)
    return head and " ".join([*words[:at], head, *words[at + 1 :]])


def _word_in_form(word: str, form: str, min_share: float) -> str | None:
    pos = POS_OF_FORM[form]
    if len(word) < 2 or (min_share and word in closed.FUNCTION_WORDS - {"like"}):
        return None
    if (
        word in closed.NUMBERS
        or word == "not"
        or (min_share and is_known_name(word) and Pos.NAME not in readings(word))
    ):
        return None
    if not readings(word):
        return word if pos is Pos.NOUN and _is_term(word) and form in forms_of(word, pos) else None
    if pos not in readings(word):
        return None
    base = lemma(word, pos)
    shaped = word if form in forms_of(word, pos) else inflect(base, form)
    if shaped is None or lemma(shaped, pos) != base or form not in forms_of(shaped, pos):
        return None
    if form == "NN" and plural_rarity(base) < -0.7:  # "Pants" has no "pant".
        return None
    if len(base) == 2 and zipf(base) < 5 and base != "ox":  # Symbols: "cd", "mb".
        return None
    share = min(readings(shaped).get(pos, 0), readings(word)[pos])
    # "Melting" is a noun, and "tired" an adjective, however much commoner the verb is.
    if pos is not Pos.VERB and re.search(r"ing$|ed$", base) and base == shaped:
        share *= 3
    known = entry(base, pos)
    weight = known.weight if known else 0
    familiar = weight >= _FAMILIAR_WEIGHT and share >= 0.02
    if weight < 2 and pos is Pos.VERB:  # Most nouns are listed as verbs too: "to cake".
        min_share *= 3
    return shaped if familiar or share >= min_share else None


def _is_term(word: str) -> bool:
    """The dictionary lacks many school terms: "heterotroph", "decomposer"."""
    doer = re.fullmatch(r"(\w{5,})ers?", word)
    is_doer = doer and any(entry(doer[1] + ending, Pos.VERB) for ending in ("", "e"))
    return (
        bool(is_doer or TERM_ENDING.search(word))
        and 1.3 <= zipf(word) < 3.2
        and not is_known_name(word)
    )
