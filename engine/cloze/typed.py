"""Gaps to type into, with a hint that leaves one answer."""

import re

import numpy as np

from engine.cloze.gaps import Opening
from engine.cloze.grammar import Point
from engine.distractors.clues import best
from engine.items import Gap, Question
from engine.language.lexicon import lexicon
from engine.language.words import variants
from engine.models.encoder import Floats
from engine.models.masked import MaskedModel, around_blank

# The key's share among the words that the hint leaves open. The model gives little to a word that
# is right but unusual, so the share is high.
_SURE = 0.99
_SURE_WITHOUT_A_HINT = 0.999
# Its share among its own inflections: "on my wall" could be "on my walls".
_SURE_OF_THE_FORM = 0.85
_MOST_LETTERS = 4
_RIVALS = 1000


def typed_question(
    opening: Opening, point: Point | None, row: Floats, model: MaskedModel
) -> tuple[Question, bool]:
    """The question, and whether the key is its only answer. `row` is the model's for the blank."""
    gap = opening.gap
    (key,) = np.exp(model.chances(around_blank(gap), row, [gap.key]))
    if point is None or not (point.hint or point.suits_typing):
        likeliest = {model.words[at]: float(np.exp(row[at])) for at in best(row, _RIVALS)}
        likeliest.pop(gap.key.lower(), None)
        hint, is_sure = _letters(gap, np.fmax(key, opening.certainty), likeliest)
    elif point.hint:
        rivals = np.nansum(np.exp(model.chances(around_blank(gap), row, point.hinted)))
        hint, is_sure = point.hint, point.suits_typing and key >= _SURE * (key + rivals)
    elif key >= _SURE_WITHOUT_A_HINT:
        hint, is_sure = "", True
    else:  # The first letter of a preposition is most of it, so it is shown among wrong ones.
        wrong = point.options(gap, row, model, chosen_by_teacher=False)[:2]
        is_sure = len(wrong) == 2
        hint = " / ".join(sorted([gap.key, *wrong])) if is_sure else ""
    return Question(gap.stem, gap.key, (), hint=hint, grammar=point is not None), bool(is_sure)


def _letters(gap: Gap, key: float, rivals: dict[str, float]) -> tuple[str, bool]:
    """The fewest first letters that rule the rivals out: never more than half of the word."""
    if not gap.key[0].isalpha() or len(gap.key) < 3:
        return "", False
    if " " in gap.key:
        return re.sub(r"(?<=\w)[\w'’-]+", "…", gap.key), True
    own = variants(gap.key, gap.language)
    rivals = {word: chance for word, chance in rivals.items() if word[0] == gap.key[0].lower()}
    forms = sum(rivals.pop(word) for word in [*rivals] if variants(word, gap.language) & own)
    # The model also has pieces of words, such as the "herb" and "carn" that start longer ones.
    rivals = {
        word: chance
        for word, chance in rivals.items()
        if len(word) > 2
        and lexicon(gap.language)[word].vouched
        and not gap.key.lower().startswith(word)
    }
    for letters in range(1, min(len(gap.key) // 2, _MOST_LETTERS) + 1):
        start = gap.key[:letters]
        others = sum(chance for word, chance in rivals.items() if word.startswith(start.lower()))
        if key >= _SURE * (key + others):
            return f"{start}…", key >= _SURE_OF_THE_FORM * (key + forms)
    return f"{start}…", False
