"""P@1 and F1@3 of the ranker without each source and each group of features.

DATA is ../shared/data/distractors. No test set is read.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from benchmarks.options import FOLDER
from engine.distractors.bank import Bank, Questions
from engine.distractors.candidates import SOURCES
from engine.distractors.clues import gather
from engine.distractors.features import GROUPS
from engine.distractors.generator import SHIPPED
from engine.distractors.ranker import BANK_FILE, best_inflections
from engine.distractors.trees import Trees
from engine.training.datasets import read_examples
from engine.training.metrics import mean_scores
from engine.training.ranker import Pool, fit, pools, sample

FIRST_FROM_SCIQ = 1366  # DGen's train file is in order of source.
FROM_CLOTH = 600
FOLDS = 3
ABLATION_ROUNDS = 150


def rankings(trees: Trees, among: Sequence[Pool]) -> list[list[str]]:
    columns = [among[0].names.index(name) for name in trees.names]
    scores = (trees.booster.predict(pool.values[:, columns], num_threads=1) for pool in among)
    return [
        [pool.texts[at] for at in best_inflections(np.asarray(score), pool.lemmas)]
        for pool, score in zip(among, scores, strict=True)
    ]


def cell(ranked: Sequence[list[str]], among: Sequence[Pool]) -> str:
    found = mean_scores([r[:10] for r in ranked], [pool.example.distractors for pool in among])
    return f"{found['P@1']:.1f} / {found['F1@3']:.1f}"


def only_from_each_source(among: Sequence[Pool], bank: Bank) -> dict[str, list[set[str]]]:
    """For each source and question, the candidates that no other source proposes."""
    only: dict[str, list[set[str]]] = {source: [] for source in SOURCES}
    for clues in gather([pool.example.gap for pool in among], bank, leave_out=True):
        found = {name: set(bank.lexicon.terms.texts[rows(clues)]) for name, rows in SOURCES.items()}
        votes = Counter(text for texts in found.values() for text in texts)
        for source, texts in found.items():
            only[source].append({text for text in texts if votes[text] == 1})
    return only


@click.command(help=__doc__)
@click.argument("data", type=FOLDER)
def main(data: Path) -> None:
    bank = Bank(Questions.load(SHIPPED / BANK_FILE))
    science = pools(read_examples(data / "dgen/train.jsonl")[FIRST_FROM_SCIQ:], bank)
    everyday = pools(read_examples(SHIPPED.parents[1] / "training/labelled/everyday.jsonl"), bank)
    cloth = pools(sample([read_examples(data / "cloth/valid.jsonl.gz")], FROM_CLOTH), bank)
    by_fold = [[among[fold::FOLDS] for fold in range(FOLDS)] for among in (science, cloth)]
    held_out = [[pool for fold in folds for pool in fold] for folds in by_fold]

    print("| Without | DGen train, from SciQ | CLOTH valid |")
    for group in ("nothing", *GROUPS, "bank and shelves"):
        names = [name for name in science[0].names if name.split(".")[0] not in group.split()]
        ranked: list[list[list[str]]] = [[], []]
        for fold in range(FOLDS):
            training = [pool for n, pool in enumerate(science) if n % FOLDS != fold] + everyday
            trees = fit(training, names, ABLATION_ROUNDS)
            for found, folds in zip(ranked, by_fold, strict=True):
                found += rankings(trees, folds[fold])
        print(f"| features: {group} | {' | '.join(map(cell, ranked, held_out))} |", flush=True)
        if group == "nothing":
            print_without_each_source(ranked, held_out, bank)


def print_without_each_source(
    ranked: Sequence[list[list[str]]], held_out: Sequence[Sequence[Pool]], bank: Bank
) -> None:
    unique = [only_from_each_source(among, bank) for among in held_out]
    for source in SOURCES:
        left = [
            [[t for t in texts if t not in out] for texts, out in zip(r, only[source], strict=True)]
            for r, only in zip(ranked, unique, strict=True)
        ]
        print(f"| source: {source} | {' | '.join(map(cell, left, held_out))} |", flush=True)


if __name__ == "__main__":
    main()
