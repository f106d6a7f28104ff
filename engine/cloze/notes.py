"""What the teacher is told about a quiz."""

from collections.abc import Sequence

from engine.cloze.limits import MAX_KEY_CHARACTERS
from engine.sentences import sentence

_WORDS_NAMED = 10


def too_few_sentences(made: int, wanted: int, sentences: int) -> str:
    return sentence(
        "Questions made: {made} of {wanted}. Each needs a full sentence of its own, and this "
        "text has {sentences}. Use a longer text, or put the words to ask in "
        "[brackets].",
        made=made,
        wanted=wanted,
        sentences=sentences,
    )


def too_few_fair_gaps(made: int, wanted: int) -> str:
    return sentence(
        "Questions made: {made} of {wanted}. The other words would have several right answers, or "
        "give another answer away. Use a longer text, or put the words to ask in [brackets].",
        made=made,
        wanted=wanted,
    )


def not_found(words: Sequence[str]) -> str:
    return sentence("Left out {words}: not found in the text.", words=_listed(words))


def too_long(words: Sequence[str]) -> str:
    return sentence(
        "Left out {words}: a gap can hold {limit} characters at most.",
        words=_listed(words),
        limit=MAX_KEY_CHARACTERS,
    )


def no_sentence(words: Sequence[str]) -> str:
    return sentence("Left out {words}: a gap needs a sentence around it.", words=_listed(words))


def no_safe_options(words: Sequence[str]) -> str:
    return sentence(
        "Left out {words}: three options that are surely wrong there could not be found. "
        "A sentence that says more about the word would help.",
        words=_listed(words),
    )


def open_context(words: Sequence[str]) -> str:
    return sentence(
        "Check the questions on {words}: their sentences may allow other answers too.",
        words=_listed(words),
    )


def given_away(words: Sequence[str]) -> str:
    return sentence(
        "Learners can read {words} in a question's sentence, which gives the answer away.",
        words=_listed(words),
    )


def unclosed_bracket(words: Sequence[str]) -> str:
    return sentence("The bracket at {words} has no partner, so it is no gap.", words=_listed(words))


def _listed(words: Sequence[str]) -> str:
    words = list(dict.fromkeys(words))
    named = [f"“{w if len(w) <= MAX_KEY_CHARACTERS else w[:30] + '…'}”" for w in words]
    return ", ".join(named[:_WORDS_NAMED] + ["…"] * (len(named) > _WORDS_NAMED))
