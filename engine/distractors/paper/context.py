"""Contextual embeddings. MiniLM's token states stand in for ELMo."""

from collections.abc import Sequence

from engine.items import BLANK, Gap
from engine.models.embedder import embedder
from engine.models.encoder import Floats, unit

# Each candidate costs a pass through the model, so it sees only the nearest tokens.
WINDOW = 2
MOST_TOKENS = 24


def sides(gap: Gap) -> tuple[str, str]:
    """The stem before and after the blank. An answer follows its question."""
    before, _, after = gap.stem.partition(BLANK)
    return before, after.lstrip("_")


def in_context(gap: Gap, options: Sequence[str]) -> Floats:
    """For each option, the unit mean of its tokens' states where it stands in the stem."""
    encoder = embedder().encoder

    def tokens(text: str) -> list[int]:
        ids: list[int] = encoder.tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    before, after = sides(gap)
    start, end = encoder.tokenizer.encode("").ids
    left = [start, *tokens(" ".join(before.split()[-WINDOW:]))[-WINDOW:]]
    right = [*tokens(after)[:WINDOW], end]
    texts = [left + (tokens(option)[:MOST_TOKENS] or tokens("?")) + right for option in options]
    return unit(encoder.read(texts, lambda _, states: states[len(left) : -len(right)].mean(axis=0)))
