"""Fit the proofreader's adapter to labelled options."""

import random
from collections.abc import Sequence
from math import ceil, nan
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from transformers import get_linear_schedule_with_warmup

from engine.errors import InputError
from engine.items import Gap
from engine.models.option_sheet import MOST_OPTIONS
from engine.progress import progress
from engine.training.adapted_network import Network
from engine.training.datasets import Example, listed
from engine.training.labels import RIGHTNESS

GAPS_PER_STEP = 32
LEARNING_RATE = 7e-4
WEIGHTS = (1, 0.4, 0.4)  # Of VERDICTS.

Lesson = tuple[Gap, dict[str, tuple[float, float, float]]]


def _lesson(example: Example) -> Lesson:
    """Each option's VERDICTS. Whether a right option tempts is beside the point, and is NaN."""
    return example.gap, {
        word: (right, nan if right else name == "distractors", name == "unusable")
        for name, right in RIGHTNESS.items()
        for word in listed(example.row, name)
    }


def _loss(network: Network, lessons: Sequence[Lesson], rng: random.Random) -> Tensor:
    gaps, rows = [], []
    for gap, targets in lessons:
        # A verdict must not hang on which other options are on the sheet, or how many.
        size = min(rng.randint(4, 2 * MOST_OPTIONS), MOST_OPTIONS, len(targets))
        words = rng.sample(list(targets), size)
        gaps.append((gap, words))
        rows += [targets[word] for word in words]
    odds = network.forward(gaps)
    wanted = odds.new_tensor(rows)
    losses = nn.functional.binary_cross_entropy_with_logits(
        odds, wanted.nan_to_num(), reduction="none"
    )
    return (losses * ~wanted.isnan()).mean(0) @ odds.new_tensor(WEIGHTS)


def train_adapter(checkpoint: Path, examples: Sequence[Example], epochs: int, out: Path) -> Network:
    """`checkpoint` is a downloaded masked model. A graphics card is used if there is one."""
    if not any(example.valid for example in examples):
        raise InputError('No line has a list of "valid" words: add lines with labelled options.')
    lessons = [lesson for lesson in map(_lesson, examples) if lesson[1]]
    torch.manual_seed(0)
    rng = random.Random(0)
    network = Network(checkpoint).to("cuda" if torch.cuda.is_available() else "cpu").train()
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, LEARNING_RATE, fused=True)
    steps = epochs * ceil(len(lessons) / GAPS_PER_STEP)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 16, steps)
    for epoch in range(1, epochs + 1):
        rng.shuffle(lessons)
        starts = range(0, len(lessons), GAPS_PER_STEP)
        for start in progress(f"Epoch {epoch} of {epochs}", starts, unit="batches"):
            _loss(network, lessons[start : start + GAPS_PER_STEP], rng).backward()
            nn.utils.clip_grad_norm_(weights, 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    save_file(network.adapter(), out)
    return network.eval()
