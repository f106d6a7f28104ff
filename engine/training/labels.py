"""The lists that a labelled line sorts its options into, and which model learns from the line."""

import zlib
from collections.abc import Callable

import numpy as np

from engine.errors import InputError
from engine.training.datasets import Example, listed

# "distractors" are wrong and tempt, "dull" ones are only wrong, and "unusable" ones are silly.
RIGHTNESS = {"dull": 0.0, "unusable": 0.0, "distractors": 0.0, "doubtful": 0.5, "valid": 1.0}
APPEAL = {"unusable": -1.0, "dull": 0.0, "distractors": 1.0}
PER_CENT_FOR_THE_GATE = 18
# The shares of votes up to which a word is no substitute, and from which it is one.
STRAY_VOTES, MAJORITY = 0.1, 0.6


def rightness(example: Example, shape: Callable[[str], str | None]) -> dict[str, float]:
    """Each option from 0 (wrong) to 1 (right). Votes are for lemmas, which `shape` inflects."""
    if "votes" not in example.row:
        return {w: label for name, label in RIGHTNESS.items() for w in listed(example.row, name)}
    try:
        shares = sorted((yes / voters, str(word)) for word, yes, voters in example.row["votes"])
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise InputError(
            f'The line with the key "{example.gap.key}": write each of its "votes" as '
            '["word", votes for it, voters].'
        ) from error
    return {
        option: float(np.interp(share, (STRAY_VOTES, MAJORITY), (0, 1)))
        for share, word in shares
        if (option := shape(word))
    }


def sentence_number(example: Example) -> int:
    """The same for all gaps in one sentence, so that they are never split up."""
    return zlib.crc32(example.gap.filled(example.gap.key).encode())


def is_for_the_gate(example: Example) -> bool:
    """The gate weighs the proofreader's verdicts, so it needs lines that the proofreader lacked."""
    return sentence_number(example) % 100 < PER_CENT_FOR_THE_GATE
