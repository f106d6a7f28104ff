"""A sentence and many options for its blank, laid out so that one pass of a network reads all.

The sentence comes first, with its key. Each option's tokens follow, but are given the key's place
in the sentence, so the network reads every option as if it stood there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tokenizers import Tokenizer

from engine.items import Gap
from engine.models.masked import in_passage

# What the network says of each option, in log odds.
VERDICTS = ("right", "tempts", "nonsense")
MOST_OPTIONS = 20
TOKENS_EACH_SIDE, TOKENS_PER_OPTION = 48, 6
PLACES = 2 * TOKENS_EACH_SIDE + TOKENS_PER_OPTION + 2
# A token's role. The pieces of a longer option share a role from `PIECES` on, which ties them.
SENTENCE, KEY, WHOLE_OPTION, PIECES = range(4)
ROLES = PIECES + MOST_OPTIONS
START, END, UNKNOWN = 0, 2, 3  # In the vocabularies of RoBERTa and XLM-RoBERTa.


@dataclass(frozen=True)
class Sheet:
    tokens: list[int]
    places: list[int]
    roles: list[int]
    options: list[range]  # Where each option's tokens are.


@lru_cache(maxsize=2**14)
def _tokens(text: str, tokenizer: Tokenizer) -> list[int]:
    found: list[int] = tokenizer.encode(text, add_special_tokens=False).ids
    return found


def lay_out(gap: Gap, options: Sequence[str], tokenizer: Tokenizer) -> Sheet:
    """A sheet of at most `MOST_OPTIONS`."""
    text_before, text_after = in_passage(gap)
    before = [START, *_tokens(text_before.rstrip(), tokenizer)[-TOKENS_EACH_SIDE:]]
    key, *others = (
        _tokens(f" {word}", tokenizer)[:TOKENS_PER_OPTION] or [UNKNOWN]
        for word in (gap.key, *options)
    )
    after = [*_tokens(text_after, tokenizer)[:TOKENS_EACH_SIDE], END]
    tokens = before + key + after
    places = list(range(len(tokens)))
    roles = [SENTENCE] * len(before) + [KEY] * len(key) + [SENTENCE] * len(after)
    spans = []
    for number, pieces in enumerate(others):
        spans.append(range(len(tokens), len(tokens) + len(pieces)))
        tokens += pieces
        places += range(len(before), len(before) + len(pieces))
        roles += [WHOLE_OPTION if len(pieces) == 1 else PIECES + number] * len(pieces)
    return Sheet(tokens, places, roles, spans)
