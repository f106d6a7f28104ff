"""The lists that a labelled line sorts its options into, and which model learns from the line."""

import zlib

from engine.training.datasets import Example

# "distractors" are wrong and tempt, "dull" ones are only wrong, and "unusable" ones are silly.
RIGHTNESS = {"dull": 0.0, "unusable": 0.0, "distractors": 0.0, "doubtful": 0.5, "valid": 1.0}
APPEAL = {"unusable": -1.0, "dull": 0.0, "distractors": 1.0}
PER_CENT_FOR_THE_GATE = 18


def sentence_number(example: Example) -> int:
    """The same for all gaps in one sentence, so that they are never split up."""
    return zlib.crc32(example.gap.filled(example.gap.key).encode())


def is_for_the_gate(example: Example) -> bool:
    """The gate weighs the proofreader's verdicts, so it needs lines that the proofreader lacked."""
    return sentence_number(example) % 100 < PER_CENT_FOR_THE_GATE
