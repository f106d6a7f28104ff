"""MuLVE's files, its four variations and its measures."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from engine.formats.columns import read_columns
from engine.formats.spreadsheet import unguarded
from engine.formats.text import decode
from engine.grading.meaning import MeaningJudge
from engine.grading.meaning.fine_tuned import FineTuned
from engine.grading.normalise import normalised
from engine.grading.verdict import ACCEPTED
from engine.items import Card
from engine.language.tables import code_of
from engine.language.writing import clean
from engine.progress import progress

# The last names are `clozebot grade`'s.
COLUMNS = {
    "cardId": ("cardid",),
    "question": ("question", "question_norm"),
    "answer": ("answer", "answer_norm"),
    "userAnswer": ("useranswer", "useranswer_norm", "typed"),
    "Label": ("label", "verdict"),
    "language": ("language",),
}
OPTIONAL = ("cardId", "question")
LABELS = dict.fromkeys(("true", "1", "wahr", "correct", "synonym"), True) | dict.fromkeys(
    ("false", "0", "falsch", "typo", "wrong"), False
)


class Labelled(NamedTuple):
    card_id: str
    language: str
    card: Card
    typed: str
    right: bool


class Score(NamedTuple):
    """In percent, but for `rows`."""

    rows: int
    accuracy: float
    f2: float
    false_accepts: float


def file_name(split: str, *, normalise: bool, deduplicate: bool) -> str:
    """Of one variation, in a folder that `clozebot export mulve` wrote."""
    text = "normalized" if normalise else "preprocessed"
    return f"{split}_{text}_{'no_duplicates' if deduplicate else 'duplicates'}.tsv"


def read_mulve(path: Path) -> list[Labelled]:
    @cache  # Most of MuLVE's 23 million rows repeat another.
    def row(fields: tuple[str, ...]) -> Labelled | None:
        card_id, question, answer, typed, label, language = map(unguarded, fields)
        if (right := LABELS.get(label.strip().lower())) is None:
            return None
        code, card = code_of(language) or language.strip().lower(), Card(question, answer)
        return Labelled(f"{code} {card_id or card}", code, card, typed, right)

    rows = []
    for line, fields in read_columns(decode(path.read_bytes()), COLUMNS, OPTIONAL):
        if (labelled := row(fields)) is None:
            raise InputError(f"Line {line} of {path} has an unknown label: write True or False.")
        rows.append(labelled)
    if not rows:
        raise InputError(f"{path} has no rows: add some below the header.")
    return rows


def deduplicated(
    rows: Sequence[Labelled], rng: random.Random, *, normalise: bool
) -> list[Labelled]:
    """Each answer once for its card, then undersampled until each language is balanced."""
    tidy = normalised if normalise else clean
    distinct = {(row.card_id, tidy(row.typed)): row for row in dict.fromkeys(rows)}
    classes = defaultdict(list)
    for row in distinct.values():
        classes[row.language, row.right].append(row)
    return [
        row
        for (language, right), members in classes.items()
        for row in rng.sample(
            members, min(len(members), len(classes.get((language, not right), ())))
        )
    ]


def split_by_card(
    rows: Sequence[Labelled], share: float, rng: random.Random
) -> tuple[list[Labelled], list[Labelled]]:
    """The rows of most cards, and those of a `share` of cards that the first have never seen."""
    cards = sorted({row.card_id for row in rows})
    held = set(rng.sample(cards, max(1, round(share * len(cards))))) if cards else set()
    return [r for r in rows if r.card_id not in held], [r for r in rows if r.card_id in held]


def predictions(rows: Sequence[Labelled], model: Path | None) -> list[bool]:
    """What a fine-tuned `model` alone says of each row, or else the judge that the bot serves."""
    distinct = list(dict.fromkeys(rows))
    if model:
        found = FineTuned(model).probabilities([(row.card, row.typed) for row in distinct])
        said = [probability >= 0.5 for probability in found]
    else:
        judge = MeaningJudge.load()
        said = [
            judge.judge(row.card, row.typed, language=row.language).verdict in ACCEPTED
            for row in progress("Judging", distinct, unit="answers")
        ]
    by_row = dict(zip(distinct, said, strict=True))
    return [by_row[row] for row in rows]


def score(labels: Sequence[bool], predictions: Sequence[bool]) -> Score:
    count = Counter(zip(labels, predictions, strict=True))
    hits, missed, passed, refused = (count[a, b] for a in (True, False) for b in (True, False))
    return Score(
        len(labels),
        100 * (hits + refused) / len(labels),
        100 * 5 * hits / max(5 * hits + 4 * missed + passed, 1),
        100 * passed / max(passed + refused, 1),
    )


def scores_by_language(rows: Sequence[Labelled], predictions: Sequence[bool]) -> dict[str, Score]:
    groups = defaultdict(list)
    for row, prediction in zip(rows, predictions, strict=True):
        groups[row.language].append((row.right, prediction))
    named = {**dict(sorted(groups.items())), "all": [p for group in groups.values() for p in group]}
    return {name: score(*zip(*group, strict=True)) for name, group in named.items()}
