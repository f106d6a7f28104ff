"""MuLVE's files, its four variations and its measures."""

import io
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from engine.formats.spreadsheet import unguarded
from engine.formats.text import decode
from engine.grading.meaning import MeaningJudge
from engine.grading.meaning.fine_tuned import FineTuned
from engine.grading.normalise import normalised
from engine.grading.verdict import Verdict
from engine.items import Card
from engine.language.tables import code_of
from engine.language.writing import clean
from engine.progress import progress

# The names that a column may have, in order of preference. The last are `clozebot grade`'s.
COLUMNS = {
    "answer": ("answer", "answer_norm"),
    "userAnswer": ("useranswer", "useranswer_norm", "typed"),
    "Label": ("label", "verdict"),
    "language": ("language",),
}
ACCEPTED = (Verdict.CORRECT, Verdict.SYNONYM)
OPTIONAL = {"cardId": ("cardid",), "question": ("question", "question_norm")}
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
    """A tab-separated, unquoted file. Blank lines and a title above the header are skipped."""
    lines = enumerate(io.StringIO(decode(path.read_bytes()), newline=None), start=1)
    headers = ([name.strip('\ufeff" \n').lower() for name in line.split("\t")] for _, line in lines)
    header = next((names for names in headers if {*COLUMNS["answer"]} & {*names}), [])
    columns = {
        column: header.index(name)
        for column, names in (COLUMNS | OPTIONAL).items()
        for name in reversed(names)
        if name in header
    }
    if missing := [column for column in COLUMNS if column not in columns]:
        raise InputError(
            f"{path} has no column {', '.join(missing)}: start it with a header of cardId, "
            "question, answer, userAnswer, Label and language, separated by tabs."
        )

    @cache  # Most of MuLVE's 23 million rows repeat another.
    def row(line: str) -> Labelled:
        cells = line.rstrip("\n").split("\t")
        if len(cells) < len(header) or any(map(str.strip, cells[len(header) :])):
            raise ValueError(f"has {len(cells)} fields: give it the header's {len(header)}")
        field = defaultdict(str, {column: unguarded(cells[at]) for column, at in columns.items()})
        if (right := LABELS.get(field["Label"].strip().lower())) is None:
            raise ValueError(f"has the label “{field['Label'][:20]}”: write True or False")
        language = code_of(field["language"]) or field["language"].strip().lower()
        card = Card(field["question"], field["answer"])
        card_id = f"{language} {field['cardId'] or card}"
        return Labelled(card_id, language, card, field["userAnswer"], right)

    rows = []
    for number, line in lines:
        try:
            rows += [row(line)] if line.strip() else []
        except ValueError as fault:
            raise InputError(f"Line {number} of {path} {fault}.") from None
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
