"""MuLVE's normalisation of what a learner typed."""

import re

from engine.language.writing import clean, fold, split_words


def answer_key(typed: str) -> str:
    """The form in which an answer is judged: answers with one key get one verdict.

    Accents stay, and so does inner punctuation, which can make a list of an answer.
    """
    text = fold(clean(typed))
    return text.lstrip('¿¡"“„« ').rstrip('.!?,;"”“» ') or text


def normalised(text: str) -> str:
    """The paper's "normalized" text: lower-case words, with no punctuation or brackets."""
    return " ".join(split_words(re.sub(r"\([^()]*\)", " ", fold(clean(text)))))
