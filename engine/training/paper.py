"""Fit the rankers of Ren and Zhu's generator."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from engine.distractors.paper.features import GROUPS, NAMES
from engine.distractors.paper.generator import MODEL_FILE, require_english
from engine.distractors.paper.pipeline import Pipeline
from engine.distractors.paper.rankers import LEARNED, Lists
from engine.errors import InputError
from engine.progress import progress
from engine.training.datasets import Example

FEWEST_ITEMS = 10


def train(
    examples: Sequence[Example],
    pipeline: Pipeline,
    folder: Path,
    negatives: int,
    without: Sequence[str] = (),
) -> int:
    """Fit every learned selector to the same features, and save them in `folder`.

    `without` names groups of features to ignore. Returns the number of items learned from.
    """
    if not set(without) < set(GROUPS):
        raise InputError(f"Leave out only some of these groups of features: {', '.join(GROUPS)}.")
    examples = [example for example in examples if example.distractors]
    require_english([example.gap for example in examples])
    folder.mkdir(parents=True, exist_ok=True)
    lessons = []
    for example in progress("Describing candidates", examples, unit="items"):
        gold = [option.strip() for option in example.distractors]
        if lesson := pipeline.lesson(example.gap, gold, negatives):
            lessons.append(lesson)
    if len(lessons) < FEWEST_ITEMS:
        raise InputError(
            f"The knowledge base yields one of the author's distractors for {len(lessons)} items, "
            f"and training needs {FEWEST_ITEMS}: add items, or name another knowledge base."
        )
    lists = Lists.of(lessons).without(without)
    model = {
        "features": NAMES,
        "sources": asdict(pipeline.sources),
        "rankers": {name: fit(lists) for name, (fit, _) in LEARNED.items()},
    }
    (folder / MODEL_FILE).write_bytes(gzip.compress(json.dumps(model).encode(), mtime=0))
    return len(lessons)
