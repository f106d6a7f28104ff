"""Fit the gate, and cross-validate what it lets through.

Each line teaches what its fields allow:

- `votes`, as in SWORDS: which words mean the same as the key.
- `valid`, `doubtful` and `distractors`: which words a fair teacher would have to accept.
- `distractors` alone: words that a teacher chose, and so are neither.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import lightgbm
import numpy as np
from tqdm import tqdm

from engine.distractors.clues import Clues, gather
from engine.distractors.features import features, table
from engine.distractors.gate import MOST_RISK, Gate
from engine.distractors.options import choose, screened, unframed
from engine.distractors.ranker import Ranker
from engine.distractors.screen import Screen
from engine.distractors.trees import Trees
from engine.errors import InputError
from engine.models.encoder import Floats
from engine.training.datasets import Example, listed
from engine.training.evaluation import SECOND_RIGHT_ANSWER, THREE_OPTIONS, evaluate
from engine.training.metrics import OFFERED, Estimate, estimate

ROUNDS = 400
PARAMETERS = {
    "objective": "cross_entropy",
    "learning_rate": 0.05,
    "num_leaves": 14,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.3,
    "extra_trees": True,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
TEACHER_WEIGHT = 0.5
UNVOTED_OPTIONS = 20
MOST_FROM_A_FILE = 1000
# The shares of votes up to which a word is no substitute, and from which it is one.
STRAY_VOTES, MAJORITY = 0.1, 0.6


@dataclass(frozen=True)
class Lesson:
    """One example's options, each with its features and a label from 0 (wrong) to 1 (right)."""

    example: Example
    names: list[str]
    values: Floats
    labels: np.ndarray


def _kind(example: Example) -> str:
    return next((field for field in ("votes", "valid") if field in example.row), "distractors")


def _voted(example: Example, clues: Clues, ranker: Ranker) -> dict[str, float]:
    screen = Screen(example.gap)
    # What the ranker likes and nobody proposed as a substitute is taken to be none.
    labels = dict.fromkeys(islice(screened(ranker.rank(clues), screen), UNVOTED_OPTIONS), 0.0)
    try:
        shares = [(str(word), yes / voters) for word, yes, voters in example.row["votes"]]
    except (TypeError, ValueError, ZeroDivisionError) as error:
        raise InputError(
            f'The line with the key "{example.gap.key}": write each of its "votes" as '
            '["word", votes for it, voters].'
        ) from error
    for word, share in shares:
        if option := screen.shape(word):
            label = float(np.interp(share, (STRAY_VOTES, MAJORITY), (0, 1)))
            labels[option] = max(label, labels.get(option, 0))
    return labels


def _labels(example: Example, clues: Clues, ranker: Ranker) -> Mapping[str, float]:
    if _kind(example) == "votes":
        return _voted(example, clues, ranker)
    worth = {"distractors": 0.0, "doubtful": 0.5, "valid": 1.0}
    return {word: label for name, label in worth.items() for word in listed(example.row, name)}


def _with_clues(
    examples: Sequence[Example], ranker: Ranker, title: str
) -> Iterator[tuple[Example, Clues]]:
    clues = gather([unframed(example.gap) for example in examples], ranker.bank, leave_out=True)
    return zip(tqdm(examples, title), clues, strict=True)


def lessons(examples: Sequence[Example], ranker: Ranker) -> list[Lesson]:
    found = []
    for example, clues in _with_clues(examples, ranker, "Describing options"):
        if labels := _labels(example, clues, ranker):
            described = features(clues, ranker.bank.lexicon.find(list(labels)))
            values = table(described, list(described), len(labels))
            found.append(Lesson(example, list(described), values, np.array([*labels.values()])))
    return found


def _fit_trees(taught: Sequence[Lesson], kind: str) -> Trees:
    if not any(_kind(lesson.example) == kind for lesson in taught):
        raise InputError(f'Too few lines have "{kind}": add a file of them.')
    weights = {kind: 1.0, "distractors": TEACHER_WEIGHT}
    used = [lesson for lesson in taught if _kind(lesson.example) in weights]
    data = lightgbm.Dataset(
        np.vstack([lesson.values for lesson in used]),
        np.concatenate([lesson.labels for lesson in used]),
        weight=[weights[_kind(lesson.example)] for lesson in used for _ in lesson.labels],
        feature_name=used[0].names,
    )
    return Trees(lightgbm.train(PARAMETERS, data, ROUNDS))


def fit(taught: Sequence[Lesson]) -> Gate:
    return Gate(means_the_same=_fit_trees(taught, "votes"), fits_too=_fit_trees(taught, "valid"))


def cross_validate(
    examples: Sequence[Example], taught: Sequence[Lesson], ranker: Ranker, folds: int
) -> dict[str, Estimate]:
    """How options fare when judged by a gate that never saw their stem."""
    stems = dict.fromkeys(example.gap.stem for example in examples)
    fold_of = {stem: number % folds for number, stem in enumerate(stems)}
    gates = [
        fit([lesson for lesson in taught if fold_of[lesson.example.gap.stem] != fold])
        for fold in tqdm(range(folds), "Fitting folds")
    ]
    voted = [example for example in examples if _kind(example) == "votes"]
    served = [
        choose(example.gap, clues, ranker, gates[fold_of[example.gap.stem]], OFFERED, MOST_RISK)
        for example, clues in _with_clues(voted, ranker, "Serving options")
    ]
    items = evaluate(voted, served)

    labelled = [lesson for lesson in taught if _kind(lesson.example) == "valid"]
    labels = np.concatenate([lesson.labels for lesson in labelled])
    passed = np.concatenate(
        [
            gates[fold_of[lesson.example.gap.stem]].risk(
                dict(zip(lesson.names, lesson.values.T, strict=True)), len(lesson.labels)
            )
            <= MOST_RISK
            for lesson in labelled
        ]
    )
    return {
        "Voted items served a valid substitute": items[SECOND_RIGHT_ANSWER],
        "Voted items served three options": items[THREE_OPTIONS],
        "Labelled options that are right, before the gate": estimate(100 * (labels == 1)),
        "Labelled options that are right, after the gate": estimate(100 * (labels[passed] == 1)),
        "Labelled wrong options that pass": estimate(100 * passed[labels == 0]),
    }
