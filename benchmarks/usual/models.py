"""Gap questions from transformers' fill-mask pipeline, and MuLVE's grader."""

import json
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

BERT = "google-bert/bert-base-uncased"
FILES = ["config.json", "model.safetensors", "tokenizer*.json", "vocab.txt"]
BATCH = 16


def checkpoint():
    """Its folder. Once it is there, no start waits for the network."""
    from huggingface_hub import snapshot_download

    with suppress(OSError):
        return snapshot_download(BERT, allow_patterns=FILES, local_files_only=True)
    return snapshot_download(BERT, allow_patterns=FILES)


def _quietly():
    from transformers import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()


@cache
def fill_mask():
    from transformers import pipeline

    _quietly()
    return pipeline("fill-mask", checkpoint())


def options(gaps):
    """For each stem and key, the three likeliest other words. They may be right too."""
    stems = [stem.replace("____", "[MASK]") for stem, _ in gaps]
    guesses = fill_mask()(stems, top_k=10, batch_size=BATCH)
    return [
        [each["token_str"] for each in found if each["token_str"] != key.lower()][:3]
        for (_, key), found in zip(gaps, [guesses] if len(gaps) == 1 else guesses, strict=True)
    ]


def quiz(text, count):
    """Asks the words in [brackets], or else the longest word of evenly spaced sentences."""
    sentences = re.split(r"(?<=[.?!])\s+", text)
    if "[" in text:
        keys = [(s, key) for s in sentences for key in re.findall(r"\[\w+\]", s)]
    else:
        chosen = sentences[:: len(sentences) // count][:count]
        keys = [(s, max(re.findall(r"\w+", s), key=len)) for s in chosen]
    gaps = [(sentence.replace(key, "____", 1), key.strip("[]")) for sentence, key in keys]
    return [
        {"stem": stem, "key": key, "distractors": wrong}
        for (stem, key), wrong in zip(gaps, options(gaps), strict=True)
    ]


@cache
def classifier():
    """Its last layer is untrained, which does not affect the time."""
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    _quietly()
    model = AutoModelForSequenceClassification.from_pretrained(checkpoint()).eval()
    return AutoTokenizer.from_pretrained(checkpoint()), model


def verdicts(pairs):
    """Whether each typed answer passes for its card's answer: one bert-base pass for each."""
    import torch

    tokenizer, model = classifier()
    passed = []
    for start in range(0, len(pairs), BATCH):
        tokens = tokenizer(pairs[start : start + BATCH], padding=True, return_tensors="pt")
        with torch.inference_mode():
            passed += model(**tokens).logits.argmax(-1).bool().tolist()
    return passed


def quiz_script(file):
    for question in quiz(Path(file).read_text("utf-8"), 10):
        print(json.dumps(question))


def options_script(file):
    rows = [json.loads(line) for line in Path(file).read_text("utf-8").splitlines()]
    for row, wrong in zip(rows, options([(row["stem"], row["key"]) for row in rows]), strict=True):
        print(json.dumps(row | {"distractors": wrong}))


def grade_script(file):
    rows = [line.split("\t") for line in Path(file).read_text("utf-8").splitlines()[1:]]
    for passed in verdicts([(answer, typed) for _, _, answer, typed in rows]):
        print(json.dumps({"verdict": "correct" if passed else "wrong"}))
