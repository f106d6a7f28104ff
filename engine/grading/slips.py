"""One typed word against the word wanted: a slip of the pen, or something else?"""

import re
from functools import lru_cache

from breame.spelling import get_american_spelling
from rapidfuzz.distance import OSA

from engine.grading import reasons
from engine.grading.verdict import Judgement
from engine.language.numbers import number_words
from engine.language.tables import Language
from engine.language.writing import unaccented

FAMILIAR_ZIPF = 3.0  # A rarer word counts as real unless the wanted one is far more common.
OBSCURE_GAP = 1.5
NAME_ZIPF = 4.0  # From here on, a string that is in no dictionary is a word all the same.
_DOUBLED = re.compile(r"(.)\1+")
# American words whose British "spelling" has only one of their meanings, or is another word.
_NOT_JUST_SPELLING = frozenset({"cheque", "storey", "kerb", "draught", "gaol", "philtre", "prise"})
_NOT_SWISS = frozenset({"masse", "massen", "busse"})  # With ß, these are other words.


@lru_cache(maxsize=8192)
def compare(typed: str, wanted: str, language: Language) -> Judgement:
    if typed == wanted or _is_other_spelling(typed, wanted, language):
        return reasons.RIGHT
    if any(map(str.isdigit, typed + wanted)):
        return _compare_numbers(typed, wanted, language)
    entry = language.lexicon[typed]
    close = _is_close(typed, wanted, language)
    if typed in language.articles and wanted in language.articles:
        return reasons.WRONG_ARTICLE
    if unaccented(typed) == unaccented(wanted):
        if is_word(typed, wanted, language):
            return reasons.other_word(typed)
        return reasons.slip("accent", typed, wanted)
    if typed.replace("'", "") == wanted.replace("'", "") and typed not in _REAL_WITHOUT_APOSTROPHE:
        return reasons.slip("apostrophe", typed, wanted)
    if _negates(typed, wanted, language) or _negates(wanted, typed, language):
        return reasons.NEGATION
    if _is_other_number(typed, wanted, language):
        return reasons.NUMBER
    if is_word(typed, wanted, language) or (entry.zipf >= NAME_ZIPF and len(typed) > 3):
        if entry.lemma == language.lexicon.lemma(wanted):
            return reasons.wrong_form(typed)
        return reasons.other_word(typed) if close else reasons.UNRECOGNISED
    return reasons.slip("spelling", typed, wanted) if close else reasons.UNRECOGNISED


_REAL_WITHOUT_APOSTROPHE = frozenset({"its", "were", "well", "hell", "shell", "ill", "shed", "wed"})


def is_word(typed: str, wanted: str, language: Language) -> bool:
    """Whether a teacher would read `typed` as a word of its own."""
    if len(typed) == 1:
        return language.is_small(typed) or typed in "aeiouy"
    entry = language.lexicon[typed]
    if not entry.vouched and language.code == "en":
        entry = language.lexicon[get_american_spelling(typed)]
    gap = language.lexicon[wanted].zipf - entry.zipf
    return entry.vouched and (entry.zipf >= FAMILIAR_ZIPF or gap < OBSCURE_GAP)


def _is_other_spelling(typed: str, wanted: str, language: Language) -> bool:
    if language.code == "de":
        return typed == wanted.replace("ß", "ss") and typed not in _NOT_SWISS
    if language.code != "en" or typed in _NOT_JUST_SPELLING:
        return False
    return bool(get_american_spelling(typed) == get_american_spelling(wanted))


def _compare_numbers(typed: str, wanted: str, language: Language) -> Judgement:
    if typed[0].isdigit() and wanted[0].isdigit():
        # 1,000 and 1000; 7:30 and 7.30
        same = {re.sub(r"[.,](?=\d{3}\b)", "", n).replace(":", ".") for n in (typed, wanted)}
        return reasons.RIGHT if len(same) == 1 else reasons.NUMBER
    spelt = number_words(language).get((wanted,))
    return reasons.IN_WORDS if spelt == typed else reasons.UNRECOGNISED


def _negates(longer: str, word: str, language: Language) -> bool:
    """Whether `longer` is `word` with a "not" attached, however spelt."""
    if longer in language.negations and word not in language.negations:
        return longer.startswith(word) and len(longer) > len(word) + 1
    return any(
        longer.startswith(prefix)
        and len(longer) - len(word) >= len(prefix)
        and OSA.distance(longer[len(prefix) :], word) < min(2, OSA.distance(longer, word))
        for prefix in language.negative_prefixes
    )


def _is_other_number(typed: str, wanted: str, language: Language) -> bool:
    """sixten is a slip for sixteen, so it is none for sixty."""
    numbers = number_words(language)
    if (wanted,) not in numbers:
        return False
    limit = min(OSA.distance(typed, wanted), 3)
    return any(len(n) == 1 and OSA.distance(typed, n[0]) < limit for n in numbers)


def _is_close(typed: str, wanted: str, language: Language) -> bool:
    typed, wanted = unaccented(typed), unaccented(wanted)
    length = len(wanted)
    edits = OSA.distance(typed, wanted, score_cutoff=4)
    mechanical = sorted(typed) == sorted(wanted) or _single(typed) == _single(wanted)
    if not language.lexicon:
        # With no dictionary, a changed letter in a short word or an ending may be another word.
        inside = length > 5 and typed[-1] == wanted[-1] and typed[0] == wanted[0]
        return edits == 1 and ((mechanical and length > 3) or inside)
    if edits > 4 or length < 2:
        return False
    by_ear = OSA.distance(_sound(typed, language), _sound(wanted, language))
    if length < 5:
        return (edits == 1 and (length > 2 or mechanical)) or (by_ear == 0 and edits == 2)
    if length < 7:
        return edits == 1 or by_ear == 0 or (edits == 2 and (by_ear == 1 or mechanical))
    return edits <= 2 or by_ear <= 1 or (edits == 3 and length > 8 and by_ear <= 2)


def _single(word: str) -> str:
    return _DOUBLED.sub(r"\1", word)


def _sound(word: str, language: Language) -> str:
    for spelling, sound in language.sounds.items():
        word = word.replace(spelling, sound)
    return _single(word)
