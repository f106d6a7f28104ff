"""Fit the proofreader's adapter, with a larger model as its tutor.

The tutor learns from the labelled lines, then labels several times as many gaps in the same
sentences. A line with "valid" but no "dull" options says only which options are right.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil, nan
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from engine.errors import InputError
from engine.items import BLANK, Gap
from engine.models.encoder import Checkpoint
from engine.models.option_sheet import MOST_OPTIONS
from engine.training.adapted_network import Network
from engine.training.datasets import Example, listed
from engine.training.labels import RIGHTNESS

ENGLISH_TUTOR = Checkpoint("FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59")
MULTILINGUAL_TUTOR = Checkpoint(
    "FacebookAI/xlm-roberta-large", "c23d21b0620b635a76227c604d44e43a9f0ee389"
)
WEIGHTS = (1, 0.4, 0.4)  # Of VERDICTS.
SHEETS_PER_GAP = 2
GAPS_READ_AT_ONCE = 256

Lesson = tuple[Gap, dict[str, Sequence[float]]]


class Plan(NamedTuple):
    epochs: int
    gaps_per_step: int
    learning_rate: float
    eight_bits: bool


TUTOR_PLAN = Plan(4, 48, 4e-4, eight_bits=False)
PUPIL_PLAN = Plan(2, 96, 8e-4, eight_bits=True)


def lesson(example: Example) -> Lesson:
    """Each option's VERDICTS, or NaN where the line does not say."""
    is_graded = "dull" in example.row
    if "valid" not in example.row:  # A teacher's own question.
        return example.gap, dict.fromkeys(example.distractors, (0, 1, 0))
    return example.gap, {
        word: (
            right,
            name == "distractors" if is_graded and not right else nan,
            name == "unusable" if is_graded else nan,
        )
        for name, right in RIGHTNESS.items()
        for word in listed(example.row, name)
    }


def _loss(network: Network, lessons: Sequence[Lesson], rng: random.Random) -> Tensor:
    gaps, rows = [], []
    for gap, targets in lessons:
        # A verdict must not hang on which other options are on the sheet, or how many.
        size = min(rng.randint(1, 3 * MOST_OPTIONS), MOST_OPTIONS, len(targets))
        words = rng.sample(list(targets), size)
        gaps.append((gap, words))
        rows += [targets[word] for word in words]
    odds = network.forward(gaps)
    wanted = odds.new_tensor(rows)
    losses = nn.functional.binary_cross_entropy_with_logits(
        odds, wanted.nan_to_num(), reduction="none"
    )
    return (losses * ~wanted.isnan()).mean(0) @ odds.new_tensor(WEIGHTS)


def fit(checkpoint: Path, lessons: Sequence[Lesson], plan: Plan) -> Network:
    epochs, size, rate, eight_bits = plan
    torch.manual_seed(0)
    rng = random.Random(0)
    network = Network(checkpoint, eight_bits=eight_bits)
    network.to("cuda" if torch.cuda.is_available() else "cpu").train()
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, rate, fused=True)
    steps = epochs * ceil(len(lessons) / size)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 16, steps)
    for _ in tqdm(range(epochs), "Training", unit=" epochs"):
        # Stems of about one length go together, which saves padding.
        ordered = sorted(lessons, key=lambda each: len(each[0].stem) * rng.uniform(0.7, 1.3))
        starts = range(0, len(lessons), size)
        for start in rng.sample(starts, len(starts)):
            _loss(network, ordered[start : start + size], rng).backward()
            nn.utils.clip_grad_norm_(weights, 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    return network.eval()


def more_gaps(lessons: Sequence[Lesson]) -> Iterator[tuple[Gap, list[str]]]:
    """A gap wherever a sentence has some line's key, with options that stood beside that key."""
    beside: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for gap, targets in lessons:
        beside[gap.language, gap.key] |= dict.fromkeys(targets)
    rng = random.Random(0)
    for whole, gap in {gap.filled(gap.key): gap for gap, _ in lessons}.items():
        for word in re.finditer(r"\w+", whole):
            if near := [*beside.get((gap.language, word[0]), ())]:
                farther = [o for option in near for o in beside.get((gap.language, option), ())]
                stem = whole[: word.start()] + BLANK + whole[word.end() :]
                for _ in range(SHEETS_PER_GAP):
                    pool = dict.fromkeys(near + rng.sample(farther, min(len(farther), len(near))))
                    pool.pop(word[0], None)
                    options = rng.sample([*pool], min(len(pool), MOST_OPTIONS))
                    yield replace(gap, stem=stem, key=word[0]), options


def labelled_by(tutor: Network, gaps: Iterator[tuple[Gap, list[str]]]) -> Iterator[Lesson]:
    while some := list(islice(gaps, GAPS_READ_AT_ONCE)):
        with torch.no_grad():
            rows = iter(tutor.forward(some).sigmoid().tolist())
        yield from ((gap, {word: next(rows) for word in words}) for gap, words in some if words)


def train_adapter(pupil: Path, tutor: Path, examples: Sequence[Example], out: Path) -> None:
    """`pupil` and `tutor` are downloaded checkpoints. A graphics card is used if there is one."""
    if not any(example.valid for example in examples):
        raise InputError('No line has a list of "valid" words: add lines with labelled options.')
    lessons = [each for each in map(lesson, examples) if each[1]]
    more = list(labelled_by(fit(tutor, lessons, TUTOR_PLAN), more_gaps(lessons)))
    save_file(fit(pupil, 2 * lessons + more, PUPIL_PLAN).adapter(), out)
