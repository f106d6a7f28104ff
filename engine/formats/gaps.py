"""A text with several gaps becomes one stem for each."""

import re

from engine.formats.entries import tidy
from engine.formats.material import MAX_PROMPT_CHARACTERS
from engine.items import BLANK

_SENTENCE_END = re.compile(r"[.!?…。]\s|\n")


def gap_stem(text: str, start: int, end: int) -> str:
    """`text` with a blank for `text[start:end]`; only that sentence, if the whole is too long."""
    reach = 2 * MAX_PROMPT_CHARACTERS
    before, after = text[max(0, start - reach) : start], text[end : end + reach]
    whole = tidy(before + BLANK + after)
    if len(whole) <= MAX_PROMPT_CHARACTERS:
        return whole
    stop = _SENTENCE_END.search(after)
    return _SENTENCE_END.split(before)[-1] + BLANK + (after[: stop.end()] if stop else after)
