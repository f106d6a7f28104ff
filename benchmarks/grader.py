"""MuLVE's experiment in small: accuracy / F2 (rows) by language.

MuLVE's data is not used. Simulated learners answer school cards, and a script labels them. CARDS is
../shared/data/grading/cards.tsv. Data and models are left in FOLDER.
"""

import random
import re
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
import torch

from benchmarks.options import FILE, OUTPUT
from engine.grading.normalise import normalised
from engine.training.grader import Recipe, train_grader
from engine.training.mulve import (
    Labelled,
    deduplicated,
    predictions,
    read_mulve,
    scores_by_language,
)

CARDS, TEST_CARDS, ANSWERS = 150, 50, 6  # For each language, and for each card
TINY = Recipe("google/bert_uncased_L-2_H-128_A-2", 32, 5e-4, freeze_embeddings=True)
SMALL = Recipe("", 16, 2e-4, epochs=2, most_rows=700, freeze_embeddings=True)
ENGLISH = replace(SMALL, checkpoint="sentence-transformers/all-MiniLM-L6-v2")
MULTILINGUAL = replace(
    SMALL, checkpoint="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)


def right_answers(answer: str) -> list[str]:
    bare = " ".join(re.sub(r"\([^()]*\)|\b(?:sth|sb|qc|qn)\b\.?", " ", answer).split()) or answer
    parts = [part.strip() for part in re.split(";| / ", bare) if part.strip()]
    return [answer, bare.lower().strip(".!?¿¡ "), bare.replace("'", "´").capitalize(), *parts]


def wrong_answers(answer: str, following: str, rng: random.Random) -> list[str]:
    at = rng.randrange(max(len(answer) - 1, 1))
    slips = [answer[:at] + answer[at + 1 :], answer[:at] + rng.choice("aeinst") + answer[at + 1 :]]
    return [following, *slips, answer[: len(answer) // 2]]


def simulate(cards: list[list[str]], chosen: list[int], rng: random.Random) -> Iterator[str]:
    yield "cardId\tquestion\tanswer\tuserAnswer\tLabel\tlanguage"
    for number in chosen:
        language, question, answer = cards[number]
        right = right_answers(answer)
        following = right_answers(cards[(number + 1) % len(cards)][2])[1]
        wrong = [
            typed
            for typed in wrong_answers(right[1], following, rng)
            if normalised(typed) not in map(normalised, right)
        ]
        for _ in range(ANSWERS):
            label = not wrong or rng.random() < 0.5
            typed = rng.choice(right if label else wrong)
            yield f"{number}\t{question}\t{answer}\t{typed}\t{label}\t{language}"


def derive(source: Path, folder: Path) -> tuple[list[Labelled], list[Labelled]]:
    """Write train.tsv and test.tsv, which share no card."""
    rng = random.Random(0)
    cards = [line.split("\t") for line in source.read_text("utf-8").splitlines()[1:]]
    sides: dict[str, list[int]] = {"train": [], "test": []}
    for language in ("en", "fr", "es"):
        distinct = {normalised(card[2]): n for n, card in enumerate(cards) if card[0] == language}
        chosen = rng.sample(list(distinct.values()), CARDS + TEST_CARDS)
        sides["train"] += chosen[:CARDS]
        sides["test"] += chosen[CARDS:]
    for side, chosen in sides.items():
        (folder / f"{side}.tsv").write_text("\n".join(simulate(cards, chosen, rng)) + "\n", "utf-8")
    return read_mulve(folder / "train.tsv"), read_mulve(folder / "test.tsv")


def report(name: str, rows: list[Labelled], model: Path | None, start: float) -> None:
    scores = scores_by_language(rows, predictions(rows, model))
    cells = (f"{code} {s.accuracy:.1f} / {s.f2:.1f} ({s.rows})" for code, s in scores.items())
    passed = f"wrong accepted {scores['all'].false_accepts:.1f}"
    print(name, *cells, passed, f"{time.process_time() - start:.0f} s", sep=" | ", flush=True)


@click.command(help=__doc__)
@click.argument("cards", type=FILE)
@click.argument("folder", type=OUTPUT)
def main(cards: Path, folder: Path) -> None:
    torch.set_num_threads(1)
    folder.mkdir(parents=True, exist_ok=True)
    training, test = derive(cards, folder)
    runs = {
        f"{text}, {kept}": (replace(TINY, normalise=normalise, deduplicate=deduplicate), training)
        for text, normalise in (("preprocessed", False), ("normalised", True))
        for kept, deduplicate in (("duplicates", False), ("deduplicated", True))
    }
    runs["monolingual"] = ENGLISH, [row for row in training if row.language == "en"]
    runs["multilingual"] = MULTILINGUAL, training
    for name, (recipe, rows) in runs.items():
        start, model = time.process_time(), folder / name.replace(", ", "-")
        train_grader(rows, recipe, model)
        # As in the paper, each variation has its own test set.
        languages = {row.language for row in rows}
        own = [row for row in test if row.language in languages]
        if recipe.deduplicate:
            own = deduplicated(own, random.Random(0), normalise=recipe.normalise)
        report(name, own, model, start)
    report("default judge", test, None, time.process_time())


if __name__ == "__main__":
    main()
