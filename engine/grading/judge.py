"""Judge a typed answer."""

from collections.abc import Sequence

from engine.grading.normalise import answer_key
from engine.grading.verdict import Judgement, Verdict
from engine.items import Card
from engine.language.lexicon import lexicon

JUDGE_VERSION = "rules-0"


def warm_up(language: str | None) -> None:
    lexicon(language)


def judge(
    card: Card, typed: str, *, language: str | None, others: Sequence[Card] = ()
) -> Judgement:
    key = answer_key(typed)
    if key and key == answer_key(card.answer):
        return Judgement(Verdict.CORRECT, "That's right.")
    for other in others:
        if key == answer_key(other.answer):
            return Judgement(Verdict.WRONG, f"That means “{other.prompt}”.")
    return Judgement(Verdict.WRONG, "That is not the card's word.")
