"""What is timed. An input and the one ten times its size share no text, gap or typed answer."""

import csv
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeVar

from engine.items import BLANK, Card, Distractor, Gap, Question

TEXT_WORDS, TEXT_GAPS = 400, 10
WARM_UP = "The thirsty horse drank cold [water] from the river behind the farm."
_MARKED = re.compile(r"\[(\w+)\]")
_FOLDER = Path(__file__).parent

Thing = TypeVar("Thing")


def portion(things: Sequence[Thing], count: int) -> list[Thing]:
    """The portions of n and of 10 n things do not overlap, and need 11.1 n things."""
    part = list(things[count // 9 :][:count])
    assert len(part) == count, "There are too few to choose from."
    return part


def marked_text(gaps: int) -> str:
    """Model-written texts for learners. Each has about 400 words, and ten in [brackets]."""
    texts = (_FOLDER / "texts.txt").read_text("utf-8").split("\n\n")
    return "\n".join(portion(texts, gaps // TEXT_GAPS)).strip().replace("\n", "\n\n")


def unmarked(text: str) -> str:
    return _MARKED.sub(r"\1", text)


def text(words: int) -> str:
    return unmarked(marked_text(words // TEXT_WORDS * TEXT_GAPS))


def gaps_in(marked: str) -> list[Gap]:
    found = (_MARKED.search(sentence) for sentence in re.split(r"(?<=[.?])\s+", marked))
    return [Gap(_MARKED.sub(BLANK, mark.string), mark[1]) for mark in found if mark]


def gaps(count: int) -> list[Gap]:
    return gaps_in(marked_text(count))


@cache
def typed_cases() -> list[dict[str, str]]:
    """Hard typed answers in four languages, in a mixed order."""
    with (_FOLDER.parent / "grading-cases.tsv").open(encoding="utf-8", newline="") as file:
        cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    Random(0).shuffle(cases)
    return cases


@cache
def _words(language: str) -> list[str]:
    from wordfreq import top_n_list

    return [word for word in top_n_list(language, 6000)[300:] if word.isalpha() and len(word) > 3]


def cards(count: int) -> list[Card]:
    """Real German and English words, which do not translate each other."""
    pairs = zip(portion(_words("de"), count), portion(_words("en"), count), strict=True)
    return [Card(german.capitalize(), english) for german, english in pairs]


def questions(count: int) -> list[Question]:
    random = Random(count)

    def question() -> Question:
        key, *words = random.sample(_words("en"), 14)
        stem = " ".join([*words[3:9], BLANK, *words[9:]]).capitalize() + "."
        return Question(stem, key, tuple(Distractor(word, "file") for word in words[:3]))

    return [question() for _ in range(count)]
