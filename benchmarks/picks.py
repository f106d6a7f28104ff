"""How often the ranker orders two options of an item as people did, before and after learning.

FILE is ../shared/data/distractors/picks/ncloze.jsonl.
Each item is scored by a ranker that has learned from the other passages only. Nothing is saved.
"""

import click
import numpy as np

from benchmarks.options import FILE
from engine.distractors.generator import SHIPPED, Generator
from engine.distractors.trees import Trees
from engine.learning.evidence import Shown
from engine.learning.options import APPEAL, RANKER
from engine.learning.ordering import agreement, continued
from engine.learning.relevance import graded
from engine.training.datasets import read_examples

RESAMPLES = 5000


def read_picks(path):
    """Each item on which people picked some wrong option, and the item's line."""
    questions, rows = [], []
    for example in read_examples(path):
        picks = dict(zip(example.distractors, example.row["distractor_picks"], strict=True))
        for question in graded([Shown(example.gap, picks)]):
            questions.append(question)
            rows.append(example.row)
    return questions, rows


def cross_validated(trees, taught, passages):
    """For each lesson: its pairs, and how many are in order before and after."""
    placed = list(zip(taught, passages, strict=True))
    learned = {
        held: continued(trees, [lesson for lesson, passage in placed if passage != held])
        for held in set(passages)
    }
    pairs = [(agreement(trees, lesson), agreement(learned[own], lesson)) for lesson, own in placed]
    return np.array([(len(before), before.sum(), after.sum()) for before, after in pairs])


def report(name, counts, passages):
    """Intervals resample whole passages, since a passage's items share their readers."""
    totals = np.array([counts[passages == each].sum(axis=0) for each in np.unique(passages)])
    draws = np.random.default_rng(0).integers(len(totals), size=(RESAMPLES, len(totals)))

    def shares(sums):
        pairs, before, after = sums.T
        return 100 * np.array([before, after, after - before]) / pairs

    lows, highs = np.percentile(shares(totals[draws].sum(axis=1)), [2.5, 97.5], axis=1)
    figures = zip(shares(totals.sum(axis=0)), lows, highs, strict=True)
    cells = " | ".join(f"{mean:.1f} ({low:.1f} to {high:.1f})" for mean, low, high in figures)
    print(f"| {name} | {len(totals)} | {totals[:, 0].sum():.0f} | {cells} |")


@click.command(help=__doc__)
@click.argument("file", type=FILE)
def main(file):
    questions, rows = read_picks(file)
    passages = np.array([row["passage"] for row in rows])
    by_teachers = np.array([row["generator"] == "cloth" for row in rows])
    print("| Model and options | Passages | Pairs | Before, % | After, % | Gain |")
    for part in (RANKER, APPEAL):
        trees = Trees.load(SHIPPED / part.file)
        taught = part.describe(questions, Generator.load(), trees.names)
        counts = cross_validated(trees, taught, passages)
        report(f"{part.name}, all", counts, passages)
        report(f"{part.name}, teachers'", counts[by_teachers], passages[by_teachers])
        report(f"{part.name}, generated", counts[~by_teachers], passages[~by_teachers])


if __name__ == "__main__":
    main()
