"""A second look at the answers that the rules leave open. docs/grading.md describes it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, Self

from engine.grading import reasons
from engine.grading.judge import JUDGE_VERSION, judge
from engine.grading.key import Key, key_for
from engine.grading.matching import severity
from engine.grading.normalise import answer_key
from engine.grading.verdict import Judgement, Strictness, Verdict
from engine.items import Card
from engine.language.tables import language_of

MOST_ACCEPTED = 20
MOST_LISTED = 3


class Model(Protocol):
    version: str

    def accepts(
        self, key: Key, typed: str, others: Sequence[Card], accepted: Sequence[str]
    ) -> bool: ...

    def warm_up(self) -> None: ...


class MeaningJudge:
    """Loading is instant: a model is fetched and read when an answer first needs it."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self.version = f"{JUDGE_VERSION}+{model.version}"

    @classmethod
    def load(cls, grader: Path | None = None) -> Self:
        """With the fine-tuned model in `grader` or CLOZEBOT_GRADER_DIR, or else the trees."""
        if folder := grader or os.environ.get("CLOZEBOT_GRADER_DIR"):
            from engine.grading.meaning.fine_tuned import FineTuned

            return cls(FineTuned(Path(folder)))
        from engine.grading.meaning.classifier import serving_classifier

        return cls(serving_classifier())

    def warm_up(self) -> None:
        """Download and load now what the first open answer would otherwise wait for."""
        self._model.warm_up()

    def judge(
        self,
        card: Card,
        typed: str,
        *,
        language: str | None,
        others: Sequence[Card] = (),
        accepted: Sequence[str] = (),
        strictness: Strictness = Strictness(),  # noqa: B008  (frozen)
    ) -> Judgement:
        """Never worse than the rules. `accepted` is what the teacher allowed for this card."""
        key = key_for(card, language_of(language), strictness)
        accepted = accepted[:MOST_ACCEPTED]
        whole = judge(card, typed, language=language, others=others, strictness=strictness)
        if whole.settled:
            return whole
        listed = [part for part in re.split("[,;/]", typed) if key.language.words(part)]
        if 1 < len(listed) <= MOST_LISTED and not any(form.sentence for form in key.forms):
            worst = max((self._one(key, part, others, accepted) for part in listed), key=severity)
        else:
            worst = self._one(key, typed, others, accepted)
        if worst.verdict is Verdict.WRONG:
            return Judgement(Verdict.WRONG, whole.reason)
        return worst if worst.verdict is Verdict.TYPO else reasons.synonym_of(key.text)

    def _one(
        self, key: Key, typed: str, others: Sequence[Card], accepted: Sequence[str]
    ) -> Judgement:
        def by_rules(card: Card, others: Sequence[Card] = ()) -> Judgement:
            code = key.language.code
            return judge(card, typed, language=code, others=others, strictness=key.strictness)

        if (own := by_rules(key.card, others)).settled:
            return own
        allowed = (by_rules(Card(key.card.prompt, answer)) for answer in accepted)
        # Beside an accepted "le pont", "la pont" is wrong, whatever a model makes of the noun.
        like_allowed = min(allowed, key=severity, default=own)
        if like_allowed.verdict is not Verdict.WRONG or like_allowed is reasons.WRONG_ARTICLE:
            return like_allowed
        if not self._model.accepts(key, typed, others, accepted):
            return own
        return reasons.NO_ARTICLE if _lacks_article(key, typed) else reasons.SYNONYM


def _lacks_article(key: Key, typed: str) -> bool:
    language, articles = key.language, key.language.articles
    if not key.strictness.articles or language.code == "en" or not key.forms:
        return False
    nouns = all(form.words[0] in articles and not form.sentence for form in key.forms)
    fixed = any(form.words in language.fixed_phrases for form in key.forms)
    return nouns and not fixed and language.words(answer_key(typed))[0] not in articles
