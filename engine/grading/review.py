"""Which rejected answers a teacher should see first."""

from rapidfuzz.distance import Levenshtein

from engine.grading.normalise import answer_key
from engine.language import LANGUAGES
from engine.language.notation import read_forms
from engine.language.tables import Language, language_of, read
from engine.language.writing import Words, clean

LONGEST_ANSWER = 250
FAMILIAR_ZIPF = 2.5
UNKNOWN_WORDS = 0.2  # The weight of an answer in no dictionary: mash, or another language.


def likely_synonym(card_answer: str, typed: str) -> float:
    """MuLVE's edit ratio, from 0 to 1: an answer far from the card's is no slip of it.

    Keyboard mash is far from it too, so the ratio counts in full only for familiar words.
    """
    answer = answer_key(typed)
    words = language_of(None).words(answer)
    if not words or len(answer) > LONGEST_ANSWER or is_shrug(words):
        return 0.0
    text = clean(card_answer)
    # The card's language is the one that knows most of its words, and then most of the answer's.
    language = max(
        map(language_of, LANGUAGES), key=lambda one: (_known(text, one), _known(answer, one))
    )
    given = _bare(language.words(answer), language)
    forms = (_bare(form.words, language) for form in read_forms(text, language))
    ratio = min((Levenshtein.normalized_distance(given, form) for form in forms), default=1.0)
    return ratio * (UNKNOWN_WORDS + (1 - UNKNOWN_WORDS) * _known(answer, language))


def is_shrug(words: Words) -> bool:
    """Whether the words only say that the learner does not know."""
    return " ".join(words) in _SHRUGS


def _bare(words: Words, language: Language) -> str:
    return " ".join([word for word in words if not language.is_small(word)] or words)


def _known(text: str, language: Language) -> float:
    entries = [language.lexicon[word] for word in language.words(text) if len(word) > 1]
    familiar = sum(entry.vouched and entry.zipf >= FAMILIAR_ZIPF for entry in entries)
    return familiar / max(len(entries), 1)


_SHRUGS = frozenset(read("shrugs.txt").replace("\n", ", ").split(", "))
