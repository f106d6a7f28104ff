"""Whether lines of text are a table, a list or prose."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from statistics import median

from engine.formats.tables import SAMPLE_ROWS
from engine.formats.word_list import (
    COLON,
    COMMA,
    DASH,
    MOST,
    PADDED_SIGN,
    SEMICOLON,
    STRONG,
    outside_brackets,
    own_separator,
    without_markers,
)

_QUOTED_CELL = re.compile(r'(?m)(?:^|(?<=[\t;,|])) ?"(?:[^"]|""){0,2000}+"(?=[\t;,|]|$)')
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]*]*(?:\s|$)")
_TAB = re.compile(r"\S *\t|\t\t")
# Programs put no space after a delimiter and people do, so `a;b, c` is split at the semicolon.
_BARE_SEMICOLON = re.compile(r";\S")
_FIGURES = re.compile(r"^[0-9]+,[0-9]+(?:,|$)")
_LONG_PROMPT_WORDS = 8
_LONG_LINE_CHARACTERS = 200


class Shape(Enum):
    LIST = auto()
    PROSE = auto()


_Candidate = tuple[Shape | str, list[re.Pattern[str]]]  # a shape, and the signs that point to it


def shape_of(start: str) -> Shape | str:
    """A list, prose, or the delimiter of a table. What is in nearly every line splits it."""
    unquoted = _QUOTED_CELL.sub("q", start).split("\n")
    lines = [line.strip(" ") for line in unquoted if line.strip(" \t;,")]
    lines = without_markers(lines[:SAMPLE_ROWS])
    # The first line may be a title.
    lines = [outside_brackets(line) for line in (lines[1:] if len(lines) > 2 else lines)]
    signs = [separator.pattern for separator in (*own_separator(lines), *STRONG)]
    not_in_prose: list[_Candidate] = [
        (Shape.LIST, [PADDED_SIGN]),
        ("\t", [_TAB]),
        (";", [_BARE_SEMICOLON]),
        (Shape.LIST, [sign for sign in signs if sign is not DASH.pattern]),
        (",", [COMMA.pattern, _FIGURES]),
    ]
    also_in_prose: list[_Candidate] = [
        (Shape.LIST, signs),
        ("|", [re.compile(r"\|")]),
        (Shape.LIST, [COLON.pattern]),
        (";" if _has_columns(lines) or '"; "' in start else Shape.LIST, [SEMICOLON.pattern]),
        (",", [re.compile(",")]),
    ]
    candidates = not_in_prose + also_in_prose
    prompts = [_prompts(lines, patterns) for _, patterns in candidates]
    enough = max(1, 0.9 * max(map(len, prompts)), len(lines) / 2)
    sentences = sum(len(_SENTENCE_END.findall(line)) for line in lines)
    for candidate, found in zip(candidates, prompts, strict=True):
        shape = candidate[0]
        if len(found) >= enough and (
            candidate in not_in_prose
            or sentences * 4 < len(lines)
            or (shape != "," and not _is_prose(lines, found))
        ):
            return shape
    words = sum(len(line.split()) for line in lines)
    return Shape.PROSE if sentences and words > max(5 * len(lines), 10) else Shape.LIST


def _has_columns(lines: Sequence[str]) -> bool:
    """One line of `a; b; c` may be a card with two answers, but not all of them."""
    counts = {line.count(";") for line in lines}
    return len(lines) > 2 and len(counts) == 1 and counts != {1}


def _prompts(lines: Sequence[str], patterns: Sequence[re.Pattern[str]]) -> list[str]:
    """What stands before the first of these signs, in each line that has one."""
    firsts = (next(filter(None, (p.search(line) for p in patterns)), None) for line in lines)
    return [found.string[: found.start()] for found in firsts if found]


def _is_prose(lines: Sequence[str], prompts: Sequence[str]) -> bool:
    """Lines of sentences that have a dash or a colon; they may also be words and definitions."""
    is_dialogue = len(set(prompts)) * 2 <= len(prompts)
    long_prompts = median(len(prompt.split()) for prompt in prompts) > _LONG_PROMPT_WORDS
    is_regular = len(prompts) >= max(3, MOST * len(lines))
    longest = _LONG_LINE_CHARACTERS if is_regular else _LONG_LINE_CHARACTERS / 3
    return is_dialogue or median(map(len, lines)) > longest or (long_prompts and not is_regular)
