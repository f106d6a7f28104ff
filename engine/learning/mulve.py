"""A log of typed answers as MuLVE's files."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from engine.formats.spreadsheet import guarded
from engine.grading.normalise import normalised
from engine.language.writing import clean
from engine.learning.evidence import Decided
from engine.training.mulve import Labelled, deduplicated, file_name, split_by_card

# The paper has 1,000 cards to train on and 250 to test.
TEST_SHARE = 0.2
LANGUAGE_NAMES = {"en": "English", "de": "German", "fr": "French", "es": "Spanish"}
_BOTH = (False, True)


def _lines(rows: Sequence[Labelled], *, normalise: bool, deduplicate: bool) -> Iterator[str]:
    columns = ["cardId", "question", "answer", "userAnswer", "Label", "language"]
    if normalise:
        columns += ["question_norm", "answer_norm", "userAnswer_norm"]
    if normalise and deduplicate:
        columns.remove("userAnswer")
    yield "\t".join(columns) + "\n"
    # Sorted, since the order of answering would tell which rows are one learner's.
    for row, count in sorted(Counter(rows).items(), key=lambda entry: _place(entry[0])):
        texts = {"question": row.card.prompt, "answer": row.card.answer, "userAnswer": row.typed}
        cells = {name: clean(text) for name, text in texts.items()}
        cells |= {f"{name}_norm": normalised(text) for name, text in texts.items()}
        cells |= {"cardId": row.card_id, "Label": str(row.right)}
        cells["language"] = LANGUAGE_NAMES.get(row.language, row.language or "unknown")
        yield ("\t".join(guarded(cells[column]) for column in columns) + "\n") * count


def _place(row: Labelled) -> tuple[int, str, bool]:
    return int(row.card_id), row.typed, row.right


def _rows(given: Sequence[tuple[Decided, int]]) -> list[Labelled]:
    """Cards that differ only in case, punctuation or notes share a number, and so a split."""

    def card_of(answer: Decided) -> tuple[str, str, str]:
        return answer.language, normalised(answer.card.prompt), normalised(answer.card.answer)

    cards = sorted({card_of(answer) for answer, _ in given})
    number = {card: str(place) for place, card in enumerate(cards, 1)}
    return [
        row
        for a, count in given
        for row in [Labelled(number[card_of(a)], a.language, a.card, a.typed, a.right)] * count
    ]


def write_mulve(given: Sequence[tuple[Decided, int]], folder: Path) -> dict[str, int]:
    """From each answer and how often it was given. Returns each file's name and number of rows."""
    rows = _rows(given)
    rng = random.Random(0)
    splits: dict[str, list[Labelled]] = {"train": [], "test": []}
    for language in sorted({row.language for row in rows}):
        own = sorted((row for row in rows if row.language == language), key=_place)
        train, test = split_by_card(own, TEST_SHARE, rng)
        splits["train"] += train or test  # A language's only card is for training.
        splits["test"] += test if train else []
    written = {}
    folder.mkdir(parents=True, exist_ok=True)
    for (split, every), normalise, deduplicate in product(splits.items(), _BOTH, _BOTH):
        kept = deduplicated(every, rng, normalise=normalise) if deduplicate else every
        name = file_name(split, normalise=normalise, deduplicate=deduplicate)
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            file.writelines(_lines(kept, normalise=normalise, deduplicate=deduplicate))
        written[name] = len(kept)
    return written
