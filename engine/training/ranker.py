"""Fit the bank and the LambdaMART ranker to questions whose distractors teachers wrote."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np

from engine.distractors.bank import Bank, Questions, is_copy, stem_vectors
from engine.distractors.candidates import candidates
from engine.distractors.clues import gather
from engine.distractors.features import features, table
from engine.distractors.lexicon import plain
from engine.distractors.ranker import BANK_FILE, RANKER_FILE
from engine.distractors.trees import Trees
from engine.errors import InputError
from engine.models.encoder import Floats
from engine.progress import progress
from engine.training.datasets import Example, listed

ROUNDS = 250
PARAMETERS = {
    "objective": "lambdarank",
    "lambdarank_truncation_level": 15,
    "label_gain": [0, 1, 4],
    "learning_rate": 0.05,
    "num_leaves": 15,
    "min_data_in_leaf": 100,
    "feature_fraction": 0.3,
    "lambda_l2": 10,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,  # More would stall whenever the machine is busy.
    "verbose": -1,
}
INFLECTION_OF_GOLD, GOLD = 1, 2
FROM_OTHER_SETS, WEIGHT_OF_OTHERS = 200, 0.15
# Most candidates are plainly poor, and the trees learn as much from this share of them.
SHARE_OF_MISSES = 0.5

Sets = Sequence[Sequence[Example]]


@dataclass(frozen=True)
class Pool:
    """One question's candidates, with their features and how near each is to a teacher's."""

    example: Example
    texts: list[str]
    lemmas: np.ndarray
    names: list[str]
    values: Floats
    grades: np.ndarray
    weight: float


def without_copies(examples: Sequence[Example], tests: Sequence[Example]) -> list[Example]:
    """The examples that are no test question, reworded or not."""
    if not tests:
        return list(examples)
    options = [{plain(o) for o in (test.gap.key, *test.distractors)} for test in tests]
    likeness = stem_vectors([e.gap for e in examples]) @ stem_vectors([t.gap for t in tests]).T

    def shares_option(example: Example) -> np.ndarray:
        # Word by word, since one set's "kinetic energy" is another's "kinetic".
        own = {plain(example.gap.key), *plain(example.gap.key).split()}
        return np.array([not own.isdisjoint(theirs) for theirs in options])

    return [
        example
        for example, row in zip(examples, likeness, strict=True)
        if not is_copy(row, shares_option(example)).any()
    ]


def written(example: Example) -> tuple[str, ...]:
    """The author's own distractors. A labelled line also lists a generator's among its others."""
    return listed(example.row, "written") or example.distractors


def shelve(sets: Sets) -> Questions:
    """The bank's questions, with a shelf for each set."""
    examples = [example for each in sets for example in each]
    shelves = [shelf for shelf, each in enumerate(sets) for _ in each]
    return Questions.of([e.gap for e in examples], [written(e) for e in examples], shelves)


def lessons(sets: Sets, others: Sets, bank: Bank, most: int) -> list[Pool]:
    """What the trees learn from: `most` of each of `sets`, and a few `others` that count less."""
    parts = ((sample(sets, most), 1.0), (sample(others, FROM_OTHER_SETS), WEIGHT_OF_OTHERS))
    return [
        pool
        for examples, weight in parts
        for pool in pools([example for example in examples if written(example)], bank, weight)
    ]


def pools(examples: Sequence[Example], bank: Bank, weight: float = 1) -> list[Pool]:
    """Each example's candidates, as if the bank had never seen that example."""
    each = gather([example.gap for example in examples], bank, leave_out=True)
    found = []
    shown = progress("Describing candidates", examples, unit="questions")
    for example, clues in zip(shown, each, strict=True):
        terms, gold = candidates(clues), bank.lexicon.find(written(example))
        described = features(clues, terms)
        grades = np.isin(terms.lemma, gold.lemma) * INFLECTION_OF_GOLD
        grades[np.isin(terms.texts, gold.texts)] = GOLD
        names = list(described)
        values = table(described, names, len(terms))
        found.append(Pool(example, list(terms.texts), terms.lemma, names, values, grades, weight))
    return found


def fit(training: Sequence[Pool], names: list[str], rounds: int = ROUNDS) -> Trees:
    useful = [pool for pool in training if pool.grades.any()]
    if not useful:
        raise InputError('No line has "distractors" that the generator can find: add questions.')
    columns = [useful[0].names.index(name) for name in names]
    chance = np.random.default_rng(0)
    kept = [
        (pool, np.flatnonzero(pool.grades | (chance.random(len(pool.grades)) < SHARE_OF_MISSES)))
        for pool in useful
    ]
    data = lightgbm.Dataset(
        np.vstack([pool.values[rows][:, columns] for pool, rows in kept]),
        np.concatenate([pool.grades[rows] for pool, rows in kept]),
        weight=np.concatenate([np.full(len(rows), pool.weight) for pool, rows in kept]),
        group=[len(rows) for _, rows in kept],
        feature_name=names,
    )
    return Trees(lightgbm.train(PARAMETERS, data, rounds))


def sample(sets: Sets, most: int) -> list[Example]:
    """At most `most` of each set, so that a large one does not drown the others."""
    return [e for each in sets for e in random.Random(0).sample(each, min(most, len(each)))]


def train_ranker(sets: Sets, others: Sets, folder: Path, most: int) -> None:
    """The bank takes every example, and the trees some of them."""
    folder.mkdir(parents=True, exist_ok=True)
    shelve([*sets, *others]).save(folder / BANK_FILE)
    training = lessons(sets, others, Bank(Questions.load(folder / BANK_FILE)), most)
    fit(training, training[0].names).save(folder / RANKER_FILE)
