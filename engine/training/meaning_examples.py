"""Right and wrong answers for the judge of meaning to learn from. All are model-labelled."""

import random
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from engine.items import Card
from engine.language import LANGUAGES
from engine.language.tables import entries

WITHOUT_PROMPT = 0.12
Cells = dict[str, list[str]]


class Example(NamedTuple):
    """Examples of one `group` share words, so they stay on one side of a split."""

    group: str
    language: str
    card: Card
    typed: str
    right: bool


def examples(seed: int = 0) -> list[Example]:
    rng = random.Random(seed)
    meanings = list(entries("meanings.txt"))
    found = [*_synonyms(meanings, rng), *_other_senses(meanings, rng), *_contrasts(rng)]
    bare = [
        example._replace(card=Card("", example.card.answer))
        for example in found
        if not example.group.startswith("sense") and rng.random() < WITHOUT_PROMPT
    ]
    plain = [
        one._replace(
            card=Card(_plain(one.card.prompt), _plain(one.card.answer)), typed=_plain(one.typed)
        )
        for one in found + bare
    ]
    return plain + list(labelled("meanings.tsv"))


def _plain(entry: str) -> str:
    return entry.rstrip("*")


def _prompts(cells: Cells, language: str, rng: random.Random) -> list[str]:
    """Mostly German prompts, and English ones for German answers."""
    usual = "en" if language == "de" else "de"
    other = rng.choice([code for code in LANGUAGES if code != language])
    return cells[usual if rng.random() < 0.75 else other]


def _synonyms(meanings: list[Cells], rng: random.Random) -> Iterator[Example]:
    for line, cells in enumerate(meanings):
        for language, words in cells.items():
            if len(words) > 1:
                card = Card(_prompts(cells, language, rng)[0], words[0])
                yield Example(f"meaning {line}", language, card, rng.choice(words[1:]), True)
            # The table keeps related meanings together.
            near = meanings[min(line + rng.randint(1, 2), len(meanings) - 1)]
            if not _overlap(cells, near) and rng.random() < 0.5:
                card = Card(_prompts(cells, language, rng)[0], words[0])
                yield Example(f"meaning {line}", language, card, rng.choice(near[language]), False)


def _overlap(one: Cells, other: Cells) -> int:
    """In how many languages two meanings share a word."""
    return sum(bool({*map(_plain, one[c])} & {*map(_plain, other[c])}) for c in LANGUAGES)


def _other_senses(meanings: list[Cells], rng: random.Random) -> Iterator[Example]:
    """A synonym of the card's word in a sense that the prompt rules out."""
    for language in LANGUAGES:
        senses: dict[str, list[Cells]] = {}
        for cells in meanings:
            for entry in (entry for entry in cells[language] if entry.endswith("*")):
                senses.setdefault(_plain(entry), []).append(cells)
        for word, (one, *others) in senses.items():
            for other in others:
                typed = [entry for entry in other[language] if not entry.endswith("*")]
                if typed and _overlap(one, other) == 1:
                    card = Card(_prompts(one, language, rng)[0], word)
                    yield Example(f"sense {word}", language, card, rng.choice(typed), False)


def _contrasts(rng: random.Random) -> Iterator[Example]:
    for line, cells in enumerate(entries("contrasts.txt")):
        for language, words in cells.items():
            for at, word in enumerate(words):
                card = Card(_prompts(cells, language, rng)[at], word)
                beside = [words[n] for n in (at - 1, at + 1) if 0 <= n < len(words)]
                yield Example(f"contrast {line}", language, card, rng.choice(beside), False)


def labelled(name: str) -> Iterator[Example]:
    table = files("engine.training").joinpath("labelled", name).read_text("utf-8")
    for line, row in enumerate(table.splitlines()[1:]):
        language, question, answer, right, wrong = row.split("\t")
        for answers, label in ((right, True), (wrong, False)):
            for typed in filter(None, answers.split("|")):
                yield Example(f"labelled {line}", language, Card(question, answer), typed, label)
