"""Everything that `clozebot evaluate distractors` reports about one system on one data set."""

from collections.abc import Sequence
from pathlib import Path

from engine.distractors.screen.rules import are_variants
from engine.errors import InputError
from engine.models.embedder import embedder
from engine.training.datasets import Example, read_examples
from engine.training.metrics import OFFERED, Estimate, by_measure, estimate, item_scores

SIMILARITY = "Semantic similarity@3"
SECOND_RIGHT_ANSWER = "Second right answer"
THREE_OPTIONS = "Three options"


def second_right_answer(options: Sequence[str], valid: Sequence[str]) -> bool:
    """Whether any of the three options offered is a valid word, in any inflection or spelling."""
    return any(are_variants(option, word) for option in options[:OFFERED] for word in valid)


def semantic_similarity(options: Sequence[str], gold: Sequence[str]) -> float:
    """The mean cosine between the three options offered and the author's. A missing one is 0."""
    vectors = embedder().embed([*gold, *options[:OFFERED]])
    cosines = vectors[: len(gold)] @ vectors[len(gold) :].T
    return float(cosines.sum()) / (OFFERED * len(gold))


def measures(example: Example, ranked: Sequence[str]) -> dict[str, float]:
    """The measures that this item's labels allow."""
    found = {}
    if gold := [option.strip() for option in example.distractors]:
        found = item_scores(ranked, gold) | {SIMILARITY: semantic_similarity(ranked, gold)}
    if "valid" in example.row:
        found[SECOND_RIGHT_ANSWER] = 100.0 * second_right_answer(ranked, example.valid)
    return found | {THREE_OPTIONS: 100.0 * (len(ranked) >= OFFERED)}


def evaluate(examples: Sequence[Example], rankings: Sequence[Sequence[str]]) -> dict[str, Estimate]:
    rows = [measures(e, ranked) for e, ranked in zip(examples, rankings, strict=True)]
    return {name: estimate(values) for name, values in by_measure(rows).items()}


def read_labelled(path: Path) -> list[Example]:
    examples = read_examples(path)
    if not any(example.distractors or example.valid for example in examples):
        raise InputError(f'No line of {path} has "distractors" or "valid" to score by: add them.')
    return examples


def read_predictions(path: Path, examples: Sequence[Example]) -> list[list[str]]:
    """Each line's `generations` (as CDGP writes them) or `distractors` (as we do), best first."""
    predicted = read_examples(path)
    if len(predicted) != len(examples):
        raise InputError(
            f"{path} has {len(predicted)} items and the data set has {len(examples)}: "
            "give one prediction for each item, in the same order."
        )
    rankings = []
    for number, (line, example) in enumerate(zip(predicted, examples, strict=True), start=1):
        if line.gap.key.lower() != example.gap.key.lower():
            raise InputError(
                f'Item {number} of {path} has the key "{line.gap.key}", not "{example.gap.key}": '
                "put the predictions in the data set's order."
            )
        ranked = line.row.get("generations", line.row.get("distractors"))
        if not isinstance(ranked, list) or not all(isinstance(option, str) for option in ranked):
            raise InputError(
                f'Item {number} of {path} has no list of texts under "generations" or '
                '"distractors": add one, best first.'
            )
        rankings.append([option.strip() for option in ranked])
    return rankings
