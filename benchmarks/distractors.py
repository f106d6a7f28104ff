"""Measure the generator: python benchmarks/distractors.py COMMAND SHARED/data/distractors."""

import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from engine.distractors.bank import Bank, Questions
from engine.distractors.candidates import SOURCES
from engine.distractors.clues import gather
from engine.distractors.features import GROUPS
from engine.distractors.generator import SHIPPED, Generator
from engine.distractors.ranker import BANK_FILE, best_inflections
from engine.distractors.trees import Trees
from engine.items import BLANK, Gap
from engine.training.datasets import read_examples
from engine.training.metrics import mean_scores
from engine.training.ranker import Pool, fit, pools, sample

ITEMS = 200
HELD_OUT = 800
ABLATION_ROUNDS = 150

data_argument = click.argument("data", type=click.Path(exists=True, path_type=Path))


@click.group()
def main() -> None:
    pass


def seconds(work: Callable[[], object]) -> float:
    """Processor time over all threads, which other programs disturb less than the clock's."""
    start = time.process_time()
    work()
    return time.process_time() - start


@main.command()
@data_argument
def speed(data: Path) -> None:
    """Time for each item in a file of 200, against one call of transformers' fill-mask."""
    gaps = [example.gap for example in read_examples(data / "dgen/test.jsonl")[:ITEMS]]
    generator = Generator.load()
    generator.offer([Gap("Bees make ____ from nectar.", "honey")])
    # Served first, so that it does not gain from word look-ups that ranking has cached.
    served = seconds(lambda: generator.offer(gaps)) / len(gaps)
    ranked = seconds(lambda: generator.rank(gaps)) / len(gaps)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")

    import torch  # Only now, or it would count towards the memory.
    from transformers import pipeline

    torch.set_num_threads(1)  # Its threads spin while they wait, which would flatter us.
    fill_mask = pipeline("fill-mask", "google-bert/bert-base-uncased")
    fill_mask("A first call is [MASK].")
    stems = [gap.filled("[MASK]").replace(BLANK, "") for gap in gaps[::4]]
    usual = seconds(lambda: [fill_mask(stem) for stem in stems]) / len(stems)
    for label, each in (("fill-mask", usual), ("ranker alone", ranked), ("as served", served)):
        print(f"{label}: {each * 1000:.0f} ms, {each / usual:.2f}×")


def scores(trees: Trees, held_out: Sequence[Pool], banned: Sequence[set[str]]) -> str:
    columns = [held_out[0].names.index(name) for name in trees.names]
    rankings = []
    for pool, out in zip(held_out, banned, strict=True):
        order = best_inflections(trees.booster.predict(pool.values[:, columns]), pool.lemmas)
        rankings.append([pool.texts[at] for at in order if pool.texts[at] not in out][:10])
    found = mean_scores(rankings, [pool.example.distractors for pool in held_out])
    return f"{found['P@1']:.1f} | {found['F1@3']:.1f}"


def only_from_each_source(among: Sequence[Pool], bank: Bank) -> dict[str, list[set[str]]]:
    """For each source and question, the candidates that no other source proposes."""
    only: dict[str, list[set[str]]] = {source: [] for source in SOURCES}
    for clues in gather([pool.example.gap for pool in among], bank, leave_out=True):
        found = {name: set(bank.lexicon.terms.texts[rows(clues)]) for name, rows in SOURCES.items()}
        votes = Counter(text for texts in found.values() for text in texts)
        for source, texts in found.items():
            only[source].append({text for text in texts if votes[text] == 1})
    return only


@main.command()
@data_argument
def ablation(data: Path) -> None:
    """P@1 and F1@3 without each source and each group of features. No test set is read."""
    bank = Bank(Questions.load(SHIPPED / BANK_FILE))
    dgen = pools(sample([read_examples(data / "dgen/train.jsonl")], 2500), bank)
    prose = pools(read_examples(SHIPPED.parents[1] / "training/labelled/prose.jsonl"), bank)
    cloth = pools(sample([read_examples(data / "cloth/valid.jsonl.gz")], HELD_OUT), bank)
    training, held_out = dgen[HELD_OUT:] + prose, (dgen[:HELD_OUT], cloth)

    unique = [only_from_each_source(among, bank) for among in held_out]
    print("| Without | DGen P@1 | DGen F1@3 | CLOTH P@1 | CLOTH F1@3 |")
    for group in ("nothing", *GROUPS):
        names = [name for name in dgen[0].names if not name.startswith(f"{group}.")]
        trees = fit(training, names, ABLATION_ROUNDS)
        cells = [scores(trees, among, [set()] * len(among)) for among in held_out]
        print(f"| features: {group} | {' | '.join(cells)} |", flush=True)
        for source in SOURCES if group == "nothing" else ():
            pairs = zip(held_out, unique, strict=True)
            cells = [scores(trees, among, only[source]) for among, only in pairs]
            print(f"| source: {source} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
