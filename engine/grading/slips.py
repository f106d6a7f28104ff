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

# A word is obscure, and so likelier a slip, if its Zipf frequency is under the first number and
# the wanted word's is higher by the second: wether for weather, wen for when.
OBSCURE = ((3.0, 1.5), (3.5, 2.5))
OBSCURE_WITHOUT_ACCENTS = (3.8, 1.0)  # Slips swell the count of such words: foret for forêt.
TWIN_GAP = 0.4
SWAP_GAP = 2.0  # Two swapped letters that make so much rarer a word are a slip: cuidad.
NAME_ZIPF = 4.0  # From here on, a string that is in no dictionary is a word all the same.
_REAL_WITHOUT_APOSTROPHE = frozenset({"its", "were", "well", "hell", "shell", "ill", "shed", "wed"})
_DOUBLED = re.compile(r"(.)\1+")
# American words whose British "spelling" has only one of their meanings, or is another word.
_NOT_JUST_SPELLING = frozenset({"cheque", "storey", "kerb", "draught", "gaol", "practise", "prise"})
_NOT_SWISS = frozenset({"masse", "massen", "busse"})  # With ß, these are other words.


@lru_cache(maxsize=8192)
def compare(typed: str, wanted: str, language: Language) -> Judgement:
    if typed == wanted or _is_other_spelling(typed, wanted, language):
        return reasons.RIGHT
    if any(map(str.isdigit, typed + wanted)):
        return _compare_numbers(typed, wanted, language)
    if typed in language.articles and wanted in language.articles:
        return reasons.WRONG_ARTICLE
    if unaccented(typed) == unaccented(wanted):
        twin = _is_accent_twin(typed, wanted, language)
        return reasons.other_word(typed) if twin else reasons.wrong_accent(typed, wanted)
    if typed.replace("'", "") == wanted.replace("'", ""):
        twin = not _REAL_WITHOUT_APOSTROPHE.isdisjoint((typed, wanted))
        return reasons.other_word(typed) if twin else reasons.misspelt(typed, wanted)
    if typed.replace("ß", "ss") == wanted and wanted not in _NOT_SWISS:
        return reasons.misspelt(typed, wanted)
    if _negates(typed, wanted, language) or _negates(wanted, typed, language):
        return reasons.NEGATION
    if _is_other_number(typed, wanted, language):
        return reasons.NUMBER
    entry, close = language.lexicon[typed], _is_close(typed, wanted, language)
    # A plural that English lacks is bad grammar and no slip: informations.
    plural = language.code == "en" and typed == f"{wanted}s" and not wanted.endswith("s")
    if plural or (entry.vouched and entry.lemma == language.lexicon.lemma(wanted)):
        return reasons.wrong_form(typed)
    is_swap = OSA.distance(typed, wanted) == 1 and sorted(typed) == sorted(wanted)
    if is_swap and len(wanted) > 4 and language.lexicon[wanted].zipf - entry.zipf >= SWAP_GAP:
        return reasons.misspelt(typed, wanted)
    if is_word(typed, wanted, language) or (entry.zipf >= NAME_ZIPF and len(typed) > 3):
        return reasons.other_word(typed) if close else reasons.UNRECOGNISED
    return reasons.misspelt(typed, wanted) if close else reasons.UNRECOGNISED


def is_word(typed: str, wanted: str, language: Language) -> bool:
    """Whether a teacher would read `typed` as a word of its own."""
    entry = language.lexicon[get_american_spelling(typed) if language.code == "en" else typed]
    gap = language.lexicon[wanted].zipf - entry.zipf
    return entry.vouched and not any(entry.zipf < zipf and gap >= lead for zipf, lead in OBSCURE)


def _is_accent_twin(typed: str, wanted: str, language: Language) -> bool:
    """Whether other accents make another word: ou and où."""
    entry = language.lexicon[typed]
    gap = language.lexicon[wanted].zipf - entry.zipf
    if language.accent_twins:
        listed = not language.accent_twins.isdisjoint((typed, wanted))
        # An unlisted word of its own (hablo, habló) is about as common as its twin.
        return entry.vouched and (listed or gap < TWIN_GAP)
    zipf, lead = OBSCURE_WITHOUT_ACCENTS
    swamped = typed == unaccented(typed) and entry.zipf < zipf and gap >= lead
    return is_word(typed, wanted, language) and not swamped


def _is_other_spelling(typed: str, wanted: str, language: Language) -> bool:
    if language.code == "de":
        return typed == wanted.replace("ß", "ss") and typed not in _NOT_SWISS
    if language.code != "en" or typed in _NOT_JUST_SPELLING:
        return False
    return bool(get_american_spelling(typed) == get_american_spelling(wanted)) or (
        typed == unaccented(wanted)  # cafe
    )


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
    if edits > 4 or min(length, len(typed)) < 2 or (edits > 1 and wanted.endswith(typed)):
        return False
    mechanical = sorted(typed) == sorted(wanted) or _single(typed) == _single(wanted)
    if not language.lexicon:
        # With no dictionary, a changed letter in a short word or an ending may be another word.
        inside = length > 5 and typed[-1] == wanted[-1] and typed[0] == wanted[0]
        return edits == 1 and ((mechanical and length > 3) or inside)
    by_ear = OSA.distance(_sound(typed, language), _sound(wanted, language))
    if length < 5:
        return (edits == 1 and (length > 2 or mechanical or typed[0] == wanted[0])) or (
            by_ear == 0 and edits == 2
        )
    if length < 7:
        return edits == 1 or by_ear == 0 or (edits == 2 and (by_ear == 1 or mechanical))
    same_start = typed[:2] == wanted[:2]
    return min(edits, by_ear + 1) <= 2 or (
        same_start and min(edits, by_ear + 1) <= min(length / 3, 3)
    )


def _single(word: str) -> str:
    return _DOUBLED.sub(r"\1", word)


def _sound(word: str, language: Language) -> str:
    for spelling, sound in language.sounds.items():
        word = word.replace(spelling, sound)
    return _single(word)
