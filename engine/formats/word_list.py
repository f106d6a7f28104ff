"""Pasted lists with one card a line, such as `der Hund = the dog`."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from engine.errors import InputError
from engine.items import Card

MAX_CARDS = 2000
MAX_SIDE_CHARACTERS = 300
EXAMPLE = "der Hund = the dog"

# Strongest first: in `groß = big; large` the semicolon belongs to the answer.
SEPARATORS = {
    "a tab": re.compile(r"\t+"),
    "→": re.compile(r"[-=]>|→"),
    "=": re.compile(r"=+"),
    "a dash": re.compile(r" -{1,2} |(?<![0-9])[–—]|[–—](?![0-9])"),
    ";": re.compile(r";"),
    ":": re.compile(r"(?<![0-9]):|:(?![0-9])"),
}
# These also occur inside ordinary phrases, so they split only a list that mostly uses them.
WEAK_SEPARATORS = {";", ":"}
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BULLET = re.compile(r"[-–*]\s+|[•·▪◦]\s*")
_NUMBERING = re.compile(r"([0-9]{1,4})[.)](?![0-9])\s*")


@dataclass(frozen=True)
class WordList:
    cards: list[Card]
    notes: list[str]  # on each line that did not become a card of its own


def read_word_list(text: str) -> WordList:
    numbered = enumerate((line.strip() for line in text.splitlines()), 1)
    lines = _without_markers({number: line for number, line in numbered if line})
    if len(lines) > MAX_CARDS:
        raise InputError(f"A set holds up to {MAX_CARDS:,} cards. Split this list into several.")
    used = Counter(_separator(line) for line in lines.values())
    unusual = {weak for weak in WEAK_SEPARATORS if used[weak] * 2 < len(lines)}
    # `Unit 3 – Animals` above a list that is otherwise split by `=` is its heading.
    first = _separator(next(iter(lines.values()), ""))
    if first not in (None, "=") and used[first] == 1 and max(used.values()) > 1:
        unusual.add(str(first))
    answers: dict[str, list[str]] = {}
    notes = []
    for number, line in lines.items():
        where = f"Line {number} (“{line if len(line) <= 40 else line[:39] + '…'}”)"
        try:
            prompt, answer = _sides(line, unusual)
        except InputError as fault:
            notes.append(f"{where} is left out: {fault}")
            continue
        earlier = answers.setdefault(prompt, [])
        if answer in earlier:
            notes.append(f"{where} is left out: it repeats an earlier card.")
            continue
        if earlier:  # A learner could not tell which of the two cards is being asked.
            notes.append(f"{where} joins an earlier card with that prompt: either answer is right.")
        earlier.append(answer)
    if not answers:
        cause = f" {notes[0]}" if notes else ""
        raise InputError(f"I found no cards.{cause} Write one card a line, like: {EXAMPLE}")
    return WordList([Card(prompt, "; ".join(found)) for prompt, found in answers.items()], notes)


def _without_markers(lines: dict[int, str]) -> dict[int, str]:
    """Drop bullets, and numbers that count the lines: `3. Mai = 3 May` alone keeps its day."""
    counted = [int(found[1]) for line in lines.values() if (found := _NUMBERING.match(line))]
    in_sequence = sum(b == a + 1 for a, b in pairwise(counted))
    is_numbered = in_sequence > 0 and (in_sequence + 1) * 2 >= len(lines)
    marker = _NUMBERING if is_numbered else _BULLET
    return {number: _after(marker, line) for number, line in lines.items()}


def _after(marker: re.Pattern[str], line: str) -> str:
    found = marker.match(line)
    # In `1. = first` the number is the prompt.
    if not found or line[found.end() :].startswith(("=", "- ", "–", "—", "→", ";", ":")):
        return line
    return line[found.end() :]


def _outside_brackets(line: str) -> str:
    return _BRACKETED.sub(lambda found: "_" * len(found[0]), line)


def _separator(line: str) -> str | None:
    bare = _outside_brackets(line)
    return next((name for name, pattern in SEPARATORS.items() if pattern.search(bare)), None)


def _sides(line: str, unusual: set[str]) -> tuple[str, str]:
    name = _separator(line)
    if name is None or name in unusual:
        raise InputError("it has no = between a prompt and an answer.")
    split, *more = SEPARATORS[name].finditer(_outside_brackets(line))
    if more:
        raise InputError(f"it has {name} more than once, so I can't tell where the answer starts.")
    prompt, answer = (
        " ".join(side.split()) for side in (line[: split.start()], line[split.end() :])
    )
    if not prompt or not answer:
        raise InputError("one side is empty.")
    if max(len(prompt), len(answer)) > MAX_SIDE_CHARACTERS:
        raise InputError(f"one side has over {MAX_SIDE_CHARACTERS} characters.")
    return prompt, answer
