"""What the quiz needs to know of a word in any language."""

from engine.language.english import forms
from engine.language.english.function_words import FUNCTION_WORDS
from engine.language.morphology import listed, morphology


def variants(word: str, language: str) -> frozenset[str]:
    """Two words are forms or spellings of one if their variants meet."""
    return forms.variants(word) if language == "en" else morphology(language).variants(word)


def function_words(language: str) -> frozenset[str]:
    return FUNCTION_WORDS if language == "en" else listed(language, "function_words")


def leads(language: str) -> frozenset[str]:
    """What a word list may put before a word: "to borrow", "der Hafen"."""
    return frozenset({"to", "a", "an", "the"}) if language == "en" else listed(language, "leads")
