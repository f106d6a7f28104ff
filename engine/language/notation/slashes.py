"""Decide how far a slash reaches: a word (get on/off the bus) or a phrase (a lot of / lots of)."""

from engine.language.notation.endings import same_stem
from engine.language.notation.tokens import Kind, Token
from engine.language.tables import Language
from engine.language.writing import fold

MAX_READINGS = 48

Pieces = tuple[Token, ...]


def without_slashes(entry: list[Token], language: Language, *, narrow: bool) -> list[Pieces]:
    """Each reading of the entry. With `narrow`, a slash that gives no clue reaches one word."""
    slashes = [at for at, token in enumerate(entry) if token.kind is Kind.SLASH][:MAX_READINGS]
    bounds = [*slashes, len(entry)]
    finished: list[Pieces] = []
    growing = [tuple(entry[: bounds[0]])]
    for at, end in zip(slashes, bounds[1:], strict=True):
        left, right = growing[-1], tuple(entry[at + 1 : end])
        reach = _reach(left, right, entry[at].spaced, language)
        if reach == (len(left), len(right)) != (1, 1):
            finished += growing
            growing = [right]
            continue
        if not reach and not narrow:
            finished += [*growing, right]
        taken, given = reach or (1, 1)
        swapped = [(*r[:-taken], *right) for r in growing if r[-taken:] == left[-taken:]]
        growing = [*((*r, *right[given:]) for r in growing), *swapped][-MAX_READINGS:]
    return [*growing, *finished][: 2 * MAX_READINGS]


def _reach(left: Pieces, right: Pieces, spaced: bool, language: Language) -> tuple[int, int] | None:
    """How many pieces on the left and on the right stand for each other; None without a clue."""
    whole = (len(left), len(right))
    if not left or not right or whole == (1, 1):
        return whole
    before, after = ([fold(t.text).strip(".?!¿¡") for t in side] for side in (left, right))
    phrases = min(whole) > 1
    if phrases and before[0] == after[0]:
        return whole
    objects = {(before[-1],), tuple(after[1:2])} <= language.placeholders.keys()
    if objects and (language.is_small(after[0]) or tuple(after[:2]) in language.placeholders):
        # conocer algo / a alguien, but acordarse de algo / de alguien
        return (2 if phrases and {before[-2], after[0]} <= language.prepositions else 1, 2)
    if len(right) > 1 and same_stem(before[-1], after[-1], language):
        return whole
    for taken in range(1, len(left) + 1):
        if _parallel(before[-taken], after[0], language):
            return (taken, 1 if taken == 1 else len(right))
    if len(left) == 1 and language.is_small(before[0]):
        return (1, 1)
    return whole if language.is_small(after[0]) or (phrases and spaced) else None


def _parallel(first: str, second: str, language: Language) -> bool:
    kinds = (language.articles, language.prepositions, language.pronouns, language.contrasts)
    return (
        any(first in kind and second in kind for kind in (*kinds, language.subjects))
        or all((word,) in language.placeholders for word in (first, second))
        or same_stem(first, second, language)
    )
