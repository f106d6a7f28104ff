"""Texts that are set line by line: numbered lines, lists of steps, and verse."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

ENDS_A_SENTENCE = re.compile(r"[.!?…](?:[\"'”’“«)\]]| ?»)*(?:\[[^\[\]]{1,20}\])*$")
ITEM_MARK = re.compile(r"(?:[-*•·▪◦]|\(?\d{1,3}[.)]|\(?[a-z]\)) ")

_LINE_NUMBER = re.compile(r"(\d{1,3}) (?=\D)")
_RUNS_ON = re.compile(r"[,;]$|^(?:And|Und|Et|Y) ")
_SHORTEST_RUN = 3
_WORDS_IN_A_LINE = range(4, 25)


def without_line_numbers(lines: Sequence[str]) -> list[str]:
    """Textbooks number every line or every fifth, so the numbers keep pace with the lines."""
    filled = [at for at, line in enumerate(lines) if line]
    found = {
        at: (match, int(match[1]) - place)
        for place, at in enumerate(filled)
        if (match := _LINE_NUMBER.match(lines[at]))
    }
    votes = Counter[int]()
    for at, (match, offset) in found.items():
        if (
            len(lines[at].split()) > _WORDS_IN_A_LINE.start
        ):  # "2 eggs" above "3 apples" is a recipe.
            votes[offset] += 2 + match[1].endswith(("0", "5"))
    cuts = {at: match.end() for at, (match, offset) in found.items() if votes[offset] >= 6}
    return [line[cuts.get(at, 0) :] for at, line in enumerate(lines)]


def with_full_stops(lines: Sequence[str], *, is_wrapped: bool) -> list[str]:
    """End each line of a list of sentences, and each couplet of a poem, as a sentence."""

    def is_a_clause(line: str) -> bool:
        item = ITEM_MARK.match(line)
        words = line[item.end() if item else 0 :].lstrip('["“').split()
        return not line or (
            len(words) in _WORDS_IN_A_LINE
            and words[0][0].isupper()
            and 2 * sum(word.islower() for word in words) > len(words)
            and not line.endswith(":")
            and (bool(item) or not is_wrapped)
        )

    ended: list[str] = []
    for are_clauses, group in groupby(lines, is_a_clause):
        run = list(group)
        filled = [line for line in run if line]
        unended = sum(not ENDS_A_SENTENCE.search(line[-40:]) for line in filled)
        if are_clauses and len(filled) >= _SHORTEST_RUN and 2 * unended >= len(filled):
            is_verse = any(_RUNS_ON.search(line) and not ITEM_MARK.match(line) for line in filled)
            run = [*map(_ended, _couplets(run) if is_verse else run)]
        ended += run
    return ended


def _couplets(verse: Sequence[str]) -> Iterator[str]:
    first = ""
    for line in verse:
        if first:
            yield from [f"{first} / {line}"] if line else [first, line]
            first = ""
        elif line and not ENDS_A_SENTENCE.search(line[-40:]):
            first = line
        else:
            yield line
    if first:
        yield first


def _ended(line: str) -> str:
    return line if not line or ENDS_A_SENTENCE.search(line[-40:]) else f"{line.rstrip(',;')}."
