"""What a grammar gap practises, and which of its rivals are wrong."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from engine.cloze.limits import DISTRACTORS_PER_QUESTION
from engine.items import Gap
from engine.models.encoder import Floats
from engine.models.masked import MaskedModel, around_blank

# Rather than lose a gap that the teacher chose, its least likely suspects need only these odds.
_LEAST_ODDS = 50


class Kind(StrEnum):
    VERB = "verb"
    COMPARISON = "comparison"
    AUXILIARY = "auxiliary"
    MODAL = "modal"
    INFINITIVE = "infinitive"
    PREPOSITION = "preposition"
    ARTICLE = "article"
    QUANTIFIER = "quantifier"
    PRONOUN = "pronoun"
    LINKER = "linker"


@dataclass(frozen=True)
class Point:
    """Each of the `suspects` is wrong if the key is so many times likelier in the blank."""

    kind: Kind
    suspects: Mapping[str, float] = field(default_factory=dict)
    impossible: tuple[str, ...] = ()  # Wrong by a rule of grammar, whatever the model says.
    hint: str = ""  # Shown beside a typed gap,
    hinted: tuple[str, ...] = ()  # which then admits only the key and these.
    suits_typing: bool = True  # False if typing would be trivial, or would allow other answers.

    @property
    def is_vocabulary_too(self) -> bool:
        return self.kind in (Kind.VERB, Kind.COMPARISON)

    def options(
        self, gap: Gap, row: Floats, model: MaskedModel, *, chosen_by_teacher: bool
    ) -> list[str]:
        """The most tempting first. `row` holds the model's log-probabilities for the blank."""
        key, *chances = model.chances(around_blank(gap), row, [gap.key, *self.suspects])
        odds = {word: math.exp(key - c) for word, c in zip(self.suspects, chances, strict=True)}
        ranked = sorted((word for word in odds if odds[word] > _LEAST_ODDS), key=odds.__getitem__)
        wrong = [word for word in ranked if odds[word] > self.suspects[word]]
        wrong = list(dict.fromkeys([*wrong, *self.impossible]))
        if chosen_by_teacher:
            doubtful = [word for word in reversed(ranked) if word not in wrong]
            wrong += doubtful[: max(DISTRACTORS_PER_QUESTION - len(wrong), 0)]
        is_capitalised = gap.key[0].isupper() and (gap.key != "I" or gap.stem.startswith("_"))
        return [word[0].upper() + word[1:] if is_capitalised else word for word in wrong]
