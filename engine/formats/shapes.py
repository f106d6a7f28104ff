"""Whether lines of text are a table, a list or prose."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from statistics import median

from engine.formats.word_list import (
    COLON,
    DASH,
    MOST,
    STRONG,
    outside_brackets,
    own_separator,
    without_markers,
)

_QUOTED_CELL = re.compile(r'(?m)(?:^|(?<=[\t;,|])) ?"(?:[^"]|""){0,2000}+"(?=[\t;,|]|$)')
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*]*(?:\s|$)")
_LONG_PROMPT_WORDS = 8


class Shape(Enum):
    LIST = auto()
    PROSE = auto()


def shape_of(start: str) -> Shape | str:
    """A list, prose, or the delimiter of a table. What is in nearly every line splits it."""
    unquoted = _QUOTED_CELL.sub("q", start)
    lines = without_markers(
        [line.strip(" ") for line in unquoted.split("\n") if line.strip()][:200]
    )
    lines = [outside_brackets(line) for line in (lines[1:] if len(lines) > 2 else lines)]
    signs = [separator.pattern for separator in (*own_separator(lines), *STRONG)]
    # Programs put no space after a delimiter and people do, so `a;b, c` is split at the semicolon.
    candidates: list[tuple[Shape | str, list[re.Pattern[str]]]] = [
        ("\t", [re.compile(r"\S *\t|\t\t")]),
        (";", [re.compile(r";\S")]),
        (Shape.LIST, [sign for sign in signs if sign is not DASH.pattern]),
        (",", [re.compile(r"[^0-9],\S|,[^\s0-9]|^[0-9]+,[0-9]+(?:,|$)")]),
        (Shape.LIST, signs),
        ("|", [re.compile(r"\|")]),
        (";", [re.compile(";")]),
        (Shape.LIST, [COLON.pattern]),
        (",", [re.compile(",")]),
    ]
    prompts = [_prompts(lines, patterns) for _, patterns in candidates]
    most = max(map(len, prompts))
    for place, ((shape, _), found) in enumerate(zip(candidates, prompts, strict=True)):
        if not found or len(found) < max(0.9 * most, len(lines) / 2):
            continue
        # Prose has dashes, semicolons, colons and commas too, with spaces after them.
        if place < 4 or not _is_prose(lines, found, by_comma=shape == ","):
            return shape
    words = sum(len(line.split()) for line in lines)
    sentences = sum(len(_SENTENCE_END.findall(line)) for line in lines)
    return Shape.PROSE if sentences and words > max(5 * len(lines), 10) else Shape.LIST


def _prompts(lines: Sequence[str], patterns: Sequence[re.Pattern[str]]) -> list[str]:
    """What stands before the first of these signs, in each line that has one."""
    firsts = (next(filter(None, (p.search(line) for p in patterns)), None) for line in lines)
    return [found.string[: found.start()] for found in firsts if found]


def _is_prose(lines: Sequence[str], prompts: Sequence[str], *, by_comma: bool) -> bool:
    sentences = sum(len(_SENTENCE_END.findall(line)) for line in lines)
    if sentences * 4 < len(lines):
        return False
    if by_comma or median(map(len, lines)) > 200:
        return True
    speakers = len(set(prompts)) * 2 <= len(prompts)  # `Tom: Hello.` is a dialogue.
    is_long = median(len(prompt.split()) for prompt in prompts) > _LONG_PROMPT_WORDS
    return speakers or (is_long and len(prompts) < max(2, MOST * len(lines)))
