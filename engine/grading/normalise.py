"""MuLVE's normalisation of what a learner typed."""

from engine.language.writing import clean, fold


def answer_key(typed: str) -> str:
    """The form in which an answer is judged: answers with one key get one verdict.

    Accents stay, and so does inner punctuation, which can make a list of an answer.
    """
    text = fold(clean(typed))
    return text.lstrip('¿¡"“„« ').rstrip('.!?,;"”“» ') or text
