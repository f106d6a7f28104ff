"""Rebuild the automatic columns of Ren and Zhu's Tables 2 and 3, and their Table 4.

Each knowledge base's rankers are trained into MODELS unless they are already there.
"""

from pathlib import Path

import click

from benchmarks.options import FOLDER, OUTPUT
from engine.distractors.paper.features import GROUPS
from engine.distractors.paper.generator import MODEL_FILE, PaperGenerator
from engine.distractors.paper.pipeline import Pipeline, Sources
from engine.training.datasets import Example, read_examples
from engine.training.evaluation import SIMILARITY, evaluate
from engine.training.metrics import Estimate
from engine.training.paper import train

NEGATIVES = 40
BASES = ("wordnet", "isa", "none")
ROWS = (
    "none", "pointwise", "pairwise", "listwise",
    "tm", "ed", "revup", "embsim+cf", "bert", "lr+lm", "lr+rf",
)  # fmt: skip
COLUMNS = ("F1@3", "P@1", "P@3", "R@3", "MRR", "NDCG@10 (papers)", "NDCG@10 (textbook)", SIMILARITY)


def cell(name: str, result: Estimate) -> str:
    interval = f" ({result.low:.1f}–{result.high:.1f})" if name in ("F1@3", "P@1") else ""
    return f"{result.mean:.2f}{interval}"


def report(knowledge: str, generator: PaperGenerator, test: list[Example]) -> None:
    pools = [generator.pipeline.pool(example.gap) for example in test]
    print(f"\n| `{knowledge}` | {' | '.join(COLUMNS)} |\n|{' --- |' * (len(COLUMNS) + 1)}")
    for selector in ROWS:
        if selector == "tm" and knowledge != "wordnet":  # It draws its own candidates.
            continue
        results = evaluate(test, [generator.select(pool, selector) for pool in pools])
        print(f"| `{selector}` | {' | '.join(cell(name, results[name]) for name in COLUMNS)} |")
    found = [
        gold.lower() in map(str.lower, pool.options)
        for pool, example in zip(pools, test, strict=True)
        for gold in example.distractors
    ]
    print(f"\nThe pools hold {sum(found) / len(found):.1%} of the authors' distractors.")
    shares = generator.importance()
    groups = {group: sum(shares[name] for name in names) for group, names in GROUPS.items()}
    for title, parts in (("Groups", groups), ("Features", shares)):
        print(f"{title}:", ", ".join(f"{name} {share:.1%}" for name, share in parts.items()))


@click.command(help=__doc__)
@click.argument("shared", type=FOLDER)
@click.argument("models", type=OUTPUT)
@click.option("--knowledge", type=click.Choice(BASES), multiple=True, default=BASES)
def main(shared: Path, models: Path, knowledge: tuple[str, ...]) -> None:
    data = shared.resolve() / "data/distractors"
    for name in knowledge:
        folder = models / name
        if not (folder / MODEL_FILE).exists():
            sources = Sources(str(data / "isa/hearst.tsv.gz") if name == "isa" else name)
            examples = read_examples(data / "dgen/train.jsonl")
            used = train(examples, Pipeline(sources), folder, NEGATIVES)
            print(f"\nWith {name}, the rankers learned from {used} of {len(examples)} items.")
        report(name, PaperGenerator.load(folder), read_examples(data / "dgen/test.jsonl"))


if __name__ == "__main__":
    main()
