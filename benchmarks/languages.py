"""Measure German, French and Spanish."""

import gzip
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from benchmarks.options import FOLDER
from benchmarks.timing import call, peak_megabytes
from engine.cloze.order import Order
from engine.cloze.quiz import make_quiz
from engine.distractors.agreeing.slot import fillers, in_context, readings_of
from engine.distractors.generator import Generator
from engine.items import Gap
from engine.language.english.lexicon import Pos
from engine.language.morphology import MODULES, Reading, morphology
from engine.models.checkpoint import Checkpoint
from engine.models.embedder import multilingual_embedder
from engine.models.inflected import GBERT, XLM_ROBERTA, PieceModel, piece_model

COMPARED = {
    GBERT: ("de",),
    Checkpoint(XLM_ROBERTA.repository, XLM_ROBERTA.revision, ("de",)): ("de",),
    XLM_ROBERTA: ("fr", "es"),
}
POS = {"NOUN": Pos.NOUN, "VERB": Pos.VERB, "ADJ": Pos.ADJECTIVE}
CHOOSING, REPORTING = slice(0, 100), slice(100, 400)
DECIDED = 0.15

texts_argument = click.argument("texts", type=FOLDER)


class Token(NamedTuple):
    before: str
    after: str
    form: str
    lemma: str
    pos: Pos
    features: dict[str, str]


def tokens(texts: Path, language: str, part: slice) -> Iterator[Token]:
    """The nouns, verbs and adjectives of a treebank that follow a space."""
    treebank = gzip.decompress((texts / f"{language}.conllu.gz").read_bytes()).decode()
    for block in treebank.strip().split("\n\n")[part]:
        text = block.partition("# text = ")[2].partition("\n")[0]
        for row in (line.split("\t") for line in block.splitlines() if line[0] != "#"):
            if row[3] in POS and (at := re.search(rf"(?<= ){re.escape(row[1])}\b", text)):
                features = dict(pair.split("=") for pair in row[5].split("|") if "=" in pair)
                around = text[: at.start()], text[at.end() :]
                yield Token(*around, row[1], row[2], POS[row[3]], features)


def agrees(cell: str, token: Token, language: str) -> bool:
    """Whether a cell has the gold gender, number and person, as far as it states them."""
    gold = {name: value[0].lower() for name, value in token.features.items()}
    if token.pos is Pos.VERB:
        if cell[0] in "WGKZ":
            return "Person" not in gold
        return cell[1:3] == gold.get("Person", "") + gold.get("Number", "")
    if language != "de":
        return cell == gold.get("Gender", cell[0]) + gold.get("Number", cell[1])
    # A German adjective's cell is its ending, which the treebank does not name.
    return token.pos is Pos.ADJECTIVE or cell[0] == (
        "p" if gold.get("Number") == "p" else gold.get("Gender")
    )


def marks(reading: Reading, token: Token, language: str) -> dict[str, bool]:
    found = {"word class": reading.pos is token.pos}
    if reading.pos is token.pos:
        found["lemma"] = reading.lemma.lower() == token.lemma.lower()
        found["agreement"] = any(agrees(cell, token, language) for cell in reading.cells)
    return found


@click.group()
def main() -> None:
    """TEXTS is a folder with LANGUAGE.txt and LANGUAGE.conllu.gz."""


@main.command()
@texts_argument
def models(texts: Path) -> None:
    """Per cent of 200 content words that each model has whole, and finds likely in their place."""
    for checkpoint, languages in COMPARED.items():
        model = PieceModel(checkpoint)
        for language in languages:
            sample = random.Random(0).sample([*tokens(texts, language, CHOOSING)], 200)
            whole = [token for token in sample if token.form.lower() in model.index]
            rows = model.fill([(token.before, token.after) for token in whole])
            own = rows[range(len(whole)), [model.index[token.form.lower()] for token in whole]]
            counts = len(whole), np.sum(own == rows.max(axis=1)), np.sum(np.exp(own) > DECIDED)
            shares = "whole {:.0f}, first {:.0f}, decided {:.0f}".format(*np.divide(counts, 2))
            click.echo(f"{checkpoint.repository} {language}: {shares}")


@main.command("morphology")
@texts_argument
def measure_morphology(texts: Path) -> None:
    """Per cent of 300 content words that are known, and of those that are read rightly."""
    for language in MODULES:
        words, model = morphology(language), piece_model(language)
        sample = random.Random(0).sample([*tokens(texts, language, REPORTING)], 300)
        known = [(t, found) for t in sample if (found := readings_of(t.form, t.before, words))]
        right, judged = Counter(known=len(known)), Counter(known=len(sample))
        rows = model.fill([(token.before, token.after) for token, _ in known])
        for (token, readings), row in zip(known, rows, strict=True):
            marked = marks(in_context(readings, fillers(row, model, words)), token, language)
            right.update(name for name in marked if marked[name])
            judged.update(list(marked))
        click.echo(f"{language}: " + ", ".join(f"{n} {right[n] / judged[n]:.1%}" for n in judged))


@main.command()
@texts_argument
def quizzes(texts: Path) -> None:
    """Questions made, and processor time, for runs of 400 words; then the peak memory."""
    generator = Generator.load()
    generator.offer([Gap("Bees make ____ from nectar.", "honey")])
    multilingual_embedder()
    for language in MODULES:
        lines = (texts / f"{language}.txt").read_text("utf-8").splitlines()[REPORTING]
        runs = [""]
        for line in lines:
            if len(runs[-1].split()) >= 400:
                runs.append("")
            runs[-1] += f"{line}\n"
        make_quiz(runs[0], generator, Order(1))
        costs, made = zip(*(call(make_quiz, run, generator) for run in runs[1:4]), strict=True)
        counts = [len(quiz.questions) for quiz in made]
        passed, spent = np.mean([cost[:2] for cost in costs], axis=0)
        click.echo(f"{language}: {counts} questions, {passed:.1f} s each, {spent:.1f} s of CPU")
    click.echo(f"Peak memory: {peak_megabytes():.0f} MB")


if __name__ == "__main__":
    main()
