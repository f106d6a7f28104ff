"""The quizzes made from a FOLDER of English texts: their yield, and what gives the key away."""

import statistics
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import torch
from wordfreq import zipf_frequency

from benchmarks.options import FOLDER
from benchmarks.usual.models import BERT, fill_mask
from engine.cloze.quiz import make_quiz
from engine.distractors.generator import Generator
from engine.formats.text import decode
from engine.items import BLANK, Question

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


def likelihood(stem: str, option: str) -> float:
    """The log-probability of `option` in the blank, its pieces revealed from left to right."""
    tokenizer = fill_mask().tokenizer
    pieces = tokenizer.encode(option, add_special_tokens=False)
    tokens = tokenizer.encode(stem.replace(BLANK, tokenizer.mask_token * len(pieces)))
    start = tokens.index(tokenizer.mask_token_id)
    total = 0.0
    for at, piece in enumerate(pieces, start):
        with torch.inference_mode():
            logits = fill_mask().model(torch.tensor([tokens])).logits[0, at]
        total += float(logits.log_softmax(-1)[piece])
        tokens[at] = piece
    return total


@click.command(help=__doc__)
@click.argument("folder", type=FOLDER)
def main(folder: Path) -> None:
    texts = [decode(file.read_bytes()) for file in sorted(folder.glob("*.txt"))]
    generator = Generator.load()
    quizzes = [make_quiz(text, generator).questions for text in texts]
    questions = [question for quiz in quizzes for question in quiz]
    print(f"questions per text: {[len(quiz) for quiz in quizzes]}")
    for name, guess in GUESSES.items():
        wins = [chance_of_key([guess(option) for option in options_of(q)]) for q in questions]
        print(f"guessing the {name} option wins {statistics.mean(wins):.0%}")
    # The generator does not use this model, so it can sit the quiz as an outsider.
    wins = [
        chance_of_key([likelihood(q.stem, option) for option in options_of(q)]) for q in questions
    ]
    print(f"{BERT} picks the key in {statistics.mean(wins):.0%} of {len(questions)}")


if __name__ == "__main__":
    main()
