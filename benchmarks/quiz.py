"""Measure the quizzes made from a folder of texts: yield, giveaways and speed.

python benchmarks/quiz.py ../shared/data/texts/en
"""

import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
import torch
from transformers import pipeline
from wordfreq import zipf_frequency

from engine.cloze.order import Order
from engine.cloze.quiz import make_quiz
from engine.distractors.generator import Generator
from engine.formats.text import decode
from engine.items import BLANK, Question

# The generator does not use this model, so it can sit the quiz as an outsider.
OUTSIDER = "google-bert/bert-base-uncased"
GUESSES: dict[str, Callable[[str], float]] = {
    "most frequent": lambda option: zipf_frequency(option, "en"),
    "rarest": lambda option: -zipf_frequency(option, "en"),
    "longest": len,
    "shortest": lambda option: -len(option),
}


def options_of(question: Question) -> list[str]:
    return [question.key, *(distractor.text for distractor in question.distractors)]


def chance_of_key(scores: Sequence[float]) -> float:
    """How often the top score is the key's, the first, when ties are broken at random."""
    return (scores[0] == max(scores)) / scores.count(max(scores))


def likelihood(fill_mask: Any, stem: str, option: str) -> float:
    """The log-probability of `option` in the blank, its pieces revealed from left to right."""
    tokenizer = fill_mask.tokenizer
    pieces = tokenizer.encode(option, add_special_tokens=False)
    tokens = tokenizer.encode(stem.replace(BLANK, tokenizer.mask_token * len(pieces)))
    start = tokens.index(tokenizer.mask_token_id)
    total = 0.0
    for at, piece in enumerate(pieces, start):
        with torch.inference_mode():
            logits = fill_mask.model(torch.tensor([tokens])).logits[0, at]
        total += float(logits.log_softmax(-1)[piece])
        tokens[at] = piece
    return total


def seconds(work: Callable[..., object], *arguments: object, **named: object) -> float:
    start = time.perf_counter()
    work(*arguments, **named)
    return time.perf_counter() - start


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    texts = [decode(file.read_bytes()) for file in sorted(folder.glob("*.txt"))]
    generator, fill_mask = Generator.load(), pipeline("fill-mask", OUTSIDER)
    make_quiz("The thirsty horse drank water from the river.", generator)
    fill_mask("Both are [MASK] now.")

    questions: list[Question] = []
    counts, quiz_times, call_times = [], [], []
    for text in texts:
        start = time.perf_counter()
        made = make_quiz(text, generator).questions
        quiz_times.append(time.perf_counter() - start)
        call_times += [seconds(fill_mask, q.stem.replace(BLANK, "[MASK]")) for q in made]
        counts.append(len(made))
        questions += made
    quiz_time, call_time = statistics.mean(quiz_times), statistics.mean(call_times)
    print(f"questions per text: {counts}")
    print(
        f"ten questions: {quiz_time:.1f} s = {quiz_time / call_time:.0f} fill-mask calls", end=" "
    )
    print(f"of {call_time * 1000:.0f} ms (slowest text: {max(quiz_times):.1f} s)")

    joined = "\n\n".join(texts)
    for text, count in ((joined, 10), (joined, 100), ((joined * 100)[:100_000], 10)):
        took = seconds(make_quiz, text, generator, Order(count))
        print(f"{count} questions from {len(text):,} characters: {took / quiz_time:.1f} times that")

    for name, guess in GUESSES.items():
        wins = [chance_of_key([guess(option) for option in options_of(q)]) for q in questions]
        print(f"guessing the {name} option wins {statistics.mean(wins):.0%}")
    wins = [
        chance_of_key([likelihood(fill_mask, q.stem, option) for option in options_of(q)])
        for q in questions
    ]
    print(f"{OUTSIDER} picks the key in {statistics.mean(wins):.0%} of {len(questions)}")


if __name__ == "__main__":
    main()
