"""Fine-tune a BERT checkpoint to grade answers, as MuLVE does."""

import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    get_linear_schedule_with_warmup,
    logging,
)

from engine.errors import InputError, SetupError
from engine.grading.meaning.fine_tuned import MANIFEST, Manifest, encoded, predict
from engine.progress import progress
from engine.training.mulve import Labelled, Score, deduplicated, score, split_by_card

VALIDATION_SHARE = 0.1
WARM_UP_SHARE = 0.1
FALSE_ACCEPTS = 0.015


@dataclass(frozen=True)
class Recipe:
    checkpoint: str
    batch_size: int
    learning_rate: float
    epochs: int = 4
    most_rows: int = 1_000_000
    normalise: bool = False
    deduplicate: bool = False
    freeze_embeddings: bool = False
    seed: int = 0


_MULTILINGUAL = Recipe("google-bert/bert-base-multilingual-cased", 32, 2e-5)
_MONOLINGUAL = {
    "en": Recipe("google-bert/bert-base-uncased", 16, 3e-5),
    "fr": Recipe("almanach/camembert-base", 32, 2e-5),
    "es": Recipe("dccuchile/bert-base-spanish-wwm-cased", 32, 3e-5),
}


def papers_recipe(rows: Sequence[Labelled]) -> Recipe:
    """The paper's checkpoint and hyperparameters for the language of the rows."""
    first, *more = {row.language for row in rows}
    return _MULTILINGUAL if more else _MONOLINGUAL.get(first, _MULTILINGUAL)


def train_grader(rows: Sequence[Labelled], recipe: Recipe, folder: Path) -> Score:
    """Write the model to `folder`, and return its score on the cards that were held out."""
    rng = random.Random(recipe.seed)
    torch.manual_seed(recipe.seed)
    if recipe.deduplicate:
        rows = deduplicated(rows, rng, normalise=recipe.normalise)
    rows = rng.sample(rows, min(len(rows), recipe.most_rows))
    training, validation = split_by_card(rows, VALIDATION_SHARE, rng)
    if len({row.right for row in training}) < 2:
        raise InputError(
            "There is too little to learn from: give True and False rows for several cards."
        )
    folder.mkdir(parents=True, exist_ok=True)
    network, tokenizer = _pretrained(recipe.checkpoint)
    network.get_input_embeddings().requires_grad_(not recipe.freeze_embeddings)
    _fit(network, tokenizer, training, recipe, rng)

    answers = [(row.card, row.typed) for row in validation]
    found = predict(network, tokenizer, answers, normalise=recipe.normalise)
    wrong = [p for p, row in zip(found, validation, strict=True) if not row.right]
    threshold = max(0.5, float(np.quantile(wrong or [0.5], 1 - FALSE_ACCEPTS)))
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    with (folder / "model.safetensors").open("rb") as weights:
        version = f"grader-{hashlib.file_digest(weights, 'sha256').hexdigest()[:8]}"
    languages = sorted({row.language for row in training})
    manifest = Manifest(version, languages, recipe.normalise, threshold)
    (folder / MANIFEST).write_text(json.dumps(asdict(manifest)) + "\n", "utf-8")
    return score([row.right for row in validation], [p >= 0.5 for p in found])


def _pretrained(checkpoint: str) -> tuple[Any, Any]:
    logging.set_verbosity_error()  # That the classifier's weights are new is no news.
    logging.disable_progress_bar()
    try:
        network = AutoModelForSequenceClassification.from_pretrained(checkpoint, num_labels=2)
        return network, AutoTokenizer.from_pretrained(checkpoint)
    except (OSError, ValueError) as error:
        raise SetupError(
            f"Could not load {checkpoint}: give --checkpoint a folder or a model on huggingface.co."
        ) from error


def _fit(
    network: Any, tokenizer: Any, rows: list[Labelled], recipe: Recipe, rng: random.Random
) -> None:
    starts = range(0, len(rows), recipe.batch_size)
    steps = recipe.epochs * len(starts)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=recipe.learning_rate, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, int(WARM_UP_SHARE * steps), steps)
    network.to("cuda" if torch.cuda.is_available() else "cpu").train()
    for epoch in range(1, recipe.epochs + 1):
        rng.shuffle(rows)
        bar = progress(f"Epoch {epoch} of {recipe.epochs}", starts, unit="batches")
        for start in bar:
            batch = rows[start : start + recipe.batch_size]
            answers = [(row.card, row.typed) for row in batch]
            inputs = encoded(tokenizer, answers, normalise=recipe.normalise)
            inputs["labels"] = torch.tensor([int(row.right) for row in batch])
            loss = network(**inputs.to(network.device)).loss
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            bar.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
