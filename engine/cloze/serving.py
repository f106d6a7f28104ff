"""Which of a gap's safe options learners see, and which are kept as spares."""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice

from rapidfuzz.distance import Prefix
from wordfreq import zipf_frequency

from engine.cloze.limits import DISTRACTORS_PER_QUESTION, SPARES_PER_QUESTION
from engine.distractors.options import Option
from engine.distractors.screen import Screen
from engine.distractors.screen.rules import stands_out_by_length
from engine.items import Distractor, Gap
from engine.models.embedder import embedder

# In Zipf points. A beginner who is asked "eggs" cannot be tempted by "spores".
_KNOWN_TO_LEARNERS, _MUCH_RARER = 3.7, 1.0
_SILLY_BELOW = -0.1
# An option's likeness in meaning to the sentence. A word that merely starts like the key is more
# often a stray: "softness" for "software".
_OFF_THE_SUBJECT, _LOOK_ALIKE_OFF_THE_SUBJECT = 0.07, 0.2
_LETTERS_OF_A_LOOK_ALIKE = 3


def served(gap: Gap, ranked: Sequence[Option]) -> Sequence[Option]:
    """The first three that leave the key inconspicuous, or none."""
    screen = Screen(gap) if gap.language == "en" else None
    for three in combinations(ranked, DISTRACTORS_PER_QUESTION):
        last, *others = texts = [option.text for option in three]
        if not (screen.clashes(last, others) if screen else stands_out_by_length(gap.key, texts)):
            return three
    return ()


def faults(gap: Gap, option: Option) -> int:
    """In how many ways a learner can rule the option out without understanding the sentence."""
    key, own = (zipf_frequency(text, gap.language) for text in (gap.key, option.text))
    is_obscure = key > _KNOWN_TO_LEARNERS and own < min(key - _MUCH_RARER, _KNOWN_TO_LEARNERS)
    is_a_phrase = " " in option.text and " " not in gap.key
    return is_obscure + is_a_phrase + (option.appeal < _SILLY_BELOW)


def subject_first(gap: Gap, options: Sequence[Option]) -> list[Option]:
    """An English term's options, with those from another subject moved to the end."""
    vectors = embedder().embed([gap.filled(gap.key), *(option.text for option in options)])
    likeness = dict(zip(options, vectors[1:] @ vectors[0], strict=True))

    def strays(option: Option) -> bool:
        looks_alike = Prefix.similarity(gap.key, option.text) >= _LETTERS_OF_A_LOOK_ALIKE
        least = _LOOK_ALIKE_OFF_THE_SUBJECT if looks_alike else _OFF_THE_SUBJECT
        return bool(likeness[option] < least) or option.appeal < _SILLY_BELOW

    return sorted(options, key=strays)


def spares(key: str, options: Iterable[Distractor]) -> tuple[Distractor, ...]:
    """The first that can take any option's place and not leave the key far longest or shortest."""
    fit = (option for option in options if not stands_out_by_length(key, [option.text]))
    return tuple(islice(fit, SPARES_PER_QUESTION))
